// The thirteen patterns of "Hybrid AI Patterns" (arXiv 2610.40036), and the compositions that recur.
// Every figure in this file is the paper's. None was measured with Tenon.

sensor:Pattern[number -> 1; title -> "Model as Sensor"; section -> "3.1"; hasCheckedReplies -> true;
    intent -> "A model reads a text and proposes facts. Rules accept those that it can quote.";
    evidence -> "Measured on 100 agreements: all 10 questions were answered right, while a model alone, at low effort, got none of 6 lists exact.";
    cost -> "One call for each text and each thing asked of it.";
    liability -> "A quote can be real and the value beside it wrong.";
    liability -> "A reader that quotes badly loses true facts: a strict quote rule took an 8B model from 60 % to 45 %."].

author:Pattern[number -> 2; title -> "Model as Author"; section -> "3.2"; hasCheckedReplies -> true;
    intent -> "A model drafts a rule from a policy, a checker tries it on your cases, and a person adopts it.";
    evidence -> "Measured: each of 5 runs passed six hidden cases, 3 of them at the first attempt.";
    cost -> "One call and one check an attempt. The cases have to exist first, and someone has to read the draft.";
    liability -> "A draft that passes can still be wrong where there is no case."].

translator:Pattern[number -> 3; title -> "Model as Translator"; section -> "3.3";
    hasCheckedReplies -> true;
    intent -> "A model turns a question into a checked call. Rules decide, and a model words the decision.";
    evidence -> "Measured on an easy task, with no gain: a model alone also got 12 of 12, for 0.28 cents against 0.72.";
    cost -> "Two calls a question. A template can replace the second.";
    liability -> "The answer can be right for a question that was not asked, so show what was understood."].

agent:Pattern[number -> 4; title -> "Model Proposes, Rules Dispose"; section -> "4.1";
    hasCheckedReplies -> true;
    intent -> "A model proposes one action at a time. Only what the rules grant is done.";
    evidence -> "Demonstrated, not measured.";
    cost -> "One call a step, and rules that say what shows the task to be done.";
    liability -> "The rules stop only the harm that their authors thought of."].

flow:Pattern[number -> 5; title -> "Rules Steer the Model"; section -> "4.2";
    hasCheckedReplies -> true;
    intent -> "Rules choose each step of a dialogue. A model only words the questions and judges the answers.";
    evidence -> "Measured: all 770 protocols were decided right. A model alone got 39 of 60 at 64 questions, and 31 of 60 at 96.";
    cost -> "Two calls each time a question is put.";
    liability -> "A judge's verdict can go against the reason that it gives.";
    liability -> "A label such as \"yes\" can be mistaken for the person's answer."].

repair:Pattern[number -> 6; title -> "Critique and Repair"; section -> "4.3";
    intent -> "Rules say what is wrong with a reply and ask again, a bounded number of times.";
    evidence -> "Measured: once the feedback named the fix, 10 of 10 first repairs worked, up from 5.";
    cost -> "One more call for each faulty reply, up to the bound.";
    liability -> "A reply that is well-formed, plausible and wrong passes."].

competence:Pattern[number -> 7; title -> "Division by Competence"; section -> "4.4";
    intent -> "Rules decide the cases that they cover. A person gets the others, with a model's note.";
    evidence -> "Demonstrated, not measured.";
    cost -> "One call, and a person's time, for each case left open.";
    liability -> "A case on which the rules conflict is handed on only if your rules leave it undecided."].

hypothesis:Pattern[number -> 8; title -> "Model as Hypothesis Generator"; section -> "5.1";
    intent -> "A model suggests causes. Rules refute what they can, and name the questions that decide the rest.";
    evidence -> "Demonstrated once, not measured.";
    cost -> "One call an observation, and a person to answer the questions.";
    liability -> "A weak test lets a wrong cause through.";
    liability -> "When no cause survives, there may still be one that the model missed."].

critic:Pattern[number -> 9; title -> "Model as Critic of the Rules"; section -> "5.2";
    intent -> "A model holds the effects of a change against its rationale. People answer each remark.";
    evidence -> "A pilot on easy changes: it found the planted defect in 29 of 30 reviews, and kept quiet in 29 of 30 clean ones.";
    cost -> "One call a change, and a reviewer's time for each remark.";
    liability -> "False remarks waste time.";
    liability -> "It replaces no other check, and misses more as the rules grow."].

teach:Pattern[number -> 10; title -> "Rules Teach the Model"; section -> "5.3";
    intent -> "Rules label cases and grade a model's answers. The labels, with their proofs, are training data.";
    evidence -> "Demonstrated, not measured.";
    cost -> "One call for each graded case. The training itself happens outside Tenon.";
    liability -> "A fault in the rules is taught too."].

memory:Pattern[number -> 11; title -> "Rule-Governed Memory"; section -> "6.1";
    hasCheckedReplies -> true;
    intent -> "Rules decide what is remembered, what is superseded, what is forgotten and what a model is shown.";
    evidence -> "Demonstrated, not measured.";
    cost -> "One call for each thing said and each question, and a store that keeps growing.";
    liability -> "A wrong statement stays until a later one replaces it."].

select:Pattern[number -> 12; title -> "Model Selects, Rules Write"; section -> "3.4";
    hasCheckedReplies -> true;
    intent -> "A model picks passages by number, or words a sentence around a gap. All content comes from facts.";
    evidence -> "Reported by others and not rerun: with an 8B model, facts were verbatim in 99 % of 120 alerts, against 45 % in free text.";
    cost -> "One call a question, and one for each value that is put into words.";
    liability -> "The passage can be beside the point.";
    liability -> "A word such as \"not\" or \"twice\" can change what an exact value means."].

failsafe:Pattern[number -> 13; title -> "Fail-Safe Union"; section -> "4.5";
    intent -> "Rules and models each judge a case. The strictest verdict wins, and silence counts as caution.";
    evidence -> "Reported by others and not rerun: of 300 bad invoices a model paid 178, code 89 and their union none, while it held 7 of 200 good ones. On a blind set the union paid 29 of 600.";
    cost -> "One call for each case and model, and a person for each case that is held.";
    liability -> "The false alarms of all sources add up.";
    liability -> "It is the wrong choice where the strict outcome can do harm."].

// Those that put something before a person.

desk[serves -> {translator, flow, competence, hypothesis, memory, select}].

RecurringComposition extends Composition.

guidedDialogue:RecurringComposition[title -> "Guided dialogue"; example -> "guided-dialogue";
    part -> {flow, sensor, repair, competence};
    intent -> "Rules lead the conversation, read the answers with quotes, and hand on what they cannot decide."].

boundedAgent:RecurringComposition[title -> "Bounded agent"; example -> "bounded-agent";
    part -> {agent, flow, repair};
    intent -> "Rules lead the process, and at some steps let a model act within what they grant."].

authoringLoop:RecurringComposition[title -> "Authoring loop"; example -> "authoring-loop";
    part -> {author, repair};
    intent -> "A model drafts rules, and the checker's feedback drives their repair."].

documentReview:Composition[title -> "Document review"; example -> "document-review";
    part -> {sensor, translator, repair};
    intent -> "Models read the documents, and rules answer people's questions from what was accepted."].

search:Composition[title -> "Search"; example -> "search"; part -> {sensor, flow};
    intent -> "Rules ask what is wanted, and match it with what a model has read."].

allocation:Composition[title -> "Allocation"; example -> "allocation";
    part -> {agent, flow, sensor};
    intent -> "Rules ask what is needed, and grant an agent only the choices that meet it."].

reconciliation:Composition[title -> "Reconciliation"; example -> "reconciliation";
    part -> {hypothesis, flow};
    intent -> "A model suggests causes of a difference, and a dialogue asks about those that survive."].

changedRegulation:Composition[title -> "Changed regulation"; example -> "changed-regulation";
    part -> {author, critic};
    intent -> "A model drafts the new rule, and a draft that passes goes before a critic."].

screening:Composition[title -> "Screening"; example -> "screening"; part -> {failsafe, competence};
    intent -> "The strictest verdict wins, and a person decides what is only held."].

adviser:Composition[title -> "Adviser with a memory"; example -> "adviser";
    part -> {memory, sensor, flow};
    intent -> "Rules lead the conversation, remember its answers, and match them with what a model has read."].

// Where a model alone did as well, or better

paper[modelAlone(1) -> "With up to 48 questions in a conversation, a reasoning model got 58 or more of 60 right. The hybrid got 60."].
paper[modelAlone(2) -> "On five clean documents a model got 12 of 12, for 0.28 cents against 0.72, and three times as fast."].
paper[modelAlone(3) -> "Once cached input is priced, the two cost about the same at 64 and 96 questions. Do not choose a hybrid to save money."].
paper[modelAlone(4) -> "An 8B model that quoted badly got 60 % on its own, and 45 % behind a strict quote rule."].
paper[modelAlone(5) -> "In phone triage the hybrid first trailed, 243 to 274 of 280. One fix brought it level."].

// How far the evidence goes

paper[limit(1) -> "All thirteen patterns were drawn from work with one engine."].
paper[limit(2) -> "Most tasks were synthetic and ran on one family of models. The mark of 64 questions was observed there and may not hold for you."].
paper[limit(3) -> "The comparison of model sizes mixes families and reasoning modes."].
paper[limit(4) -> "The authors did not measure patterns 4, 7, 8 and 10 to 13. Pattern 9 had only a pilot on easy cases."].
paper[limit(5) -> "The figures for 12 and 13 are from hackathon entries, and were not rerun."].
paper[limit(6) -> "The catalogue does not cover constraint solving, planning, probabilistic inference or training."].
