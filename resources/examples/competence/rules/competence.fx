world open.

grantAssessor[text -> "Suggest a verdict on this application for a club grant. Reply with JSON that has the keys verdict and reason."].

?Club:cp#Case[cp#file -> ?Purpose; cp#prompt -> grantAssessor]
    <- ?Club:GrantApplication[grantPurpose -> ?Purpose].

?Club[grantDecision -> granted] <- ?Club:GrantApplication[grantSum -> ?Sum] AND ?Sum <= 500.
?Club[grantDecision -> declined] <- ?Club:GrantApplication[grantSum -> ?Sum] AND ?Sum > 5000.

?Club[cp#decided -> true] <- ?Club[grantDecision -> ?_].

?- ?Club[grantDecision -> ?Decision].
?- ?Club:GrantApplication[cp#handOn -> true; cp#note -> ?Note].
