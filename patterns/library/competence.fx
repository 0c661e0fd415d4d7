// Division by Competence: rules decide the cases that they cover. Every other case goes to a person,
// with a model's note that decides nothing.
//
// You state
//     c:cp#Case[cp#file -> "what the model may see of the case"; cp#prompt -> assessor].
// and rules for cp#decided -> true, which must not hold for a case in conflict. A person answers
// with cp#ruling, and may sort the case under a cp#topic.
//
// You get, on the case
//     cp#handOn       true while it waits for a person
//     cp#assessment   the model's verdict
//     cp#note         the model's reason, or why there is none
//     cp#settled      true once it has a ruling
//     cp#recurring    true if three cases share its topic and ruling: a rule may be missing
//     cp#callFailed, cp#malformed   the error

// Hand on

closed slot cp#isDecided.
closed slot cp#settled.

?Case[cp#isDecided -> true] <- ?Case[cp#decided -> ?Decided] AND ?Decided != false.

?Case[cp#settled -> true] <- ?Case:cp#Case[cp#ruling -> ?_].

?Case[cp#open -> true] <- ?Case:cp#Case AND NOT ?Case[cp#isDecided -> true].

?Case[cp#handOn -> true] <- ?Case[cp#open -> true] AND NOT ?Case[cp#settled -> true].

// Assess

external assess(?Case) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("file") -> ?File;
    tool#needs -> "verdict";
    tool#order -> 70;
    tool#beforeEnd -> true]
    <- ?Case[cp#handOn -> true; cp#file -> ?File; cp#prompt -> ?Prompt]
    AND ?Prompt[text -> ?Instructions].

closed slot cp#hasVerdict.
closed slot cp#hasReason.

?Case[cp#assessment -> ?Verdict; cp#hasVerdict -> true]
    <- ?Case[cp#open -> true] AND assess(?Case)[result("verdict") -> ?Verdict].

?Case[cp#note -> ?Reason; cp#hasReason -> true]
    <- ?Case[cp#assessment -> ?_] AND assess(?Case)[result("reason") -> ?Reason].

?Case[cp#note -> "the model gave no reason"]
    <- ?Case[cp#assessment -> ?_] AND NOT ?Case[cp#hasReason -> true].

// Rulings that repeat

closed method cp#ruledOn/1.

?Case[cp#ruledOn(?Topic) -> ?Ruling] <- ?Case:cp#Case[cp#topic -> ?Topic; cp#ruling -> ?Ruling].

?Case[cp#recurring -> true]
    <- ?Case[cp#ruledOn(?Topic) -> ?Ruling]
    AND ?Alike := count{?Other | ?Other[cp#ruledOn(?Topic) -> ?Ruling]} AND ?Alike >= 3.

// Calls that gave nothing

closed slot cp#badReply.

?Case[cp#badReply -> true] <- assess(?Case)[tool#errorKind -> "malformed"].

?Case[cp#malformed -> ?Error]
    <- ?Case[cp#open -> true; cp#badReply -> true] AND assess(?Case)[error -> ?Error].

?Case[cp#malformed -> "the reply has no single value for verdict"]
    <- ?Case[cp#open -> true] AND assess(?Case)[tool#status -> "succeeded"]
    AND NOT ?Case[cp#hasVerdict -> true].

?Case[cp#note -> "no assessment: the model's reply was malformed"] <- ?Case[cp#malformed -> ?_].

?Case[cp#callFailed -> ?Error; cp#note -> "no assessment: the model call failed"]
    <- ?Case[cp#open -> true] AND assess(?Case)[tool#status -> "failed"; error -> ?Error]
    AND NOT ?Case[cp#badReply -> true].
