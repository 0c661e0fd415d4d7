world open.
pupil[text -> "Decide."].
?C:te#Case[te#description -> "d"; te#prompt -> pupil] <- answer(?C)[tool#status -> ?_].

good[te#label -> admit; te#gap -> {"age", "town"}].
answer(good)[tool#status -> "succeeded"; result("decision") -> "admit"; row(1, "gap") -> "age";
    row(2, "gap") -> "shoe size"].
expect true: answer(good):te#Answer[te#case -> good; te#right -> true; te#named -> "age"].
expect true: answer(good)[te#missedGap -> "town"; te#extraGap -> "shoe size"].
expect unknown: (answer(good)[te#missedGap -> "age"] OR answer(good)[te#wrong -> true]).

bad[te#label -> "refuse"].
twice[te#label -> {"admit", "refuse"}].
down[te#label -> "admit"].
answer(bad)[tool#status -> "succeeded"; result("decision") -> "admit"].
answer(twice)[tool#status -> "succeeded"; result("decision") -> "admit"].
answer(blank)[tool#status -> "succeeded"; result("decision") -> "admit"].
answer(down)[tool#status -> "failed"; tool#errorKind -> "timeout"; error -> "slow"].
expect true: answer(bad)[te#wrong -> true] AND down[te#callFailed -> "slow"].
expect true: te#totals[te#rightCount -> 1; te#wrongCount -> 1; te#ungradedCount -> 3].
