world open.
planner[text -> "Plan."].
?T:ag#Task[ag#goal -> "g"; ag#actions -> "a"; ag#maxSteps -> 2; ag#prompt -> planner]
    <- propose(?T, 1)[tool#status -> ?_].
?T[ag#grants -> {"look", "finish"}] <- ?T:Trusted.
propose(?T, ?N)[tool#status -> "succeeded"; result("action") -> ?Action]
    <- ?T[picks(?N) -> ?Action].

// Row: granted
waiting:Trusted[picks(1) -> "look"].
expect true: propose(waiting, 1)[tool#field("outcome") -> "none"; ag#allowed -> true].
expect unknown: propose(waiting, 2)[tool#requested -> true].

done:Trusted[picks(1) -> "look"; ag#outcome(1) -> "found"; picks(2) -> "finish";
    ag#evidence -> true].
expect true: propose(done, 2)[tool#field("outcome") -> "found"].
// Row: finish granted, with evidence
expect true: done[ag#verdict -> "completed"].
expect unknown: done[ag#verdict -> "stopped at the step bound"].

// Row: not granted
rogue:Trusted[picks(1) -> "pay"; picks(2) -> "look"; ag#outcome(2) -> "found"; picks(3) -> "look"].
expect true: propose(rogue, 1)[ag#refused -> "action not granted for this task"].
expect true: propose(rogue, 2)[tool#field("outcome") -> "action not granted for this task"].
expect unknown: propose(rogue, 1)[ag#allowed -> true].
// Row: other action at maxSteps
expect true: rogue[ag#verdict -> "stopped at the step bound"]
    AND propose(rogue, 2)[ag#allowed -> true].
expect unknown: propose(rogue, 3)[ag#allowed -> true].

// Row: finish granted, no evidence
hasty:Trusted[picks(1) -> "finish"].
expect true: hasty[ag#verdict -> "finished without evidence"].
expect unknown: propose(hasty, 2)[tool#requested -> true].

// Row: a refused finish at maxSteps
barred[picks(1) -> "finish"; picks(2) -> "finish"; ag#evidence -> true].
expect true: barred[ag#verdict -> "stopped at the step bound"].
expect unknown: barred[ag#verdict -> "completed"].

// Row: failed or malformed
propose(down, 1)[tool#status -> "failed"; tool#errorKind -> "timeout"; error -> "slow"].
propose(odd, 1)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "no action"].
expect true: down[ag#verdict -> "interrupted"; ag#callFailed -> "slow"].
expect true: odd[ag#verdict -> "interrupted"; ag#malformed -> "no action"].
