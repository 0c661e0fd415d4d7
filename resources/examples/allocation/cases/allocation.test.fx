expect true: meeting[headCount -> 12].
expect true: propose(meeting, 1)[ag#refused -> "action not granted for this task"].
expect true: meeting[meetsIn -> studio; ag#verdict -> "completed"].
expect true: roomReady:flow#Active AND workflow[status -> "completed"].
expect unknown: reserve(hall, ?_)[tool#requested -> true].
