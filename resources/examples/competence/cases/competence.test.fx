expect true: chessClub[grantDecision -> granted].
expect unknown: assess(chessClub)[tool#requested -> true].
expect true: choir[cp#handOn -> true; cp#assessment -> "grant"].
expect unknown: choir[grantDecision -> ?_].
expect true: rowers[cp#note -> "no assessment: the model call failed"].
