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

expect true: workflow[status -> "interrupted"; flow#reason -> {"still bad", "no route"}].
expect true: broken[flow#malformed -> "still bad"] AND down[flow#callFailed -> "no route"].
expect true: down[flow#limit -> 3].
expect unknown: (workflow[status -> "completed"] OR ?_[flow#state -> ?_]).
