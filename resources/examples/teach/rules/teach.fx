world open.
closed slot anglerAge.

permitPupil[text -> "Decide the application for a fishing permit: issue, deny or ask. Reply with JSON that has the key decision, and rows with a gap for each missing detail."].

?Angler:te#Case[te#description -> ?Text; te#prompt -> permitPupil]
    <- ?Angler:Angler[anglerText -> ?Text].

?Angler[te#label -> "issue"] <- ?Angler:Angler[anglerAge -> ?Age] AND ?Age >= 14.
?Angler[te#label -> "deny"] <- ?Angler:Angler[anglerAge -> ?Age] AND ?Age < 14.

?Angler[te#label -> "ask"; te#gap -> "age"]
    <- ?Angler:Angler AND ?Ages := count{?Age | ?Angler[anglerAge -> ?Age]} AND ?Ages = 0.

?- te#totals[te#rightCount -> ?Right; te#wrongCount -> ?Wrong; te#ungradedCount -> ?Ungraded].
?- ?Answer[te#missedGap -> ?Gap].
