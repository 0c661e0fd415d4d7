world open.

// Model as Author

ferryDrafter[text -> "Write the policy as one .fx rule, with the names of the vocabulary. Reply with JSON that has the key rule."].
ferryMender[text -> "Your last rule had a problem. Mend it as the problem says. Reply with JSON that has the key rule."].

?Amendment:author#Policy[author#text -> ?Text; author#maxAttempts -> 3;
    author#draftPrompt -> ferryDrafter; author#repairPrompt -> ferryMender;
    author#vocabulary -> "Crossing has minutesLate (a number) and storm (true or false). Fill in: ?C:Refunded <- ?C:Crossing[slot -> ?Value] AND condition."]
    <- ?Amendment:Amendment[amendmentText -> ?Text].

// Model as Critic of the Rules: a draft that passes only opens a review.

ferryCritic[text -> "Compare the review with the rationale. Reply with JSON whose rows each have case, quote and remark, one for each case that the rationale does not explain. Copy the quote from the rationale letter for letter."].

?Amendment:cr#Change[cr#rationale -> ?Text; cr#review -> ?Review; cr#prompt -> ferryCritic;
    cr#reviewed -> true]
    <- ?Amendment:Amendment[amendmentText -> ?Text; author#adoptable -> ?Rule; effects -> ?Effects]
    AND ?Review := concat(?Effects, "\nby the rule ", ?Rule).

?Amendment[cr#changed -> ?Case] <- ?Amendment:Amendment[revisedCase -> ?Case].

?- ?Amendment:Amendment[author#adoptable -> ?Rule].
?- ?Amendment:Amendment[cr#blocker -> ?Cause].
