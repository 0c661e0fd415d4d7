expect true: memoJob[rp#failed(1) -> ?_; rp#done -> 2].
expect true: overtime[author#malformed -> ?_; author#failed(2) -> ?_].
expect true: overtime[author#passed(3) -> true; author#adoptable -> ?_].
expect unknown: overtime[author#gaveUp -> ?_].
