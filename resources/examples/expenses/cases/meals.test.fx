// The dated cap and the exception. These cases state what a bill says, so they need no model.

lastOfJune:Claim[category -> meal; amount -> 65.00; spentOn -> "2026-06-30";
    filedOn -> "2026-07-02"; bill -> "b1"; billTotal -> 65.00; clientDinner -> false].
expect true: lastOfJune[decision -> refused; reason -> "above the limit"].
expect unknown: lastOfJune[decision -> approved].

firstOfJuly:Claim[category -> meal; amount -> 65.00; spentOn -> "2026-07-01";
    filedOn -> "2026-07-02"; bill -> "b2"; billTotal -> 65.00; clientDinner -> false].
expect true: firstOfJuly[decision -> approved].
expect unknown: firstOfJuly[decision -> refused].

withClient:Claim[category -> meal; amount -> 200.00; spentOn -> "2026-07-01";
    filedOn -> "2026-07-02"; bill -> "b3"; billTotal -> 200.00; clientDinner -> true].
expect true: withClient[decision -> approved].

nobodyKnows:Claim[category -> meal; amount -> 90.00; spentOn -> "2026-07-01";
    filedOn -> "2026-07-02"; bill -> "b4"; billTotal -> 90.00].
expect unknown: nobodyKnows[decision -> ?_].
