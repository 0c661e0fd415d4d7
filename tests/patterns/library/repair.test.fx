world open.
asker[text -> "Ask."].
mender[text -> "Mend."].
?J:rp#Job[rp#input -> "in"; rp#prompt -> asker; rp#repairPrompt -> mender]
    <- attempt(?J, 1)[tool#status -> ?_].
attempt(?J, ?N)[tool#status -> "succeeded"; result("word") -> ?Word] <- ?J[says(?N) -> ?Word].
?J[rp#ok(?N) -> true] <- ?J[rp#reply(?N, "word") -> ?Word] AND ?Word != "shrug".
?J[rp#problem(?N) -> "write yes"; rp#kind(?N) -> "wrong format"]
    <- ?J[rp#reply(?N, "word") -> "ja"].
?J[rp#problem(?N) -> {"not that", "a second fault"}; rp#kind(?N) -> "not allowed"]
    <- ?J[rp#reply(?N, "word") -> "pay"].
?J[rp#problem(?N) -> "no such quote"; rp#kind(?N) -> "not grounded"]
    <- ?J[rp#reply(?N, "word") -> "lie"].
?J[rp#problem(?N) -> "no date"; rp#kind(?N) -> "incomplete"] <- ?J[rp#reply(?N, "word") -> "half"].

// Row: wrong format
mended[says(1) -> "ja"; says(2) -> "yes"].
expect true: attempt(mended, 2)[tool#field("received") -> "word: ja";
    tool#field("problem") -> "write yes"].
expect true: attempt(mended, 2)[tool#field("input") -> ?Sent]
    AND occurrences(?Sent, "write yes") = 1.
expect true: mended[rp#done -> 2].
expect unknown: (mended[rp#done -> 1] OR attempt(mended, 3)[tool#requested -> true]).

// Row: wrong format stops on repetition
stuck[says(1) -> "ja"; says(2) -> "ja"].
expect true: stuck[rp#stalled -> 2].
expect unknown: attempt(stuck, 3)[tool#requested -> true].

// Row: wrong format stops at the bound
spent[says(1) -> "ja"; says(2) -> "pay"; says(3) -> "ja"].
expect true: spent[rp#failed(2) -> "a second fault\nnot that"; rp#gaveUp -> "write yes"].
expect unknown: (attempt(spent, 4)[tool#requested -> true] OR spent[rp#stalled -> ?_]).

// Row: not allowed
refused[says(1) -> "pay"].
expect true: attempt(refused, 2)[tool#field("problem") -> "a second fault\nnot that"].
expect unknown: (refused[rp#done -> ?_] OR refused[rp#stopped -> ?_]).

// Row: not grounded
liar[says(1) -> "lie"].
expect true: liar[rp#stopped -> "not grounded"; rp#failed(1) -> "no such quote"].
expect unknown: (attempt(liar, 2)[tool#requested -> true] OR liar[rp#done -> ?_]).

// Row: incomplete
partial[says(1) -> "half"].
expect true: partial[rp#stopped -> "incomplete"; rp#failed(1) -> "no date"].
expect unknown: (attempt(partial, 2)[tool#requested -> true] OR partial[rp#done -> ?_]).

// Row: failed call
attempt(down, 1)[tool#status -> "failed"; tool#errorKind -> "http"; error -> "503"].
expect true: down[rp#stopped -> "failed call"; rp#callFailed -> "503"].
expect unknown: (attempt(down, 2)[tool#requested -> true] OR down[rp#gaveUp -> ?_]).

// Row: plausible but wrong passes as any other reply does
mistaken[says(1) -> "no"].
expect true: mistaken[rp#done -> 1].
expect unknown: mistaken[rp#failed(?_) -> ?_].

// Row: nothing is corrected silently
expect true: mended[rp#reply(1, "word") -> "ja"].
expect unknown: mended[rp#reply(1, "word") -> "yes"].

// Row: a problem outranks ok
expect true: mended[rp#ok(1) -> true; rp#failed(1) -> "write yes"].

// Row: no rule judges the reply
unjudged[says(1) -> "shrug"].
expect true: unjudged[rp#stopped -> "not judged"].
expect unknown: (attempt(unjudged, 2)[tool#requested -> true] OR unjudged[rp#done -> ?_]).

// Row: reply malformed
attempt(odd, 1)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "not JSON";
    tool#received -> "Sure!"].
expect true: attempt(odd, 2)[tool#field("received") -> "Sure!";
    tool#field("problem") -> "not JSON"].
