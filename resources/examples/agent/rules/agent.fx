world open.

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

?- ?Job[ag#verdict -> ?Verdict].
?- ?Proposal:ag#Proposal[ag#refused -> ?Why].
