world open.
picker[text -> "Pick."].
terms[sel#numbered -> "[1] Pay  in full."].
"1":sel#Passage[sel#source -> terms; sel#text -> "Pay  in full."].
"2":sel#Passage[sel#source -> other; sel#text -> "Never pay."].
?Q:sel#Question[sel#source -> terms; sel#text -> "Pay?"; sel#prompt -> picker]
    <- select(?Q)[tool#status -> ?_].

select(q)[tool#status -> "succeeded"; row(1, "passage") -> "1"; row(2, "passage") -> 1;
    row(3, "passage") -> "2"; row(4, "passage") -> "9"].
expect true: q[sel#shows(1) -> "Pay  in full."].
expect unknown: q[sel#shows(?I) -> ?_] AND ?I > 1.
expect true: q[sel#refused(3) -> "not a passage of this source"; sel#refused(4) -> ?_].
expect unknown: (q[sel#refused(2) -> ?_] OR q[sel#noneSelected -> true]).

select(empty)[tool#status -> "succeeded"].
select(down)[tool#status -> "failed"; tool#errorKind -> "http"; error -> "500"].
expect true: empty[sel#noneSelected -> true] AND down[sel#notAnswered -> "500"].

?V:sel#Amount[sel#value -> 12.5; sel#about -> "the fee"; sel#prompt -> picker]
    <- phraseValue(?V)[tool#status -> ?_].
phraseValue(clean)[tool#status -> "succeeded"; result("before") -> "It is ";
    result("after") -> "."].
phraseValue(own)[tool#status -> "succeeded"; result("before") -> ""; result("after") -> " or 9."].
phraseValue(odd)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "no after"].
expect true: clean[sel#answer -> "It is 12.5."].
expect unknown: phraseValue(clean)[tool#field(?_) -> 12.5].
expect true: own[sel#rejected -> "the phrasing states a number of its own"].
expect true: odd[sel#notAnswered -> "no after"; sel#malformed -> "no after"].
expect unknown: own[sel#answer -> ?_].
