expect true: answer(angler)[te#right -> true].
expect true: answer(youngAngler)[te#wrong -> true].
expect true: answer(vagueAngler)[te#right -> true; te#missedGap -> "age"; te#extraGap -> "lake"].
expect true: te#totals[te#rightCount -> 2; te#wrongCount -> 1].
