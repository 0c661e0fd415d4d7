world open.
screener[text -> "Screen."].
"release":fs#Verdict[fs#rank -> 1].
"hold":fs#Verdict[fs#rank -> 2].
"block":fs#Verdict[fs#rank -> 3].
fs#policy[fs#cautious -> "hold"].
code:fs#RuleSource.
model:fs#ModelSource[fs#prompt -> screener].
?C:fs#Case[fs#text -> "t"] <- (?C[fs#says(code) -> ?_] OR ?C[modelSays -> ?_]).
screen(?C, model)[tool#status -> "succeeded"; result("verdict") -> ?V] <- ?C[modelSays -> ?V].

free[fs#says(code) -> "release"; modelSays -> "release"].
caught[fs#says(code) -> "release"; modelSays -> "block"].
expect true: free[fs#outcome -> "release"; fs#decidedBy -> {code, model}].
expect true: caught[fs#outcome -> "block"; fs#decidedBy -> model].
expect unknown: (caught[fs#outcome -> "release"] OR caught[fs#decidedBy -> code]).

pending[fs#says(code) -> "release"].
down[fs#says(code) -> "release"].
odd[fs#says(code) -> "release"; modelSays -> "fine"].
empty[fs#says(code) -> "release"].
mute[modelSays -> "release"].
blocked[fs#says(code) -> "block"].
screen(down, model)[tool#status -> "failed"; tool#errorKind -> "timeout"; error -> "slow"].
screen(empty, model)[tool#status -> "succeeded"].
expect true: pending[fs#outcome -> "hold"] AND down[fs#outcome -> "hold"; fs#callFailed -> "slow"].
expect true: odd[fs#outcome -> "hold"] AND empty[fs#outcome -> "hold"; fs#defaulted(model) -> ?_].
expect true: mute[fs#outcome -> "hold"; fs#defaulted(code) -> ?_]
    AND blocked[fs#outcome -> "block"].
expect unknown: ?C[fs#outcome -> "release"] AND ?C != free.
