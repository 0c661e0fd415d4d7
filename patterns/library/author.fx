// Model as Author: a model drafts a rule from a policy text, a checker tries the draft in a copy of
// the program, and its feedback drives a bounded repair. Only a person adopts.
//
// You state
//     p:author#Policy[author#text -> "..."; author#vocabulary -> "...";
//         author#draftPrompt -> drafter; author#repairPrompt -> mender; author#maxAttempts -> 3].
//     drafter[text -> "Reply with JSON that has the key rule."].
// and, if you like, author#schema (a JSON Schema, in a string) and author#profile.
//
// You get, on the policy, for attempt N
//     author#rule(N)         the draft
//     author#passed(N)       true
//     author#failed(N)       the feedback
//     author#newProblem(N)   true: another attempt follows
//     author#adoptable       a draft that passed; with author#untested if it mended no case
//     author#stalled         the attempt that repeated the last feedback
//     author#gaveUp          the feedback on the last attempt allowed
//     author#callFailed, author#malformed   the error
//
// A draft can pass every case and still be wrong where no case looks.

// Draft and repair

external draft(?Policy, 1) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("policy") -> ?Text;
    tool#field("vocabulary") -> ?Vocabulary;
    tool#needs -> "rule";
    tool#order -> 26;
    tool#beforeEnd -> true]
    <- ?Policy:author#Policy[author#text -> ?Text; author#vocabulary -> ?Vocabulary]
    AND ?Policy[author#draftPrompt -> ?Prompt] AND ?Prompt[text -> ?Instructions].

external draft(?Policy, ?Next) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("policy") -> ?Text;
    tool#field("vocabulary") -> ?Vocabulary;
    tool#field("previousRule") -> ?Previous;
    tool#field("problem") -> ?Feedback;
    tool#needs -> "rule";
    tool#order -> 26;
    tool#beforeEnd -> true]
    <- ?Policy[author#newProblem(?N) -> true; author#failed(?N) -> ?Feedback]
    AND ?Policy[author#text -> ?Text; author#vocabulary -> ?Vocabulary]
    AND (?Policy[author#rule(?N) -> ?Previous]
        OR (?Policy[author#badReply(?N) -> true] AND ?Previous := ""))
    AND ?Policy[author#repairPrompt -> ?Prompt] AND ?Prompt[text -> ?Instructions]
    AND ?Next := ?N + 1.

?Request[tool#field("schema") -> ?Schema]
    <- ?Policy[author#schema -> ?Schema] AND ?Policy[author#request -> ?Request].

?Request[tool#profile -> ?Profile]
    <- ?Policy[author#profile -> ?Profile] AND ?Policy[author#request -> ?Request].

?Policy[author#request -> draft(?Policy, 1)] <- ?Policy:author#Policy.

?Policy[author#request -> draft(?Policy, ?Next)]
    <- ?Policy[author#newProblem(?N) -> true] AND ?Next := ?N + 1.

?Policy[author#rule(?N) -> ?Rule]
    <- ?Policy:author#Policy AND draft(?Policy, ?N)[result("rule") -> ?Rule].

// Check

closed method author#passed/1.
closed method author#violates/1.

external check(?Policy, ?N) using _checkCandidate[
    tool#field("candidate") -> ?Text;
    tool#order -> 24;
    tool#beforeEnd -> true]
    <- ?Policy[author#rule(?N) -> ?Rule] AND ?Text := text(?Rule).

?Policy[author#violates(?N) -> true]
    <- check(?Policy, ?N)[result("newViolations") -> ?Count] AND ?Count > 0.

?Policy[author#passed(?N) -> true]
    <- ?Policy[author#rule(?N) -> ?_]
    AND check(?Policy, ?N)[result("status") -> "checked"; result("regressions") -> false]
    AND check(?Policy, ?N)[result("failedAfter") -> 0]
    AND NOT ?Policy[author#violates(?N) -> true].

?Policy[author#failed(?N) -> ?Feedback]
    <- ?Policy[author#rule(?N) -> ?_] AND check(?Policy, ?N)[result("feedback") -> ?Feedback]
    AND NOT ?Policy[author#passed(?N) -> true].

?Policy[author#failed(?N) -> ?Error; author#malformed -> ?Error]
    <- ?Policy[author#badReply(?N) -> true] AND draft(?Policy, ?N)[error -> ?Error].

// Go on or stop

closed slot author#hasLimit.

?Policy[author#limit -> ?Most; author#hasLimit -> true] <- ?Policy[author#maxAttempts -> ?Most].

?Policy[author#limit -> 3] <- ?Policy:author#Policy AND NOT ?Policy[author#hasLimit -> true].

?Policy[author#newProblem(1) -> true]
    <- ?Policy[author#failed(1) -> ?_; author#limit -> ?Most] AND 1 < ?Most.

?Policy[author#newProblem(?N) -> true]
    <- ?Policy[author#failed(?N) -> ?Feedback; author#limit -> ?Most] AND ?N < ?Most
    AND ?Last := ?N - 1 AND ?Policy[author#failed(?Last) -> ?Before] AND ?Feedback != ?Before.

?Policy[author#stalled -> ?N]
    <- ?Policy[author#failed(?N) -> ?Feedback] AND ?Last := ?N - 1
    AND ?Policy[author#failed(?Last) -> ?Feedback].

?Policy[author#gaveUp -> ?Feedback]
    <- ?Policy[author#failed(?N) -> ?Feedback; author#limit -> ?Most] AND ?N >= ?Most.

?Policy[author#adoptable -> ?Rule] <- ?Policy[author#passed(?N) -> true; author#rule(?N) -> ?Rule].

?Policy[author#untested -> true]
    <- ?Policy[author#passed(?N) -> true] AND check(?Policy, ?N)[result("newlyPassing") -> 0].

// Calls that gave nothing

closed method author#badReply/1.

?Policy[author#badReply(?N) -> true]
    <- ?Policy:author#Policy AND draft(?Policy, ?N)[tool#errorKind -> "malformed"].

// The key is there, but holds a list or an object.
closed method author#hasRule/1.

?Policy[author#hasRule(?N) -> true] <- ?Policy[author#rule(?N) -> ?_].

?Policy[author#badReply(?N) -> true; author#failed(?N) -> ?Error; author#malformed -> ?Error]
    <- ?Policy:author#Policy AND draft(?Policy, ?N)[tool#status -> "succeeded"]
    AND NOT ?Policy[author#hasRule(?N) -> true]
    AND ?Error := "the reply's \"rule\" must be one string".

?Policy[author#callFailed -> ?Error]
    <- ?Policy:author#Policy
    AND ((draft(?Policy, ?N)[tool#status -> "failed"; error -> ?Error]
        AND NOT ?Policy[author#badReply(?N) -> true])
        OR check(?Policy, ?N)[tool#status -> "failed"; error -> ?Error]).
