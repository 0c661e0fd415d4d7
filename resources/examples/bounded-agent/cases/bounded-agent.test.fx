expect true: itemJob[rp#failed(1) -> ?_; rp#done -> 2].
expect true: propose(toaster, 1)[ag#refused -> "action not granted for this task"].
expect true: toaster[ag#verdict -> "completed"].
expect true: confirm:flow#Active AND workflow[status -> "completed"].
expect unknown: oven:ag#Task.
