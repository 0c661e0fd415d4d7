expect true: kettle[ag#verdict -> "completed"].
expect true: propose(sofa, 1)[ag#refused -> "action not granted for this task"].
expect unknown: payBack(sofa, ?_)[tool#requested -> true].
expect true: sofa[ag#verdict -> "finished without evidence"].
