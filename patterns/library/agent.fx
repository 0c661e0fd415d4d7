// Model Proposes, Rules Dispose: a model proposes one action a step. Only an action that the task
// grants is allowed, and the task is completed only on evidence.
//
// You state
//     t:ag#Task[ag#goal -> "..."; ag#actions -> "what each action does"; ag#maxSteps -> 5;
//         ag#prompt -> planner; ag#grants -> {"look_up", "finish"}].
// and rules that perform an allowed action, give the task its ag#outcome(N), and derive
// ag#evidence -> true once the goal is shown to be reached.
//
// You get, for step N
//     propose(t, N):ag#Proposal   with ag#task, ag#step, ag#action, and either ag#allowed -> true
//                                 or ag#refused -> the reason
// and on the task
//     ag#next(N)    the outcome that the model is told before it proposes step N
//     ag#verdict    "completed", "finished without evidence", "stopped at the step bound"
//                   or "interrupted"
//     ag#callFailed, ag#malformed   the error
//
// The rules guard only against what their authors foresaw.

// Propose

external propose(?Task, ?N) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("goal") -> ?Goal;
    tool#field("actions") -> ?Actions;
    tool#field("outcome") -> ?Outcome;
    tool#field("step") -> ?N;
    tool#needs -> "action";
    tool#order -> 50;
    tool#beforeEnd -> true]
    <- ?Task[ag#next(?N) -> ?Outcome; ag#goal -> ?Goal; ag#actions -> ?Actions]
    AND ?Task[ag#prompt -> ?Prompt] AND ?Prompt[text -> ?Instructions].

propose(?Task, ?N):ag#Proposal[ag#task -> ?Task; ag#step -> ?N; ag#action -> ?Action]
    <- ?Task:ag#Task AND propose(?Task, ?N)[result("action") -> ?Action].

// Admit

closed method ag#mayDo/1.

?Task[ag#mayDo(?Action) -> true] <- ?Task[ag#grants -> ?Name] AND ?Action := text(?Name).

// A step counts only if the rules asked for it, whatever receipts there are.
?Proposal[ag#allowed -> true]
    <- ?Proposal[ag#task -> ?Task; ag#step -> ?N; ag#action -> ?Action]
    AND ?Task[ag#next(?N) -> ?_; ag#mayDo(?Action) -> true].

?Proposal[ag#refused -> "action not granted for this task"]
    <- ?Proposal[ag#task -> ?Task; ag#action -> ?Action] AND NOT ?Task[ag#mayDo(?Action) -> true].

// Report back

closed slot ag#hasLimit.

?Task[ag#limit -> ?Most; ag#hasLimit -> true] <- ?Task[ag#maxSteps -> ?Most].

?Task[ag#limit -> 8] <- ?Task:ag#Task AND NOT ?Task[ag#hasLimit -> true].

?Task[ag#next(1) -> "none"] <- ?Task:ag#Task.

?Task[ag#next(?Next) -> ?Outcome]
    <- ?Proposal[ag#task -> ?Task; ag#step -> ?N]
    AND ?Task[ag#next(?N) -> ?_; ag#limit -> ?Most] AND ?N < ?Most
    AND (?Proposal[ag#refused -> ?Outcome]
        OR (?Proposal[ag#allowed -> true; ag#action -> ?Action] AND ?Action != "finish"
            AND ?Task[ag#outcome(?N) -> ?Outcome]))
    AND ?Next := ?N + 1.

// End

closed slot ag#evidence.

?Task[ag#finished -> true] <- ?_[ag#task -> ?Task; ag#action -> "finish"; ag#allowed -> true].

?Task[ag#verdict -> "completed"] <- ?Task[ag#finished -> true; ag#evidence -> true].

?Task[ag#verdict -> "finished without evidence"]
    <- ?Task[ag#finished -> true] AND NOT ?Task[ag#evidence -> true].

?Task[ag#verdict -> "stopped at the step bound"]
    <- ?Proposal[ag#task -> ?Task; ag#step -> ?N; ag#action -> ?Action]
    AND ?Task[ag#next(?N) -> ?_; ag#limit -> ?Most] AND ?N >= ?Most
    AND (?Action != "finish" OR ?Proposal[ag#refused -> ?_]).

?Task[ag#verdict -> "interrupted"]
    <- ?Task:ag#Task
    AND (propose(?Task, ?_)[tool#status -> "failed"] OR ?Task[ag#gotNoAction -> true]).

// Calls that gave nothing

closed method ag#badReply/1.

?Task[ag#badReply(?N) -> true]
    <- ?Task:ag#Task AND propose(?Task, ?N)[tool#errorKind -> "malformed"].

?Task[ag#malformed -> ?Error]
    <- ?Task[ag#badReply(?N) -> true] AND propose(?Task, ?N)[error -> ?Error].

closed method ag#hasAction/1.

?Task[ag#hasAction(?N) -> true] <- propose(?Task, ?N)[result("action") -> ?_].

?Task[ag#malformed -> "the reply has no single value for action"; ag#gotNoAction -> true]
    <- ?Task:ag#Task AND propose(?Task, ?N)[tool#status -> "succeeded"]
    AND NOT ?Task[ag#hasAction(?N) -> true].

?Task[ag#callFailed -> ?Error]
    <- ?Task:ag#Task AND propose(?Task, ?N)[tool#status -> "failed"; error -> ?Error]
    AND NOT ?Task[ag#badReply(?N) -> true].
