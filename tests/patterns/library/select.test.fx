world open.
picker[text -> "Pick."].
terms[sel#numbered -> "[1] Pay  in full."].
"1":sel#Passage[sel#source -> terms; sel#text -> "Pay  in full."].
"2":sel#Passage[sel#source -> other; sel#text -> "Never pay."].
?Q:sel#Question[sel#source -> terms; sel#text -> "Pay?"; sel#prompt -> picker]
    <- select(?Q)[tool#status -> ?_].

select(q)[tool#status -> "succeeded"; row(1, "passage") -> "1"; row(2, "passage") -> 1;
    row(3, "passage") -> "2"; row(4, "passage") -> "9"].
// Row: identifier of this source
expect true: q[sel#shows(1) -> "Pay  in full."].
expect unknown: q[sel#shows(?I) -> ?_] AND ?I > 1.
// Row: unknown identifier, or of another source
expect true: q[sel#refused(3) -> "not a passage of this source"; sel#refused(4) -> ?_].
expect unknown: (q[sel#refused(2) -> ?_] OR q[sel#noneSelected -> true]).

select(empty)[tool#status -> "succeeded"].
select(down)[tool#status -> "failed"; tool#errorKind -> "http"; error -> "500"].
// Row: no rows
expect true: empty[sel#noneSelected -> true].
// Row: failed call
expect true: down[sel#notAnswered -> "500"].
expect unknown: down[sel#noneSelected -> true].

?V:sel#Amount[sel#value -> 12.5; sel#about -> "the fee"; sel#prompt -> picker]
    <- phraseValue(?V)[tool#status -> ?_].
phraseValue(clean)[tool#status -> "succeeded"; result("before") -> "It is ";
    result("after") -> "."].
phraseValue(own)[tool#status -> "succeeded"; result("before") -> ""; result("after") -> " or 9."].
phraseValue(odd)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "no after"].
// Row: words free of digits
expect true: clean[sel#answer -> "It is 12.5."].
expect unknown: phraseValue(clean)[tool#field(?_) -> 12.5].
// Row: a digit in either part
phraseValue(early)[tool#status -> "succeeded"; result("before") -> "2 x "; result("after") -> ""].
expect true: own[sel#rejected -> "the phrasing states a number of its own"].
expect true: early[sel#rejected -> "the phrasing states a number of its own"].
expect unknown: (own[sel#answer -> ?_] OR early[sel#answer -> ?_]).
// Row: malformed reply
expect true: odd[sel#notAnswered -> "no after"; sel#malformed -> "no after"].
