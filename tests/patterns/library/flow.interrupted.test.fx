world open.
f:flow#Flow[flow#start -> broken].
g:flow#Flow[flow#start -> down].
h:flow#Flow[flow#start -> flow#end].
?S:flow#Collect[flow#ask -> "Well?"; flow#criterion -> "c"; flow#slot -> ?S; flow#next -> flow#end]
    <- turn(?S, 1)[tool#status -> ?_].
turn(broken, 1)[tool#status -> "succeeded"; result("formatError") -> "bad";
    result("received") -> "?"].
repair(broken, 1)[tool#status -> "succeeded"; result("formatError") -> "still bad"].
turn(down, 1)[tool#status -> "succeeded"; result("answer") -> "words"].
judge(down, 1)[tool#status -> "failed"; error -> "no route"].

// Row: second broken reply, or failed call
expect true: workflow[status -> "interrupted"; flow#reason -> {"still bad", "no route"}].
expect true: broken[flow#malformed -> "still bad"] AND down[flow#callFailed -> "no route"].
expect true: down[flow#limit -> 3].
expect unknown: (workflow[status -> "completed"] OR ?_[flow#state -> ?_]).

// Row: the malformed reply to an action is no failed call
i:flow#Flow[flow#start -> act].
act:flow#Action[flow#next -> flow#end].
book(act)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "no seat"].
expect true: act[flow#malformed -> "no seat"] AND workflow[flow#reason -> "no seat"].
expect unknown: (act[flow#callFailed -> ?_] OR act[flow#done -> true]).
