world open.
helper[text -> "Help."].
"course"[tr#allows -> {"law", "art"}].
"term"[tr#allows -> {"spring", "autumn"}].
tr#phrasing[tr#prompt -> helper; tr#word -> {"admitted", "not admitted"}].
?Q:tr#Question[tr#text -> "May I?"; tr#prompt -> helper] <- translate(?Q)[tool#status -> ?_].
?Q[tr#decision -> "admitted"] <- ?Q[tr#valid("course") -> "law"].

translate(good)[tool#status -> "succeeded"; result("course") -> "law"; result("term") -> "spring"].
phrase(good)[tool#status -> "succeeded"; result("text") -> "ADMITTED!";
    result("saysDecision") -> true].
// Row: value in its list
expect true: good[tr#valid("course") -> "law"; tr#runs -> true].
// Row: text has the decision word, in any case
expect true: good[tr#reply -> "ADMITTED!"].
expect true: phrase(good)[tool#field("mustSay") -> "admitted"].

translate(outside)[tool#status -> "succeeded"; result("course") -> "magic"].
// Row: value outside its list
expect true: outside[tr#refused -> "course"; tr#hasBad -> true].
expect unknown: outside[tr#valid("course") -> ?_].
// Row: declared field absent
expect true: outside[tr#missing -> "term"].
expect unknown: outside[tr#valid("term") -> ?_].
// Row: no decision
expect unknown: phrase(outside)[tool#requested -> true].

translate(?Q)[tool#status -> "succeeded"; result("course") -> "law"] <- ?Q:Decided.
silent:Decided.
negated:Decided.
contrary:Decided.
phrase(silent)[tool#status -> "succeeded"; result("text") -> "Hi"; result("saysDecision") -> false].
phrase(negated)[tool#status -> "succeeded"; result("text") -> "Not admitted.";
    result("saysDecision") -> true].
phrase(contrary)[tool#status -> "succeeded"; result("text") -> "Never admitted.";
    result("decision") -> "refused"; result("saysDecision") -> true].
// Row: text has not the decision word
expect true: silent[tr#replyRefused -> "the reply does not state the decision"].
expect unknown: silent[tr#reply -> ?_].
// Row: decision admitted, text not admitted
expect true: negated[tr#replyRefused -> ?_] AND contrary[tr#replyRefused -> ?_].
expect unknown: ?Q:Decided[tr#reply -> ?_].

// Row: failed call, malformed reply
translate(down)[tool#status -> "failed"; tool#errorKind -> "http"; error -> "503"].
odd:Decided.
phrase(odd)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "no text"].
expect true: down[tr#callFailed -> "503"] AND odd[tr#malformed -> "no text"].
expect unknown: (down[tr#missing -> ?_] OR odd[tr#callFailed -> ?_]).
