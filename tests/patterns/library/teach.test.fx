world open.
pupil[text -> "Decide."].
?C:te#Case[te#description -> "d"; te#prompt -> pupil] <- answer(?C)[tool#status -> ?_].

good[te#label -> admit; te#gap -> {"age", "town"}].
answer(good)[tool#status -> "succeeded"; result("decision") -> "admit"; row(1, "gap") -> "age";
    row(2, "gap") -> "shoe size"].
// Row: decision equals the label
expect true: answer(good):te#Answer[te#case -> good; te#right -> true; te#named -> "age"].
// Row: a gap not named, or named but not real
expect true: answer(good)[te#missedGap -> "town"; te#extraGap -> "shoe size"].
expect unknown: (answer(good)[te#missedGap -> "age"] OR answer(good)[te#wrong -> true]).

bad[te#label -> "refuse"].
twice[te#label -> {"admit", "refuse"}].
down[te#label -> "admit"].
answer(bad)[tool#status -> "succeeded"; result("decision") -> "admit"].
answer(twice)[tool#status -> "succeeded"; result("decision") -> "admit"].
answer(blank)[tool#status -> "succeeded"; result("decision") -> "admit"].
answer(down)[tool#status -> "failed"; tool#errorKind -> "timeout"; error -> "slow"].
// Row: decision differs from the label
expect true: answer(bad)[te#wrong -> true].
expect unknown: answer(bad)[te#right -> true].
// Row: no label, two labels, failed call
expect true: blank[te#ungraded -> ?_] AND twice[te#ungraded -> ?_].
expect true: down[te#ungraded -> "the model gave no answer"; te#callFailed -> "slow"].
expect true: te#totals[te#rightCount -> 1; te#wrongCount -> 1; te#ungradedCount -> 3].
