// What the guide asks, and what each answer points to. After section 10 of "Hybrid AI Patterns"
// (arXiv 2610.40036), whose figures these are.

Need extends Question.
UseQuestion extends Question.
FollowUp extends Question.

// Is a hybrid needed?

languageWork:Question[code -> "L"; position -> 1;
    wording -> "Does any step have to read or write language, or come up with ideas?"].

auditTrail:Need[code -> "N1"; position -> 2;
    wording -> "Must each decision come with a proof or an audit trail?"].

forbiddenActions:Need[code -> "N2"; position -> 3; presetQuestion -> actingAgent;
    wording -> "Will the model take actions, some of which it must never take?"].

manyRules:Need[code -> "N3"; position -> 4; presetQuestion -> longProtocol;
    wording -> "Are there many rules, or is the process long (some 64 steps in one conversation)?"].

manyObjects:Need[code -> "N4"; position -> 5; presetQuestion -> aggregation;
    wording -> "Does an answer list, count or add up many things?"].

cheapModel:Need[code -> "N5"; position -> 6; presetQuestion -> weakModel;
    wording -> "Do you have to make do with a small, local or cheap model?"].

checkedChanges:Need[code -> "N6"; position -> 7; presetQuestion -> changedRegulation;
    wording -> "Must a change to the rules be checked before it takes effect?"].

// Which patterns?

factsInText:UseQuestion[code -> "Q1"; position -> 10; suggestion -> {sensor, repair};
    wording -> "Do the facts have to be taken from documents or speech?";
    caution -> "Choose a quote rule that your reader can meet."].

policyToRules:UseQuestion[code -> "Q2"; position -> 20; suggestion -> {author, repair};
    wording -> "Is there a written policy to turn into rules?";
    caution -> "Write the cases before the first draft."].

noCompleteCheck:FollowUp[code -> "F1"; position -> 21; parent -> policyToRules;
    suggestion -> critic;
    wording -> "Could a wrong draft pass every check that you have?";
    caution -> "Let a draft that passes open a review, and nothing more."].

actingAgent:UseQuestion[code -> "Q3"; position -> 30; suggestion -> {agent, flow, repair};
    wording -> "Does an agent take actions?";
    caution -> "Count a task as done on evidence, never on the agent's word."].

longProtocol:UseQuestion[code -> "Q4"; position -> 40;
    suggestion -> {flow, sensor, repair, competence};
    wording -> "Is there a long protocol or conversation to get through?"].

aggregation:UseQuestion[code -> "Q5"; position -> 50; suggestion -> sensor;
    wording -> "Does an answer draw on many objects at once?";
    caution -> "Reading everything is paid for once: 43.6 cents in the paper, where a model alone cost 1.2 cents for every question."].

changedRegulation:UseQuestion[code -> "Q6"; position -> 60; suggestion -> {author, critic};
    wording -> "Do the rules have to follow a regulation that changes?";
    caution -> "The evidence is one amendment: six of six cases were mended and none broke. Your cases decide, and reviewers need time."].

ownWords:UseQuestion[code -> "Q7"; position -> 70; suggestion -> translator;
    wording -> "Will people put questions in their own words?"].

weakModel:UseQuestion[code -> "Q8"; position -> 80;
    wording -> "Must a weak or local model be enough?";
    caution -> "First check that your model can quote. In the paper 9B was enough for single decisions, and no model up to 70B managed the protocol alone."].

ambiguousCases:UseQuestion[code -> "Q9"; position -> 90; suggestion -> competence;
    wording -> "Are some cases too unclear for any rule?";
    caution -> "Never let the model's confidence decide which cases a person sees."].

observationToExplain:UseQuestion[code -> "Q10"; position -> 100; suggestion -> {hypothesis, flow};
    wording -> "Is there an observation whose cause has to be found?"].

softCriterion:UseQuestion[code -> "Q11"; position -> 110; suggestion -> sensor;
    wording -> "Does something have to be judged by a soft criterion, such as tone or fitness?";
    caution -> "Use several readers (sensor#Panel), ask in both orders, and accept only what they agree on. This rests on the literature, not on a measurement."].

faultsOfMeaning:UseQuestion[code -> "Q12"; position -> 120; suggestion -> critic;
    wording -> "Do you need to catch rules that run well but say the wrong thing?"].

modelToTrain:UseQuestion[code -> "Q13"; position -> 130; suggestion -> teach;
    wording -> "Is a model to be trained on your domain?"].

thingsToRemember:UseQuestion[code -> "Q14"; position -> 140; suggestion -> {memory, sensor, flow};
    wording -> "Does the system have to remember what people told it?"].

oneSession:FollowUp[code -> "F2"; position -> 141; parent -> thingsToRemember;
    exclusion -> {memory, flow};
    wording -> "Is it enough to remember within one session?"].

exactPassages:UseQuestion[code -> "Q15"; position -> 150; suggestion -> select;
    wording -> "Must an answer give passages or values exactly?"].

mergedPassages:FollowUp[code -> "F3"; position -> 151; parent -> exactPassages; exclusion -> select;
    suggestion -> translator;
    wording -> "Does an answer have to combine or sum up passages?"].

unevenErrors:UseQuestion[code -> "Q16"; position -> 160; suggestion -> {failsafe, competence};
    wording -> "Are there several checks, and is one kind of error far worse than the other?"].

harmfulStrictness:FollowUp[code -> "F4"; position -> 161; parent -> unevenErrors;
    exclusion -> failsafe;
    wording -> "Can the strict outcome do harm of its own?"].
