world open.
closed class Suspected.

// Model as Hypothesis Generator

tillAdviser[text -> "Suggest causes of the difference. Reply with JSON whose rows each have a cause: refund, float or card."].

?Count:hy#Observation[hy#text -> ?Text; hy#prompt -> tillAdviser; hy#label -> "cause"]
    <- ?Count:TillCount[shortBy -> ?Sum]
    AND ?Text := concat("The till is ", text(?Sum), " francs short.").

// The sum of a cause comes from the books, never from the model.
?Count[hy#refuted(?I) -> true]
    <- ?Count:TillCount[shortBy -> ?Sum; hy#candidate(?I, "cause") -> ?Name]
    AND ?_:TillCause[causeName -> ?Name; wouldMiss -> ?Missed] AND ?Missed != ?Sum.

?Cause:Suspected <- ?Cause:TillCause[causeName -> ?Name] AND ?_:TillCount[hy#askAbout(?_) -> ?Name].

// Rules Steer the Model: a question for each cause, skipped unless the cause survived.

?Cause[flow#state -> "true"] <- ?Cause:Suspected.

?Cause[flow#state -> "false"]
    <- ?Cause:TillCause AND ?Count:TillCount AND propose(?Count)[tool#status -> "succeeded"]
    AND NOT ?Cause:Suspected.

?Cause[flow#state -> "unknown"]
    <- ?Cause:TillCause AND ?Count:TillCount AND propose(?Count)[tool#status -> "failed"].

tillCheck:flow#Flow[flow#start -> tryFloat].

tryFloat:flow#Branch[flow#ifSlot -> lowFloat; flow#to -> askFloat; flow#otherwise -> tryCard].
tryCard:flow#Branch[flow#ifSlot -> cardAsCash; flow#to -> askCard; flow#otherwise -> tryRefund].
tryRefund:flow#Branch[flow#ifSlot -> cashRefund; flow#to -> askRefund; flow#otherwise -> stillOpen].

askFloat:flow#Collect[flow#ask -> "What was in the till this morning?";
    flow#criterion -> "The answer says that the float was too low."; flow#maxAttempts -> 1;
    flow#slot -> floatShown; flow#ifSlot -> floatShown; flow#to -> cleared;
    flow#otherwise -> tryCard].

askCard:flow#Collect[flow#ask -> "How was the card sale rung up?";
    flow#criterion -> "The answer says that it was rung up as cash."; flow#maxAttempts -> 1;
    flow#slot -> cardShown; flow#ifSlot -> cardShown; flow#to -> cleared;
    flow#otherwise -> tryRefund].

askRefund:flow#Collect[flow#ask -> "How was today's refund paid?";
    flow#criterion -> "The answer says that it was paid from the till."; flow#maxAttempts -> 1;
    flow#slot -> refundShown; flow#ifSlot -> refundShown; flow#to -> cleared;
    flow#otherwise -> stillOpen].

cleared:flow#Say[flow#text -> "That accounts for the difference."; flow#next -> flow#end].
stillOpen:flow#Say[flow#text -> "No cause was found, which does not mean that there is none.";
    flow#next -> flow#end].

?Count[explainedBy -> ?Cause]
    <- ?Count:TillCount AND ?Cause:TillCause[shownBy -> ?Slot] AND ?Slot[flow#state -> "true"].

lowFloat:TillCause[causeName -> "float"; shownBy -> floatShown].
cardAsCash:TillCause[causeName -> "card"; shownBy -> cardShown].
cashRefund:TillCause[causeName -> "refund"; shownBy -> refundShown].

?- ?Cause:Suspected.
?- ?Count[explainedBy -> ?Cause].
