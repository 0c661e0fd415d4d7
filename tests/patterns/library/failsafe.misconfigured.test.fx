world open.
"release":fs#Verdict[fs#rank -> 1].
"hold":fs#Verdict[fs#rank -> 1].
code:fs#RuleSource.
c:fs#Case[fs#says(code) -> "release"].
expect true: c[fs#misconfigured -> {"two verdicts have the same rank",
    "no ranked verdict is named as the cautious one"}].
expect unknown: c[fs#outcome -> ?_].
