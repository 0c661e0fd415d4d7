world open.

fareCritic[text -> "Compare the review with the rationale. Reply with JSON whose rows each have case, quote and remark, one for each case that the rationale does not explain. Copy the quote from the rationale letter for letter."].

?Change:cr#Change[cr#prompt -> fareCritic] <- ?Change:FareChange.

?- ?Change:FareChange[cr#approved -> true].
?- ?Change:FareChange[cr#blocker -> ?Cause].
