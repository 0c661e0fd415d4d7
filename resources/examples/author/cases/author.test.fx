expect true: residents[author#failed(1) -> ?_; author#passed(2) -> true].
expect true: residents[author#adoptable -> ?_].
expect true: visitors[author#stalled -> 2].
expect unknown: visitors[author#adoptable -> ?_].
