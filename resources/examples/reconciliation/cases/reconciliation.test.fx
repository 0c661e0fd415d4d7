expect true: fridayCount[hy#candidate(1, "cause") -> "float"; hy#refuted(1) -> true].
expect unknown: askFloat:flow#Active.
expect true: cardShown[flow#state -> "false"].
expect true: fridayCount[explainedBy -> cashRefund] AND workflow[status -> "completed"].
expect unknown: fridayCount[explainedBy -> cardAsCash].
