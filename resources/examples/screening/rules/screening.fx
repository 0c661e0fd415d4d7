world open.

// Fail-Safe Union

listingScreener[text -> "Look for signs of fraud in this small ad. Reply with JSON that has the keys verdict (publish, hold or remove) and reason."].

"publish":fs#Verdict[fs#rank -> 1].
"hold":fs#Verdict[fs#rank -> 2].
"remove":fs#Verdict[fs#rank -> 3].
fs#policy[fs#cautious -> "hold"].

sellerAge:fs#RuleSource.
listingReading:fs#ModelSource[fs#prompt -> listingScreener].

?Listing:fs#Case[fs#text -> ?Text] <- ?Listing:Listing[listingText -> ?Text].

?Listing[fs#says(sellerAge) -> "publish"] <- ?Listing:Listing[sellerDays -> ?Days] AND ?Days >= 7.
?Listing[fs#says(sellerAge) -> "hold"] <- ?Listing:Listing[sellerDays -> ?Days] AND ?Days < 7.

// Division by Competence

listingAssessor[text -> "Suggest what a moderator should do with this small ad. Reply with JSON that has the keys verdict and reason."].

?Listing:cp#Case[cp#file -> ?Text; cp#prompt -> listingAssessor]
    <- ?Listing:Listing[listingText -> ?Text].

?Listing[listingFate -> ?Outcome; cp#decided -> true]
    <- ?Listing:Listing[fs#outcome -> ?Outcome] AND ?Outcome != "hold".

?Listing[listingFate -> ?Ruling] <- ?Listing:Listing[cp#open -> true; cp#ruling -> ?Ruling].

?- ?Listing[listingFate -> ?Fate].
?- ?Listing:Listing[cp#handOn -> true; cp#note -> ?Note].
