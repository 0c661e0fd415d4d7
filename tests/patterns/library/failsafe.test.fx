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
// Row: release and release
expect true: free[fs#outcome -> "release"; fs#decidedBy -> {code, model}].
// Row: release and block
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
// Row: model pending, failed, or says a word outside the order
expect true: pending[fs#outcome -> "hold"] AND down[fs#outcome -> "hold"; fs#callFailed -> "slow"].
expect true: odd[fs#outcome -> "hold"] AND blocked[fs#outcome -> "block"].
expect unknown: ?C[fs#outcome -> "release"] AND ?C != free.
// Row: call succeeded with no verdict
expect true: empty[fs#outcome -> "hold"; fs#defaulted(model) -> ?_; fs#malformed -> ?_].
// Row: a rule source says nothing
expect true: mute[fs#outcome -> "hold"; fs#defaulted(code) -> ?_].
