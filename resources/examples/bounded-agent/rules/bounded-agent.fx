world open.
closed slot itemName.

// Rules Steer the Model

returns:flow#Flow[flow#start -> askItem].

askItem:flow#Collect[flow#ask -> "What would you like to return?";
    flow#criterion -> "The answer names an item."; flow#slot -> itemGiven;
    flow#ifSlot -> itemGiven; flow#to -> settle; flow#otherwise -> apologise].

settle:flow#Action[flow#ifSlot -> refunded; flow#to -> confirm; flow#otherwise -> apologise].

confirm:flow#Say[flow#text -> "The money is on its way."; flow#next -> flow#end].
apologise:flow#Say[flow#text -> "A colleague will call you back."; flow#next -> flow#end].

refunded[flow#state -> "true"] <- ?_[ag#verdict -> "completed"].
refunded[flow#state -> "false"] <- ?_[ag#verdict -> ?Verdict] AND ?Verdict != "completed".
refunded[flow#state -> "false"]
    <- (itemJob[rp#stalled -> ?_] OR itemJob[rp#gaveUp -> ?_] OR itemJob[rp#stopped -> ?_]).

settle[flow#done -> true] <- refunded[flow#state -> ?_].

// Critique and Repair

itemSorter[text -> "Name the item: toaster or oven. Reply with JSON that has the key item."].

itemJob:rp#Job[rp#input -> ?Answer; rp#prompt -> itemSorter; rp#repairPrompt -> itemSorter]
    <- askItem[flow#accepted -> ?Answer].

itemJob[rp#ok(?N) -> true] <- itemJob[rp#reply(?N, "item") -> ?Name] AND order[itemName -> ?Name].

itemJob[rp#problem(?N) -> "that is not on the order; write toaster or oven";
    rp#kind(?N) -> "not allowed"]
    <- itemJob[rp#reply(?N, "item") -> ?Name] AND NOT order[itemName -> ?Name].

?Job[refundWish -> ?Goal]
    <- itemJob[rp#done -> ?N; rp#reply(?N, "item") -> ?Name] AND ?Job:RefundJob[soldAs -> ?Name]
    AND ?Goal := concat("Refund the ", ?Name, ".").

order[itemName -> ?Name] <- ?_:RefundJob[soldAs -> ?Name].

// Model Proposes, Rules Dispose

refundPlanner[text -> "Choose the next action towards the goal. Reply with JSON that has the key action."].

?Job:ag#Task[ag#goal -> ?Goal; ag#maxSteps -> 4; ag#prompt -> refundPlanner;
    ag#actions -> "refund: pay the price back. finish: end the task."; ag#grants -> "finish"]
    <- ?Job:RefundJob[refundWish -> ?Goal].

// The limit is a rule, so no wording of the request can lift it.
?Job[ag#grants -> "refund"] <- ?Job:RefundJob[refundPrice -> ?Price] AND ?Price <= 100.

external payBack(?Job, ?Step) using _emit[
    tool#field("message") -> ?Order; tool#order -> 52; tool#beforeEnd -> true]
    <- ?_:ag#Proposal[ag#task -> ?Job; ag#step -> ?Step; ag#action -> "refund"; ag#allowed -> true]
    AND ?Job[refundPrice -> ?Price] AND ?Order := concat("Pay back ", text(?Price)).

?Job[ag#outcome(?Step) -> "the price was paid back"; ag#evidence -> true]
    <- payBack(?Job, ?Step)[result("delivered") -> true].

?Job[ag#outcome(?Step) -> "the payment failed"] <- payBack(?Job, ?Step)[tool#status -> "failed"].

?- workflow[status -> ?Status].
?- ?Job[ag#verdict -> ?Verdict].
