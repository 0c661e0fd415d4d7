world open.
assessor[text -> "Assess."].
?C:cp#Case[cp#file -> "file"; cp#prompt -> assessor] <- ?C:Seen.

clear:Seen[cp#decided -> true].
expect unknown: (clear[cp#handOn -> true] OR assess(clear)[tool#requested -> true]).

fresh:Seen.
expect true: fresh[cp#handOn -> true] AND assess(fresh)[tool#field("file") -> "file"].

noted:Seen.
assess(noted)[tool#status -> "succeeded"; result("verdict") -> "pay";
    result("reason") -> "seems fair";
    result("confidence") -> 1.0].
expect true: noted[cp#handOn -> true; cp#assessment -> "pay"; cp#note -> "seems fair"].

down:Seen.
odd:Seen.
assess(down)[tool#status -> "failed"; tool#errorKind -> "timeout"; error -> "slow"].
assess(odd)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "no verdict"].
expect true: down[cp#handOn -> true; cp#note -> "no assessment: the model call failed"].
expect true: odd[cp#handOn -> true; cp#malformed -> "no verdict"].

a:Seen[cp#topic -> bikes; cp#ruling -> pay].
b:Seen[cp#topic -> bikes; cp#ruling -> pay].
c:Seen[cp#topic -> bikes; cp#ruling -> pay].
d:Seen[cp#topic -> bikes; cp#ruling -> refuse].
expect true: a[cp#settled -> true; cp#recurring -> true].
expect unknown: (a[cp#handOn -> true] OR d[cp#recurring -> true]).
