world open.

paymentScreener[text -> "Look for signs of fraud in this bill. Reply with JSON that has the keys verdict (release, hold or block) and reason."].

"release":fs#Verdict[fs#rank -> 1].
"hold":fs#Verdict[fs#rank -> 2].
"block":fs#Verdict[fs#rank -> 3].
fs#policy[fs#cautious -> "hold"].

sumLimit:fs#RuleSource.
billReading:fs#ModelSource[fs#prompt -> paymentScreener].

?Payment:fs#Case[fs#text -> ?Text] <- ?Payment:Payment[paymentText -> ?Text].

?Payment[fs#says(sumLimit) -> "release"] <- ?Payment:Payment[paymentSum -> ?Sum] AND ?Sum <= 2000.
?Payment[fs#says(sumLimit) -> "hold"] <- ?Payment:Payment[paymentSum -> ?Sum] AND ?Sum > 2000.

?- ?Payment[fs#outcome -> ?Outcome; fs#decidedBy -> ?Source].
