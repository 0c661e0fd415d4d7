// All libraries at once, under rules that negate freely and use the names of request fields.
world open.
closed slot file.
closed slot question.
closed slot input.
helper[text -> "Help."].
letter[sensor#allows -> "sum"].

?C:sensor#Source[sensor#text -> ?Words; sensor#kind -> letter; sensor#prompt -> helper]
    <- ?C:Claim[words -> ?Words].
?C:cp#Case[cp#file -> ?Words; cp#prompt -> helper] <- ?C:Claim[words -> ?Words].
?C[file -> ?Sum; question -> "none"; input -> ?Sum] <- ?C[sensor#reading("sum") -> ?Sum].
?C[cp#decided -> true] <- ?C[file -> ?_; question -> ?_; input -> ?_].
?C[text -> "unread"] <- ?C:Claim AND NOT ?C[question -> "none"].
?C[error -> ?Why] <- (?C[cp#note -> ?Why] OR ?C[rp#gaveUp -> ?Why] OR ?C[author#gaveUp -> ?Why]).

// A dialogue's answer is read by the sensor, and the reading steers the dialogue.
spoken[words -> ?Answer] <- ask[flow#accepted -> ?Answer].
hasSum[flow#state -> "true"] <- ?_[file -> ?_].
?C[cp#decided -> true] <- ?C:Claim[waived -> true] AND workflow[status -> "completed"].

read:Claim[words -> "Pay 5."].
unread:Claim[words -> "Hello."].
sense(read)[tool#status -> "succeeded"; row(1, "slot") -> "sum"; row(1, "value") -> 5;
    row(1, "quote") -> "Pay 5"; row(1, "quoteFound") -> true].
assess(unread)[tool#status -> "failed"; tool#errorKind -> "http"; error -> "500"].

// Row: rules that negate a reading hand a case on
expect true: unread[cp#handOn -> true; cp#callFailed -> "500"].
expect unknown: read[cp#handOn -> true].
// Row: two requests about one subject do not read each other's receipts
expect unknown: unread[sensor#notRead -> ?_].
