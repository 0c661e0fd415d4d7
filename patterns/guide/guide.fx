// The decision guide. It runs with catalogue.fx, questions.fx and a person's replies, such as
//     auditTrail[reply -> yes].      yes, no or unsure

world closed.

// A question without a reply has its preset, or else the usual answer.

?Question:Answered[answer -> ?Reply] <- ?Question[reply -> ?Reply].

?Use:Preset[answer -> ?Reply]
    <- ?Need[presetQuestion -> ?Use; reply -> ?Reply] AND ?Reply != no AND NOT ?Use:Answered.

languageWork[answer -> yes] <- NOT languageWork:Answered.

?Question[answer -> no]
    <- ?Question:Question AND ?Question != languageWork
    AND NOT ?Question:Answered AND NOT ?Question:Preset.

// Is a hybrid needed?

languageWork:Relevant.

?Need:Relevant <- ?Need:Need AND NOT languageWork[answer -> no].

?Need:ReasonForHybrid <- ?Need:Need[answer -> yes] AND ?Need:Relevant.
?Need:OpenNeed <- ?Need:Need[answer -> unsure] AND ?Need:Relevant.

problem:InNeedOfRules <- ?_:ReasonForHybrid.
problem:InDoubt <- ?_:OpenNeed.

problem[outcome -> rulesAlone] <- languageWork[answer -> no].
problem[outcome -> hybrid] <- problem:InNeedOfRules.
problem[outcome -> undecided] <- problem:InDoubt AND NOT problem:InNeedOfRules.

problem[outcome -> modelAlone]
    <- NOT languageWork[answer -> no] AND NOT problem:InNeedOfRules AND NOT problem:InDoubt.

// Which patterns?

?Use:Relevant <- ?Use:UseQuestion AND problem:InNeedOfRules.

?FollowUp:Relevant
    <- ?FollowUp[parent -> ?Use] AND ?Use:UseQuestion[answer -> ?Answer] AND ?Answer != no
    AND problem:InNeedOfRules.

?Use:Requirement <- ?Use:UseQuestion[answer -> yes] AND problem:InNeedOfRules.
?FollowUp:Requirement <- ?FollowUp[parent -> ?Use; answer -> yes] AND ?Use:Requirement.

?Question:Possibility
    <- ?Question:Relevant[answer -> ?Answer] AND ?Answer != no AND NOT ?Question:Requirement.

?Use[droppedPattern -> ?Pattern] <- ?_[parent -> ?Use; answer -> yes; exclusion -> ?Pattern].

?Question[pattern -> ?Pattern]
    <- ?Question[suggestion -> ?Pattern] AND NOT ?Question[droppedPattern -> ?Pattern].

// A weak model copes if it gets one small job at a time: a step of a process, or a text to read.
problem:Process <- (actingAgent[answer -> yes] OR longProtocol[answer -> yes]).

weakModel[pattern -> flow] <- problem:Process.
weakModel[pattern -> sensor] <- NOT problem:Process.

?Pattern:RecommendedPattern[ground -> ?Question] <- ?Question:Requirement[pattern -> ?Pattern].

// Whatever is checked can fail the check.
repair:RecommendedPattern[companion -> ?Pattern]
    <- ?Pattern:RecommendedPattern[hasCheckedReplies -> true].

?Pattern:PatternToConsider[ground -> ?Question]
    <- ?Question:Possibility[pattern -> ?Pattern] AND NOT ?Pattern:RecommendedPattern.

?Composition:Incomplete <- ?Composition[part -> ?Pattern] AND NOT ?Pattern:RecommendedPattern.
?Composition:Contained <- ?Composition:RecurringComposition AND NOT ?Composition:Incomplete.
