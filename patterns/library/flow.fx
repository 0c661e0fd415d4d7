// Rules Steer the Model: rules choose each step of a dialogue. A model only words the questions and
// judges whether they were answered.
//
// You state f:flow#Flow[flow#start -> first], and steps of these classes:
//     flow#Collect   flow#ask, flow#criterion, flow#slot, and flow#maxAttempts (3 if left out)
//     flow#Say       flow#text
//     flow#Check     flow#about (an earlier Collect), flow#criterion, flow#slot; asks nobody
//     flow#Action    waits for a request of yours whose first argument is the step, or for a rule
//                    of yours to derive flow#done -> true
//     flow#Branch    does nothing but leave
// A step leaves by flow#next, or by flow#ifSlot with flow#to, flow#otherwise and, if you like,
// flow#ifUnknown. The step flow#end ends the flow. Your own rules may give a slot its flow#state.
//
// You get
//     flow#Active                 each step that has been reached
//     flow#askNow, flow#runNow    each attempt that is asked for; true on an Action
//     flow#answer(A), flow#verdict(A), flow#rejected(A), flow#limit   on a step, for attempt A
//     flow#accepted, flow#lastAnswer   the answer that met the criterion; the final one either way
//     flow#state                  on a slot: "true", "false" or "unknown"
//     workflow[status]            "completed", or "interrupted" with workflow[flow#reason]
//     flow#fault                  on a step that is undefined, unreachable, of two kinds, without
//                                 exit or in a cycle
//     flow#callFailed, flow#malformed   on a step: the error
//
// A verdict may contradict the reason that the judge gives for it.

// Move from step to step

closed slot flow#isBroken.
closed slot flow#hasIfUnknown.

?Step:flow#Active <- ?_:flow#Flow[flow#start -> ?Step] AND NOT workflow[flow#isBroken -> true].

?Next:flow#Active <- ?_:flow#Active[flow#done -> true; flow#next -> ?Next].

?Next:flow#Active
    <- ?Step:flow#Active[flow#done -> true; flow#ifSlot -> ?Slot]
    AND ((?Slot[flow#state -> "true"] AND ?Step[flow#to -> ?Next])
        OR (?Slot[flow#state -> "false"] AND ?Step[flow#otherwise -> ?Next])
        OR (?Slot[flow#state -> "unknown"] AND ?Step[flow#ifUnknown -> ?Next])
        OR (?Slot[flow#state -> "unknown"] AND ?Step[flow#otherwise -> ?Next]
            AND NOT ?Step[flow#hasIfUnknown -> true])).

?Step[flow#hasIfUnknown -> true] <- ?Step[flow#ifUnknown -> ?_].

?Step[flow#done -> true] <- ?Step:flow#Branch.

// Say

external say(?Step) using _say[tool#field("text") -> ?Text; tool#order -> 40]
    <- ?Step:flow#Active AND ?Step:flow#Say[flow#text -> ?Text].

?Step[flow#done -> true] <- ?Step:flow#Say AND say(?Step)[tool#status -> "succeeded"].

// Ask

closed slot flow#hasLimit.

?Step[flow#limit -> ?Most; flow#hasLimit -> true] <- ?Step:flow#Collect[flow#maxAttempts -> ?Most].

?Step[flow#limit -> 3] <- ?Step:flow#Collect AND NOT ?Step[flow#hasLimit -> true].

?Step[flow#limit -> 1] <- ?Step:flow#Check.

?Step[flow#askNow -> 1] <- ?Step:flow#Active AND ?Step:flow#Collect.

?Step[flow#askNow -> ?Next]
    <- ?Step[flow#askNow -> ?A; flow#rejected(?A) -> true; flow#limit -> ?Most] AND ?A < ?Most
    AND ?Next := ?A + 1.

external turn(?Step, ?A) using _turn[
    tool#field("question") -> ?Question;
    tool#field("attempt") -> ?A;
    tool#order -> 42]
    <- ?Step[flow#askNow -> ?A; flow#ask -> ?Question].

external repair(?Step, ?A) using _repairTurn[
    tool#field("question") -> ?Question;
    tool#field("attempt") -> ?A;
    tool#field("problem") -> ?Problem;
    tool#field("received") -> ?Received;
    tool#order -> 41]
    <- ?Step[flow#askNow -> ?A; flow#ask -> ?Question]
    AND turn(?Step, ?A)[result("formatError") -> ?Problem; result("received") -> ?Received].

// What follows from receipts does not rest on flow#Active. So other rules can negate what they
// derive from an answer, and still steer the flow.
?Step[flow#answer(?A) -> ?Answer]
    <- ?Step:flow#Collect
    AND (turn(?Step, ?A)[result("answer") -> ?Answer]
        OR repair(?Step, ?A)[result("answer") -> ?Answer]).

// Judge

?Step[flow#toJudge(?A) -> ?Answer; flow#question -> ?Question]
    <- ?Step[flow#askNow -> ?A; flow#answer(?A) -> ?Answer; flow#ask -> ?Question].

?Step[flow#toJudge(1) -> ?Answer; flow#question -> ?Question]
    <- ?Step:flow#Active AND ?Step:flow#Check[flow#about -> ?Earlier]
    AND ?Earlier[flow#lastAnswer -> ?Answer; flow#ask -> ?Question].

external judge(?Step, ?A) using _judge[
    tool#field("criterion") -> ?Criterion;
    tool#field("question") -> ?Question;
    tool#field("answer") -> ?Answer;
    tool#order -> 44]
    <- ?Step[flow#toJudge(?A) -> ?Answer; flow#question -> ?Question; flow#criterion -> ?Criterion].

external repairJudge(?Step, ?A) using _repairJudge[
    tool#field("criterion") -> ?Criterion;
    tool#field("question") -> ?Question;
    tool#field("answer") -> ?Answer;
    tool#field("problem") -> ?Problem;
    tool#field("received") -> ?Received;
    tool#order -> 43]
    <- ?Step[flow#toJudge(?A) -> ?Answer; flow#question -> ?Question; flow#criterion -> ?Criterion]
    AND judge(?Step, ?A)[result("formatError") -> ?Problem; result("received") -> ?Received].

?Step[flow#verdict(?A) -> ?Verdict]
    <- ?Step[flow#limit -> ?_]
    AND (judge(?Step, ?A)[result("verdict") -> ?Verdict]
        OR repairJudge(?Step, ?A)[result("verdict") -> ?Verdict]).

?Step[flow#rejected(?A) -> true]
    <- (?Step[flow#verdict(?A) -> "no"] OR ?Step[flow#verdict(?A) -> "unclear"]).

?Step[flow#outcome(?A) -> "true"] <- ?Step[flow#verdict(?A) -> "yes"].

?Step[flow#outcome(?A) -> "false"]
    <- ?Step[flow#verdict(?A) -> "no"; flow#limit -> ?Most] AND ?A >= ?Most.

?Step[flow#outcome(?A) -> "unknown"]
    <- ?Step[flow#verdict(?A) -> "unclear"; flow#limit -> ?Most] AND ?A >= ?Most.

?Slot[flow#state -> ?State] <- ?_[flow#outcome(?_) -> ?State; flow#slot -> ?Slot].

?Step[flow#done -> true] <- ?Step[flow#outcome(?_) -> ?_].

?Step[flow#lastAnswer -> ?Answer] <- ?Step[flow#outcome(?A) -> ?_; flow#answer(?A) -> ?Answer].

?Step[flow#accepted -> ?Answer] <- ?Step[flow#outcome(?A) -> "true"; flow#answer(?A) -> ?Answer].

// Act

?Step[flow#runNow -> true] <- ?Step:flow#Active AND ?Step:flow#Action.

// By the receipt's name and not by tool#arg1, which rests on the conditions of every request.
?Step[flow#request -> ?Request]
    <- ?Step:flow#Action AND ?Request[tool#status -> ?_]
    AND ((occurrences(text(?Request), concat("(", text(?Step), ")")) > 0
        AND occurrences(text(?Request), "(") = occurrences(text(?Step), "(") + 1)
        OR occurrences(text(?Request), concat("(", text(?Step), ",")) > 0).

?Step[flow#done -> true]
    <- ?Step:flow#Action[flow#request -> ?Request] AND ?Request[tool#status -> "succeeded"].

// End

closed slot flow#isInterrupted.
closed slot flow#hasAnswer.

workflow[status -> "completed"]
    <- flow#end:flow#Active AND NOT workflow[flow#isInterrupted -> true].

workflow[status -> "interrupted"] <- workflow[flow#isInterrupted -> true].

workflow[flow#reason -> ?Reason]
    <- (?_[flow#callFailed -> ?Reason] OR ?_[flow#malformed -> ?Reason]).

workflow[status -> "interrupted"; flow#reason -> ?Reason]
    <- ?Step[flow#blockingFault -> ?Fault] AND ?Reason := concat(text(?Step), ": ", ?Fault).

workflow[status -> "interrupted"; flow#reason -> ?Reason]
    <- ?Step:flow#Active AND ?Step:flow#Check[flow#about -> ?Earlier]
    AND NOT ?Earlier[flow#hasAnswer -> true]
    AND ?Reason := concat(text(?Step), ": the step that it is about was not answered").

?Step[flow#hasAnswer -> true] <- ?Step[flow#lastAnswer -> ?_].

?Step[flow#failedRequest -> say(?Step)] <- ?Step:flow#Say AND say(?Step)[tool#status -> "failed"].

?Step[flow#failedRequest -> ?Request]
    <- ?Step[flow#limit -> ?_] AND ?Request[tool#status -> "failed"]
    AND ?Step[flow#call -> ?Request].

?Step[flow#failedRequest -> ?Request]
    <- ?Step[flow#request -> ?Request] AND ?Request[tool#status -> "failed"].

?Step[flow#call -> {turn(?Step, ?A), repair(?Step, ?A)}] <- turn(?Step, ?A)[tool#status -> ?_].

?Step[flow#call -> {judge(?Step, ?A), repairJudge(?Step, ?A)}]
    <- judge(?Step, ?A)[tool#status -> ?_].

closed method flow#badReply/1.

?Step[flow#badReply(?Request) -> true]
    <- ?Step[flow#failedRequest -> ?Request] AND ?Request[tool#errorKind -> "malformed"].

?Step[flow#callFailed -> ?Error]
    <- ?Step[flow#failedRequest -> ?Request] AND ?Request[error -> ?Error]
    AND NOT ?Step[flow#badReply(?Request) -> true].

?Step[flow#malformed -> ?Error]
    <- ?Step[flow#badReply(?Request) -> true] AND ?Request[error -> ?Error].

?Step[flow#malformed -> ?Problem; flow#brokeTwice -> true]
    <- ?Step[flow#limit -> ?_]
    AND (repair(?Step, ?A)[result("formatError") -> ?Problem]
        OR repairJudge(?Step, ?A)[result("formatError") -> ?Problem]).

workflow[flow#isInterrupted -> true]
    <- (?_[flow#failedRequest -> ?_] OR ?_[flow#brokeTwice -> true]).

// The shape of the flow, checked before its first step

closed class flow#Step.
closed class flow#Reachable.
closed slot flow#hasExit.

?Step:flow#Step
    <- (?Step:flow#Collect[flow#ask -> ?_; flow#criterion -> ?_]
        OR ?Step:flow#Say[flow#text -> ?_]
        OR ?Step:flow#Check[flow#about -> ?_; flow#criterion -> ?_]
        OR ?Step:flow#Action
        OR ?Step:flow#Branch).

?Step[flow#leadsTo -> ?Next]
    <- (?Step[flow#next -> ?Next] OR ?Step[flow#to -> ?Next] OR ?Step[flow#otherwise -> ?Next]
        OR ?Step[flow#ifUnknown -> ?Next]).

?Step[flow#precedes -> ?Next] <- ?Step[flow#leadsTo -> ?Next].

?Step[flow#precedes -> ?Later]
    <- ?Step[flow#leadsTo -> ?Next] AND ?Next[flow#precedes -> ?Later].

?Step:flow#Reachable
    <- (?_:flow#Flow[flow#start -> ?Step] OR ?_:flow#Reachable[flow#leadsTo -> ?Step]).

?Step[flow#hasExit -> true]
    <- (?Step[flow#next -> ?_] OR ?Step[flow#ifSlot -> ?_; flow#to -> ?_; flow#otherwise -> ?_]).

?Step[flow#blockingFault -> "this step is not defined; give it a class and that class's slots"]
    <- ?Step:flow#Reachable AND ?Step != flow#end AND NOT ?Step:flow#Step.

?Step[flow#blockingFault -> "this step has no exit; give it next, or ifSlot, to and otherwise"]
    <- ?Step:flow#Step AND ?Step:flow#Reachable AND NOT ?Step[flow#hasExit -> true].

?Step[flow#blockingFault -> "this step leads back to itself; use maxAttempts to ask again"]
    <- ?Step:flow#Reachable[flow#precedes -> ?Step].

// Two kinds would share the step's receipts, and either would end it.
?Step[flow#kind -> "Collect"] <- ?Step:flow#Collect.
?Step[flow#kind -> "Say"] <- ?Step:flow#Say.
?Step[flow#kind -> "Check"] <- ?Step:flow#Check.
?Step[flow#kind -> "Action"] <- ?Step:flow#Action.
?Step[flow#kind -> "Branch"] <- ?Step:flow#Branch.

?Step[flow#blockingFault -> "this step is of two kinds; make it two steps"]
    <- ?Step:flow#Reachable[flow#kind -> ?One; flow#kind -> ?Other] AND ?One != ?Other.

?Step[flow#fault -> "no step leads to this one; link it, or remove it"]
    <- ?Step:flow#Step AND NOT ?Step:flow#Reachable.

?Step[flow#fault -> ?Fault] <- ?Step[flow#blockingFault -> ?Fault].

workflow[flow#isBroken -> true] <- ?_[flow#blockingFault -> ?_].

frame#record[frame#tuple(violation#flow, ?Step, ?Fault) -> true] <- ?Step[flow#fault -> ?Fault].
