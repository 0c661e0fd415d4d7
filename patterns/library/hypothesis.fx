// Model as Hypothesis Generator: a model suggests causes of an observation, rules refute what they
// can, and a person is asked about the rest. A suggestion never becomes a fact of the domain.
//
// You state
//     o:hy#Observation[hy#text -> "..."; hy#prompt -> suggester; hy#label -> "cause"].
// with hy#tests for each row key that your tests read, and rules for hy#refuted(I) -> true.
//
// For the full form, also state hy#goal (the observation as a goal, in a string), and derive
//     hy#assumes(I) -> fact(Subject, slot, Value)   what row I would mean; it is tried in a fork
//     hy#confirmedBy(I) -> "goal"                   what would confirm it
// A person answers a question by stating its fact, or with hy#denied -> the question.
//
// You get, on the observation, for row I of the reply
//     hy#candidate(I, Key)   each field of the row
//     hy#survives(I)         true
//     hy#askAbout(I)         its label
//     hy#untested(I)         a key that a test needs and the row lacks, or "assumption"
//     hy#ruledOut(I)         why it failed in its fork
//     hy#question(I)         each of up to four missing facts that would confirm it
//     hy#unconfirmed(I)      true if every way found to confirm it has been denied
//     hy#noSurvivor          true; the model found no explanation, which does not mean there is none
//     hy#callFailed, hy#malformed   the error
//
// A survivor is only as good as the tests that it passed.

// Propose

external propose(?Observation) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("observation") -> ?Text;
    tool#needs -> "rows";
    tool#order -> 20;
    tool#beforeEnd -> true]
    <- ?Observation:hy#Observation[hy#text -> ?Text; hy#prompt -> ?Prompt]
    AND ?Prompt[text -> ?Instructions].

closed method hy#hasKey/2.

?Observation[hy#candidate(?I, ?Key) -> ?Value; hy#hasKey(?I, ?Key) -> true]
    <- ?Observation:hy#Observation AND propose(?Observation)[row(?I, ?Key) -> ?Value].

// Test

closed method hy#isRefuted/1.
closed method hy#hasAssumption/1.

?Observation[hy#isRefuted(?I) -> true] <- ?Observation[hy#refuted(?I) -> ?Why] AND ?Why != false.

?Observation[hy#standing(?I) -> ?Label]
    <- ?Observation[hy#label -> ?Key; hy#candidate(?I, ?Key) -> ?Label]
    AND NOT ?Observation[hy#isRefuted(?I) -> true].

?Observation[hy#hasAssumption(?I) -> true] <- ?Observation[hy#goal -> ?_; hy#assumes(?I) -> ?_].

external assume(?Observation, ?I) using _assume[
    tool#field("subject") -> ?Subject;
    tool#field("slot") -> ?Slot;
    tool#field("value") -> ?Value;
    tool#field("goal") -> ?Goal;
    tool#order -> 21;
    tool#beforeEnd -> true]
    <- ?Observation[hy#standing(?I) -> ?_; hy#goal -> ?Goal]
    AND ?Observation[hy#assumes(?I) -> fact(?Subject, ?Slot, ?Value)].

closed method hy#isRuledOut/1.

?Observation[hy#ruledOut(?I) -> "it does not lead to the observation"; hy#isRuledOut(?I) -> true]
    <- ?Observation[hy#standing(?I) -> ?_] AND assume(?Observation, ?I)[result("status") -> ?Status]
    AND ?Status != "true" AND ?Status != "bindings".

?Observation[hy#ruledOut(?I) -> "it breaks a constraint"; hy#isRuledOut(?I) -> true]
    <- ?Observation[hy#standing(?I) -> ?_]
    AND assume(?Observation, ?I)[result("violations") -> ?Count] AND ?Count > 0.

?Observation[hy#survives(?I) -> true; hy#askAbout(?I) -> ?Label]
    <- ?Observation[hy#standing(?I) -> ?Label] AND NOT ?Observation[hy#isRuledOut(?I) -> true]
    AND (NOT ?Observation[hy#hasAssumption(?I) -> true]
        OR assume(?Observation, ?I)[tool#status -> "succeeded"]).

?Observation[hy#untested(?I) -> ?Key]
    <- ?Observation[hy#survives(?I) -> true; hy#tests -> ?Key]
    AND NOT ?Observation[hy#hasKey(?I, ?Key) -> true].

?Observation[hy#untested(?I) -> "assumption"]
    <- ?Observation[hy#survives(?I) -> true; hy#goal -> ?_]
    AND NOT ?Observation[hy#hasAssumption(?I) -> true].

// A row whose fork is still to be tried, or could not be, keeps the search open.
closed slot hy#hasHope.

?Observation[hy#hasHope -> true]
    <- ?Observation[hy#standing(?I) -> ?_] AND NOT ?Observation[hy#isRuledOut(?I) -> true].

?Observation[hy#noSurvivor -> true]
    <- ?Observation:hy#Observation AND propose(?Observation)[tool#status -> "succeeded"]
    AND NOT ?Observation[hy#hasHope -> true].

// Ask

external decide(?Observation, ?I) using _evidence_needs[
    tool#field("goal") -> ?Goal;
    tool#field("max_assumptions") -> 4;
    tool#order -> 22;
    tool#beforeEnd -> true]
    <- ?Observation[hy#survives(?I) -> true; hy#confirmedBy(?I) -> ?Goal].

// An option is a set of facts that would do. One that holds a denied fact is passed over.

closed method hy#isDenied/2.
closed method hy#option/1.
closed method hy#hasOption/1.

?Observation[hy#need(?I, ?Option) -> ?Need]
    <- ?Observation[hy#survives(?I) -> true]
    AND decide(?Observation, ?I)[row(?Row, "option") -> ?Option; row(?Row, "need") -> ?Need].

?Observation[hy#isDenied(?I, ?Option) -> true]
    <- ?Observation[hy#need(?I, ?Option) -> ?Need; hy#denied -> ?Need].

?Observation[hy#option(?I) -> ?Option; hy#hasOption(?I) -> true]
    <- ?Observation[hy#need(?I, ?Option) -> ?_]
    AND NOT ?Observation[hy#isDenied(?I, ?Option) -> true].

// Shorter options come first.
?Observation[hy#question(?I) -> ?Need]
    <- ?Observation[hy#need(?I, ?Option) -> ?Need]
    AND ?Option := min{?Any | ?Observation[hy#option(?I) -> ?Any]}.

?Observation[hy#unconfirmed(?I) -> true]
    <- ?Observation[hy#isDenied(?I, ?_) -> true] AND NOT ?Observation[hy#hasOption(?I) -> true].

// Calls that gave nothing

closed slot hy#badReply.

?Observation[hy#badReply -> true]
    <- ?Observation:hy#Observation AND propose(?Observation)[tool#errorKind -> "malformed"].

?Observation[hy#malformed -> ?Error]
    <- ?Observation[hy#badReply -> true] AND propose(?Observation)[error -> ?Error].

?Observation[hy#callFailed -> ?Error]
    <- ?Observation:hy#Observation
    AND ((propose(?Observation)[tool#status -> "failed"; error -> ?Error]
        AND NOT ?Observation[hy#badReply -> true])
        OR assume(?Observation, ?_)[tool#status -> "failed"; error -> ?Error]
        OR decide(?Observation, ?_)[tool#status -> "failed"; error -> ?Error]).
