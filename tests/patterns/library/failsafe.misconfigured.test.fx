world open.
"release":fs#Verdict[fs#rank -> 1].
"hold":fs#Verdict[fs#rank -> 1].
code:fs#RuleSource.
c:fs#Case[fs#says(code) -> "release"].
// Row: equal ranks, or no cautious verdict
expect true: c[fs#misconfigured -> {"two verdicts have the same rank",
    "no ranked verdict is named as the cautious one"}].
expect unknown: c[fs#outcome -> ?_].

// Row: ranks that have no order
"block":fs#Verdict[fs#rank -> {3, "top"}].
expect true: c[fs#misconfigured -> {"a verdict has two ranks",
    "some ranks are strings and some are not"}].
