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

mended[says(1) -> "ja"; says(2) -> "yes"].
expect true: attempt(mended, 2)[tool#field("received") -> "word: ja";
    tool#field("problem") -> "write yes"].
expect true: attempt(mended, 2)[tool#field("input") -> ?Sent]
    AND occurrences(?Sent, "write yes") = 1.
expect true: mended[rp#done -> 2].
expect unknown: (mended[rp#done -> 1] OR attempt(mended, 3)[tool#requested -> true]).

stuck[says(1) -> "ja"; says(2) -> "ja"].
expect true: stuck[rp#stalled -> 2].
expect unknown: attempt(stuck, 3)[tool#requested -> true].

spent[says(1) -> "ja"; says(2) -> "pay"; says(3) -> "ja"].
expect true: spent[rp#failed(2) -> "a second fault\nnot that"; rp#gaveUp -> "write yes"].
expect unknown: (attempt(spent, 4)[tool#requested -> true] OR spent[rp#stalled -> ?_]).

liar[says(1) -> "lie"].
partial[says(1) -> "half"].
unjudged[says(1) -> "shrug"].
attempt(down, 1)[tool#status -> "failed"; tool#errorKind -> "http"; error -> "503"].
expect true: liar[rp#stopped -> "not grounded"] AND partial[rp#stopped -> "incomplete"].
expect true: unjudged[rp#stopped -> "not judged"].
expect true: down[rp#stopped -> "failed call"; rp#callFailed -> "503"].
expect unknown: ?J[rp#stopped -> ?_]
    AND (attempt(?J, 2)[tool#requested -> true] OR ?J[rp#done -> ?_]).

attempt(odd, 1)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "not JSON";
    tool#received -> "Sure!"].
expect true: attempt(odd, 2)[tool#field("received") -> "Sure!";
    tool#field("problem") -> "not JSON"].
