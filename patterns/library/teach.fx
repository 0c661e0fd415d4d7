// Rules Teach the Model: rules label cases, a model answers them, and rules grade the answers.
// `tenon teach` exports the labelled cases with their proofs; training is done elsewhere.
//
// You state
//     c:te#Case[te#description -> "..."; te#prompt -> pupil].
// and rules for te#label, and for each te#gap: what the case fails to say.
//
// You get
//     answer(c):te#Answer   with te#case, te#decision, te#named (each gap that the model names),
//                           te#right or te#wrong, te#missedGap and te#extraGap
//     te#ungraded           on the case: why it has no grade
//     te#totals             with te#rightCount, te#wrongCount and te#ungradedCount
//     te#callFailed, te#malformed   on the case: the error
//
// The labels are only as good as the rules.

// Answer

external answer(?Case) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("description") -> ?Description;
    tool#needs -> "decision rows";
    tool#order -> 60;
    tool#beforeEnd -> true]
    <- ?Case:te#Case[te#description -> ?Description; te#prompt -> ?Prompt]
    AND ?Prompt[text -> ?Instructions].

closed slot te#named.

answer(?Case):te#Answer[te#case -> ?Case; te#decision -> ?Decision]
    <- ?Case:te#Case AND answer(?Case)[result("decision") -> ?Decision].

answer(?Case)[te#named -> ?Name]
    <- ?Case:te#Case AND answer(?Case)[row(?_, "gap") -> ?Gap] AND ?Name := text(?Gap).

// Labels and gaps may be names or strings.

closed slot te#hasLabel.
closed slot te#hasTwoLabels.
closed slot te#gapName.

?Case[te#labelName -> ?Name; te#hasLabel -> true]
    <- ?Case:te#Case[te#label -> ?Label] AND ?Name := text(?Label).

?Case[te#hasTwoLabels -> true]
    <- ?Case[te#labelName -> ?One; te#labelName -> ?Other] AND ?One != ?Other.

?Case[te#truth -> ?Name] <- ?Case[te#labelName -> ?Name] AND NOT ?Case[te#hasTwoLabels -> true].

?Case[te#gapName -> ?Name] <- ?Case:te#Case[te#gap -> ?Gap] AND ?Name := text(?Gap).

// Grade

closed method te#grade/1.

?Answer[te#right -> true; te#grade(?Case) -> right]
    <- ?Answer[te#case -> ?Case; te#decision -> ?Decision] AND ?Case[te#truth -> ?Truth]
    AND text(?Decision) = ?Truth.

?Answer[te#wrong -> true; te#grade(?Case) -> wrong]
    <- ?Answer[te#case -> ?Case; te#decision -> ?Decision] AND ?Case[te#truth -> ?Truth]
    AND text(?Decision) != ?Truth.

?Answer[te#missedGap -> ?Gap]
    <- ?Answer[te#case -> ?Case] AND ?Case[te#truth -> ?_; te#gap -> ?Gap] AND ?Name := text(?Gap)
    AND NOT ?Answer[te#named -> ?Name].

?Answer[te#extraGap -> ?Name]
    <- ?Answer[te#case -> ?Case; te#named -> ?Name] AND ?Case[te#truth -> ?_]
    AND NOT ?Case[te#gapName -> ?Name].

closed slot te#ungraded.

?Case[te#ungraded -> "the rules give no label"]
    <- ?Case:te#Case AND NOT ?Case[te#hasLabel -> true].

?Case[te#ungraded -> "the rules give two labels"] <- ?Case[te#hasTwoLabels -> true].

closed slot te#hasDecision.

?Case[te#hasDecision -> true] <- ?_[te#case -> ?Case].

?Case[te#ungraded -> "the model gave no answer"]
    <- ?Case:te#Case AND answer(?Case)[tool#status -> ?_] AND NOT ?Case[te#hasDecision -> true].

te#totals[te#rightCount -> ?Right; te#wrongCount -> ?Wrong; te#ungradedCount -> ?Ungraded]
    <- ?Right := count{?Case | ?_[te#grade(?Case) -> right]}
    AND ?Wrong := count{?Case | ?_[te#grade(?Case) -> wrong]}
    AND ?Ungraded := count{?Case | ?Case[te#ungraded -> ?_]}.

// Calls that gave nothing

closed slot te#badReply.

?Case[te#badReply -> true] <- ?Case:te#Case AND answer(?Case)[tool#errorKind -> "malformed"].

?Case[te#malformed -> ?Error] <- ?Case[te#badReply -> true] AND answer(?Case)[error -> ?Error].

?Case[te#malformed -> "the reply has no single value for decision"]
    <- ?Case:te#Case AND answer(?Case)[tool#status -> "succeeded"]
    AND NOT ?Case[te#hasDecision -> true].

?Case[te#callFailed -> ?Error]
    <- ?Case:te#Case AND answer(?Case)[tool#status -> "failed"; error -> ?Error]
    AND NOT ?Case[te#badReply -> true].
