world open.
drafter[text -> "Draft."].
mender[text -> "Mend."].
?P:author#Policy[author#text -> "policy"; author#vocabulary -> "words";
    author#draftPrompt -> drafter; author#repairPrompt -> mender]
    <- ?P[tried -> true].

// Shorthand for a draft that the checker turned down, and for one that it ran.
?P[tried -> true] <- (?P[refusal(?_) -> ?_] OR ?P[result(?_, ?_, ?_) -> ?_]).
draft(?P, ?N)[tool#status -> "succeeded"; result("rule") -> "a rule"]
    <- (?P[refusal(?N) -> ?_] OR ?P[result(?N, ?_, ?_) -> ?_]).
check(?P, ?N)[tool#status -> "succeeded"; result("status") -> "rejected"; result("feedback") -> ?F]
    <- ?P[refusal(?N) -> ?F].
check(?P, ?N)[tool#status -> "succeeded"; result("status") -> "checked";
    result("feedback") -> "ran";
    result("regressions") -> ?Regressions; result("failedAfter") -> ?Failing;
    result("newViolations") -> ?Violations]
    <- ?P[result(?N, ?Regressions, ?Failing) -> ?Violations].

// Row: checked, no regressions, no failing case
good[result(1, false, 0) -> 0].
expect true: good[author#passed(1) -> true; author#adoptable -> "a rule"].
expect unknown: draft(good, 2)[tool#requested -> true].

// Row: any other check result
regress[result(1, true, 0) -> 0].
failing[result(1, false, 2) -> 0].
violating[result(1, false, 0) -> 1].
expect true: regress[author#failed(1) -> "ran"] AND failing[author#failed(1) -> "ran"]
    AND violating[author#failed(1) -> "ran"].

// Row: attempts are left, and the feedback is new
expect true: failing[author#newProblem(1) -> true].
expect true: draft(failing, 2)[tool#field("previousRule") -> "a rule";
    tool#field("problem") -> "ran";
    tool#field("prompt") -> "Mend."].

// Row: the same feedback twice running
same[refusal(1) -> "A"; refusal(2) -> "A"].
expect true: same[author#stalled -> 2].
expect unknown: (draft(same, 3)[tool#requested -> true] OR same[author#gaveUp -> ?_]).

// Row: A, B, A is no stall
wavering[refusal(1) -> "A"; refusal(2) -> "B"; refusal(3) -> "A"].
expect true: wavering[author#newProblem(2) -> true; author#gaveUp -> "A"].
expect unknown: (wavering[author#stalled -> ?_] OR draft(wavering, 4)[tool#requested -> true]).

// Row: fails at the last attempt
brief[author#maxAttempts -> 2; refusal(1) -> "A"; refusal(2) -> "A"].
expect true: brief[author#gaveUp -> "A"; author#stalled -> 2].

// Row: reply malformed
odd[tried -> true].
draft(odd, 1)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "no rule"].
expect true: odd[author#failed(1) -> "no rule"; author#malformed -> "no rule"].
expect true: draft(odd, 2)[tool#field("previousRule") -> ""].
expect unknown: (check(odd, 1)[tool#requested -> true] OR odd[author#callFailed -> ?_]).

// Row: the rule is no string
listed[tried -> true].
draft(listed, 1)[tool#status -> "succeeded"].
expect true: listed[author#malformed -> ?_; author#newProblem(1) -> true].

// Row: model call or checker call fails
down[tried -> true; author#maxAttempts -> 1].
draft(down, 1)[tool#status -> "failed"; tool#errorKind -> "transport"; error -> "no route"].
unchecked[tried -> true].
draft(unchecked, 1)[tool#status -> "succeeded"; result("rule") -> "a rule"].
check(unchecked, 1)[tool#status -> "failed"; tool#errorKind -> "tool"; error -> "no checker"].
expect true: down[author#callFailed -> "no route"] AND unchecked[author#callFailed -> "no checker"].
expect unknown: (down[author#gaveUp -> ?_] OR draft(unchecked, 2)[tool#requested -> true]).

// Row: no case fails before the draft
check(good, 1)[result("newlyPassing") -> 0].
expect true: good[author#untested -> true].
