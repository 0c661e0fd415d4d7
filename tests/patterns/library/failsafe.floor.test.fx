world open.
"release":fs#Verdict[fs#rank -> 1].
"hold":fs#Verdict[fs#rank -> 2].
fs#policy[fs#cautious -> "hold"; fs#mode -> "floor"].
code:fs#RuleSource.
model:fs#ModelSource.
down:fs#Case[fs#says(code) -> "release"].
odd:fs#Case[fs#says(code) -> "release"].
screen(down, model)[tool#status -> "failed"; tool#errorKind -> "timeout"; error -> "slow"].
screen(odd, model)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "no verdict"].
// Row: mode floor, failed call
expect true: down[fs#outcome -> "release"; fs#absent -> model].
// Row: mode floor, malformed reply
expect true: odd[fs#outcome -> "hold"; fs#malformed -> "no verdict"].
