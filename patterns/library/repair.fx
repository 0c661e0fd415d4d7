// Critique and Repair: your rules judge a reply. If it is at fault, the model is asked again with
// its reply and the problem, within a bound. Every reply stays on record.
//
// You state
//     j:rp#Job[rp#input -> "..."; rp#prompt -> asker; rp#repairPrompt -> mender; rp#maxAttempts -> 3].
// and rules that read rp#reply(N, Key) and rp#row(N, I, Key), and derive for attempt N
//     rp#ok(N)        true
//     rp#problem(N)   a message that names the fix; it outranks rp#ok
//     rp#kind(N)      "wrong format" (also if left out) and "not allowed" are tried again; any other
//                     kind, such as "not grounded" or "incomplete", stops the job
//
// You get, on the job
//     rp#answered(N)   true, once attempt N has a well-formed reply
//     rp#failed(N)     its problems as one message
//     rp#done          the attempt that passed
//     rp#stalled       the attempt that repeated the last message
//     rp#gaveUp        the message on the last attempt allowed
//     rp#stopped       the kind that allows no retry, "failed call" or "not judged"
//     rp#callFailed, rp#malformed   the error
//
// Nothing is corrected silently. A reply that passes can still be wrong.

// Ask

external attempt(?Job, 1) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("input") -> ?Input;
    tool#order -> 30;
    tool#beforeEnd -> true]
    <- ?Job:rp#Job[rp#input -> ?Input; rp#prompt -> ?Prompt] AND ?Prompt[text -> ?Instructions].

// A request with an input sends nothing else, so the input carries the other two fields.
external attempt(?Job, ?Next) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("input") -> ?Message;
    tool#field("received") -> ?Received;
    tool#field("problem") -> ?Problem;
    tool#order -> 30;
    tool#beforeEnd -> true]
    <- ?Job[rp#newProblem(?N) -> true; rp#failed(?N) -> ?Problem; rp#received(?N) -> ?Received]
    AND ?Job[rp#input -> ?Input; rp#repairPrompt -> ?Prompt] AND ?Prompt[text -> ?Instructions]
    AND ?Next := ?N + 1
    AND ?Message := concat(text(?Input), "\n\nYour reply to attempt ", text(?N), ":\n", ?Received,
        "\n\nThe problem with it:\n", ?Problem).

?Job[rp#answered(?N) -> true] <- ?Job:rp#Job AND attempt(?Job, ?N)[tool#status -> "succeeded"].

?Job[rp#reply(?N, ?Key) -> ?Value] <- ?Job:rp#Job AND attempt(?Job, ?N)[result(?Key) -> ?Value].

?Job[rp#row(?N, ?I, ?Key) -> ?Value] <- ?Job:rp#Job AND attempt(?Job, ?N)[row(?I, ?Key) -> ?Value].

// Classify

closed method rp#ok/1.
closed method rp#isFaulty/1.
closed method rp#mustStop/1.

?Job[rp#isFaulty(?N) -> true] <- ?Job[rp#answered(?N) -> true; rp#problem(?N) -> ?_].

?Job[rp#isFaulty(?N) -> true; rp#mustStop(?N) -> true; rp#stopped -> ?Kind]
    <- ?Job[rp#answered(?N) -> true; rp#kind(?N) -> ?Kind]
    AND ?Kind != "wrong format" AND ?Kind != "not allowed".

?Job[rp#done -> ?N]
    <- ?Job[rp#answered(?N) -> true; rp#ok(?N) -> true] AND NOT ?Job[rp#isFaulty(?N) -> true].

?Job[rp#stopped -> "not judged"]
    <- ?Job[rp#answered(?N) -> true]
    AND NOT ?Job[rp#ok(?N) -> true] AND NOT ?Job[rp#isFaulty(?N) -> true].

?Job[rp#failed(?N) -> ?Message] <- ?Job[rp#joined(problems(?N)) -> ?Message].

?Job[rp#failed(?N) -> ?Error; rp#malformed -> ?Error]
    <- ?Job[rp#badReply(?N) -> true] AND attempt(?Job, ?N)[error -> ?Error].

// Go on or stop

closed slot rp#hasLimit.

?Job[rp#limit -> ?Most; rp#hasLimit -> true] <- ?Job[rp#maxAttempts -> ?Most].

?Job[rp#limit -> 3] <- ?Job:rp#Job AND NOT ?Job[rp#hasLimit -> true].

?Job[rp#retryable(?N) -> ?Message]
    <- ?Job[rp#failed(?N) -> ?Message] AND NOT ?Job[rp#mustStop(?N) -> true].

?Job[rp#newProblem(1) -> true] <- ?Job[rp#retryable(1) -> ?_; rp#limit -> ?Most] AND 1 < ?Most.

?Job[rp#newProblem(?N) -> true]
    <- ?Job[rp#retryable(?N) -> ?Message; rp#limit -> ?Most] AND ?N < ?Most
    AND ?Last := ?N - 1 AND ?Job[rp#failed(?Last) -> ?Before] AND ?Message != ?Before.

?Job[rp#stalled -> ?N]
    <- ?Job[rp#retryable(?N) -> ?Message] AND ?Last := ?N - 1
    AND ?Job[rp#failed(?Last) -> ?Message].

?Job[rp#gaveUp -> ?Message]
    <- ?Job[rp#retryable(?N) -> ?Message; rp#limit -> ?Most] AND ?N >= ?Most.

// What the model is shown of its faulty reply

closed method rp#hasText/1.

?Job[rp#line(reply(?N)) -> ?Line; rp#hasText(?N) -> true]
    <- ?Job[rp#isFaulty(?N) -> true; rp#reply(?N, ?Key) -> ?Value]
    AND ?Line := concat(?Key, ": ", text(?Value)).

?Job[rp#line(reply(?N)) -> ?Line; rp#hasText(?N) -> true]
    <- ?Job[rp#isFaulty(?N) -> true; rp#row(?N, ?I, ?Key) -> ?Value]
    AND ?Line := concat("row ", text(?I), " ", ?Key, ": ", text(?Value)).

?Job[rp#received(?N) -> ?Text] <- ?Job[rp#joined(reply(?N)) -> ?Text].

?Job[rp#received(?N) -> ?Text; rp#hasText(?N) -> true]
    <- ?Job[rp#badReply(?N) -> true] AND attempt(?Job, ?N)[tool#received -> ?Text].

?Job[rp#received(?N) -> ""] <- ?Job[rp#failed(?N) -> ?_] AND NOT ?Job[rp#hasText(?N) -> true].

// The lines of a list are joined in sorted order. Those past 4,000 characters are left out.

closed method rp#line/1.

?Job[rp#line(problems(?N)) -> ?Line]
    <- ?Job[rp#answered(?N) -> true; rp#problem(?N) -> ?Problem] AND ?Line := text(?Problem).

?Job[rp#upTo(?List, ?First) -> ?First]
    <- ?Job[rp#line(?List) -> ?First] AND ?First := min{?Any | ?Job[rp#line(?List) -> ?Any]}.

?Job[rp#upTo(?List, ?Next) -> ?Longer]
    <- ?Job[rp#upTo(?List, ?Line) -> ?Text]
    AND ?Next := min{?Later | ?Job[rp#line(?List) -> ?Later] AND ?Later > ?Line}
    AND ((length(?Text) <= 4000 AND ?Longer := concat(?Text, "\n", ?Next))
        OR (length(?Text) > 4000 AND ?Longer := ?Text)).

?Job[rp#joined(?List) -> ?Text]
    <- ?Job[rp#upTo(?List, ?Last) -> ?Text] AND ?Last := max{?Any | ?Job[rp#line(?List) -> ?Any]}.

// Calls that gave nothing

closed method rp#badReply/1.

?Job[rp#badReply(?N) -> true] <- ?Job:rp#Job AND attempt(?Job, ?N)[tool#errorKind -> "malformed"].

?Job[rp#callFailed -> ?Error; rp#stopped -> "failed call"]
    <- ?Job:rp#Job AND attempt(?Job, ?N)[tool#status -> "failed"; error -> ?Error]
    AND NOT ?Job[rp#badReply(?N) -> true].
