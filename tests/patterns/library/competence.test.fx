world open.
closed slot ruled.
assessor[text -> "Assess."].
?C:cp#Case[cp#file -> "file"; cp#prompt -> assessor] <- ?C:Seen.

// Row: decided, either way
?C:Plain[cp#decided -> true]
    <- ?C[ruled -> ?Way] AND ?Ways := count{?W | ?C[ruled -> ?W]} AND ?Ways = 1.
paid:Seen[ruled -> pay].
declined:Seen[ruled -> decline].
expect true: paid:Plain AND declined:Plain.
expect unknown: ?C:Plain AND (?C[cp#handOn -> true] OR assess(?C)[tool#requested -> true]).

// Row: undecided or in conflict
fresh:Seen.
torn:Seen[ruled -> {pay, decline}].
expect true: torn[cp#handOn -> true] AND assess(torn)[tool#requested -> true].
expect true: fresh[cp#handOn -> true] AND assess(fresh)[tool#field("file") -> "file"].

// Row: any verdict, any confidence
noted:Seen.
assess(noted)[tool#status -> "succeeded"; result("verdict") -> "pay";
    result("reason") -> "seems fair";
    result("confidence") -> 1.0].
expect true: noted[cp#handOn -> true; cp#assessment -> "pay"; cp#note -> "seems fair"].

// Row: failed call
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
// Row: a person states a ruling
expect true: a[cp#settled -> true].
expect unknown: a[cp#handOn -> true].
// Row: three cases share topic and ruling
expect true: a[cp#recurring -> true].
expect unknown: d[cp#recurring -> true].
