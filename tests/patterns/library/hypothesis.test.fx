world open.
suggester[text -> "Suggest."].
?O:hy#Observation[hy#text -> "10 short"; hy#prompt -> suggester; hy#label -> "cause";
    hy#tests -> "sum"]
    <- propose(?O)[tool#status -> ?_].
?O[hy#refuted(?I) -> true] <- ?O[hy#candidate(?I, "sum") -> ?Sum] AND ?Sum != 10.

propose(o)[tool#status -> "succeeded"; row(1, "cause") -> "fee"; row(1, "sum") -> 10;
    row(2, "cause") -> "theft"; row(2, "sum") -> 7; row(3, "sum") -> 10; row(4, "cause") -> "typo"].
// Row: row has the label, not refuted
expect true: o[hy#survives(1) -> true; hy#askAbout(1) -> "fee"].
// Row: refuted, or no label
expect true: o[hy#candidate(2, "cause") -> "theft"; hy#candidate(3, "sum") -> 10].
expect unknown: (o[hy#survives(2) -> true] OR o[hy#survives(3) -> true]
    OR o[hy#noSurvivor -> true]).
// Row: row lacks the key a test reads
expect true: o[hy#survives(4) -> true; hy#untested(4) -> "sum"].

propose(none)[tool#status -> "succeeded"].
propose(wrong)[tool#status -> "succeeded"; row(1, "cause") -> "fee"; row(1, "sum") -> 1].
propose(down)[tool#status -> "failed"; tool#errorKind -> "http"; error -> "500"].
// Row: no rows, or all refuted
expect true: none[hy#noSurvivor -> true] AND wrong[hy#noSurvivor -> true].
// Row: failed call
expect true: down[hy#callFailed -> "500"].
expect unknown: down[hy#noSurvivor -> true].

// Row: the full form tries each candidate in a fork
full[hy#goal -> "till:Short"].
?O[hy#assumes(?I) -> fact(till, suffered, ?Cause); hy#confirmedBy(?I) -> "till:Checked"]
    <- ?O[hy#goal -> ?_; hy#candidate(?I, "cause") -> ?Cause].
propose(full)[tool#status -> "succeeded"; row(1, "cause") -> "a"; row(2, "cause") -> "b";
    row(3, "cause") -> "c"; row(4, "cause") -> "d"].
assume(full, 1)[tool#status -> "succeeded"; result("status") -> "true"; result("violations") -> 0].
assume(full, 2)[tool#status -> "succeeded"; result("status") -> "unknown";
    result("violations") -> 0].
assume(full, 3)[tool#status -> "succeeded"; result("status") -> "true"; result("violations") -> 1].
assume(full, 4)[tool#status -> "failed"; error -> "bad goal"].
decide(full, 1)[tool#status -> "succeeded"; row(1, "option") -> 1;
    row(1, "need") -> "till:Counted"].
expect true: assume(full, 1)[tool#field("slot") -> suffered; tool#field("value") -> "a"].
expect true: full[hy#survives(1) -> true; hy#question(1) -> "till:Counted"].
expect true: full[hy#ruledOut(2) -> ?_; hy#ruledOut(3) -> "it breaks a constraint"].
expect unknown: full[hy#survives(?I) -> true] AND ?I > 1.
expect true: full[hy#callFailed -> "bad goal"].

// Row: a denied fact passes over each option that holds it
doubted:hy#Observation[hy#label -> "cause"; hy#denied -> "till:Counted"].
propose(doubted)[tool#status -> "succeeded"; row(1, "cause") -> "a"; row(2, "cause") -> "b"].
decide(doubted, 1)[tool#status -> "succeeded";
    row(1, "option") -> 1; row(1, "need") -> "till:Counted";
    row(2, "option") -> 1; row(2, "need") -> "till:Locked";
    row(3, "option") -> 2; row(3, "need") -> "till:Filmed";
    row(4, "option") -> 3; row(4, "need") -> "till:Watched"].
decide(doubted, 2)[tool#status -> "succeeded";
    row(1, "option") -> 1; row(1, "need") -> "till:Counted"].
expect true: doubted[hy#question(1) -> "till:Filmed"; hy#unconfirmed(2) -> true].
expect unknown: doubted[hy#question(?_) -> ?Need] AND ?Need != "till:Filmed".
expect unknown: doubted[hy#unconfirmed(1) -> true].
