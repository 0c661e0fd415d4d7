world open.
// Each step is a flow of its own, which branches to a step named after the branch.
?S:flow#Collect[flow#ask -> "Well?"; flow#criterion -> "c"; flow#slot -> slotOf(?S);
    flow#maxAttempts -> 2; flow#ifSlot -> slotOf(?S); flow#to -> yes(?S); flow#otherwise -> no(?S)]
    <- ?S:Asked.
flowOf(?S):flow#Flow[flow#start -> ?S] <- ?S:Asked.
?End:flow#Say[flow#text -> "Bye"; flow#next -> flow#end]
    <- ?S:Asked
    AND (?S[flow#to -> ?End] OR ?S[flow#otherwise -> ?End] OR ?S[flow#ifUnknown -> ?End]).
turn(?S, ?A)[tool#status -> "succeeded"; result("answer") -> "words"] <- ?S[judged(?A) -> ?_].
judge(?S, ?A)[tool#status -> "succeeded"; result("verdict") -> ?V] <- ?S[judged(?A) -> ?V].

// Row: verdict yes
sure:Asked[judged(1) -> "yes"].
expect true: slotOf(sure)[flow#state -> "true"] AND yes(sure):flow#Active.
expect true: sure[flow#accepted -> "words"] AND say(yes(sure))[tool#requested -> true].
expect unknown: (no(sure):flow#Active OR turn(sure, 2)[tool#requested -> true]).

// Row: no or unclear, attempts left
again:Asked[judged(1) -> "unclear"].
expect true: again[flow#rejected(1) -> true] AND turn(again, 2)[tool#field("attempt") -> 2].
expect unknown: slotOf(again)[flow#state -> ?_].

// Row: attempts spent
never:Asked[judged(1) -> "unclear"; judged(2) -> "no"].
vague:Asked[judged(1) -> "no"; judged(2) -> "unclear"].
routed:Asked[judged(1) -> "no"; judged(2) -> "unclear"; flow#ifUnknown -> unsure].
expect true: slotOf(never)[flow#state -> "false"] AND no(never):flow#Active.
expect true: slotOf(vague)[flow#state -> "unknown"] AND no(vague):flow#Active.
expect true: unsure:flow#Active.
expect unknown: (no(routed):flow#Active OR turn(never, 3)[tool#requested -> true]).

// Row: no answer yet
silent:Asked.
expect unknown: (yes(silent):flow#Active OR no(silent):flow#Active).

// Row: formatError in a turn or a verdict
garbled:Asked.
turn(garbled, 1)[tool#status -> "succeeded"; result("formatError") -> "bad";
    result("received") -> "?"].
repair(garbled, 1)[tool#status -> "succeeded"; result("answer") -> "words"].
judge(garbled, 1)[tool#status -> "succeeded"; result("formatError") -> "bad";
    result("received") -> "ja"].
repairJudge(garbled, 1)[tool#status -> "succeeded"; result("verdict") -> "yes"].
expect true: repair(garbled, 1)[tool#name -> "_repairTurn"; tool#field("problem") -> "bad"].
expect true: repairJudge(garbled, 1)[tool#field("received") -> "ja"] AND yes(garbled):flow#Active.
expect unknown: turn(garbled, 2)[tool#requested -> true].

// Row: a check judges an earlier answer without asking
f:flow#Flow[flow#start -> recheck].
recheck:flow#Check[flow#about -> sure; flow#criterion -> "more"; flow#slot -> more;
    flow#next -> book].
book:flow#Action[flow#next -> flow#end].
judge(recheck, 1)[tool#status -> "succeeded"; result("verdict") -> "no"].
reserve(book)[tool#status -> "succeeded"].
expect true: judge(recheck, 1)[tool#field("answer") -> "words"] AND more[flow#state -> "false"].
expect unknown: turn(recheck, 1)[tool#requested -> true].
// Row: an action waits for its own request
g:flow#Flow[flow#start -> pay].
pay:flow#Action[flow#next -> flow#end].
notice(before(pay))[tool#status -> "succeeded"].
expect true: book[flow#runNow -> true; flow#done -> true] AND pay[flow#runNow -> true].
expect unknown: pay[flow#done -> true].
// Row: the end
expect true: workflow[status -> "completed"].
expect unknown: ?_[flow#fault -> ?_].
