// The expense policy as rules. Each @source comment quotes the clause that a rule comes from.
//
// The world is open: what nobody has stated is unknown, not false. So a claim whose bill could
// not be read is neither approved nor refused. It waits.
world open.

Claim { category: Category, amount: Float, spentOn: Date, filedOn: Date, clientDinner: Boolean }.

declare functional category.
closed class Category.
meal:Category.
hotel:Category.
travel:Category.

// The decision

// @source sources/policy.md "A claim is approved when it is filed in time, is backed by evidence"
?Claim[decision -> approved]
    <- ?Claim:Claim[inTime -> true; backed -> true; withinLimit -> true].

// @source sources/policy.md "A claim that breaks any clause of this policy is refused"
?Claim[decision -> refused] <- ?Claim:Claim[reason -> ?_].

// The deadline

?Claim[daysToFile -> ?Days]
    <- ?Claim:Claim[spentOn -> ?Spent; filedOn -> ?Filed] AND ?Days := days(?Spent, ?Filed).

// @source sources/policy.md "A claim must be filed within 60 days of the expense."
?Claim[inTime -> true] <- ?Claim[daysToFile -> ?Days] AND ?Days <= 60.

// @source sources/policy.md "A claim must be filed within 60 days of the expense."
?Claim[reason -> "filed too late"] <- ?Claim[daysToFile -> ?Days] AND ?Days > 60.

// The evidence

// The claim form says whether a bill is attached, so here silence does mean no.
closed class ClaimWithBill.
?Claim:ClaimWithBill <- ?Claim:Claim[bill -> ?_].

// @source sources/policy.md "Up to 25 francs, no bill is needed."
?Claim[backed -> true]
    <- ?Claim:Claim[amount -> ?Amount] AND ?Amount <= 25 AND NOT ?Claim:ClaimWithBill.

// @source sources/policy.md "Any larger claim must come with a bill."
?Claim[reason -> "no bill"]
    <- ?Claim:Claim[amount -> ?Amount] AND ?Amount > 25 AND NOT ?Claim:ClaimWithBill.

// @source sources/policy.md "Nobody may claim more than the total of the bill."
?Claim[backed -> true]
    <- ?Claim:ClaimWithBill[amount -> ?Amount; billTotal -> ?Total] AND ?Amount <= ?Total.

// @source sources/policy.md "Nobody may claim more than the total of the bill."
?Claim[reason -> "more than the bill"]
    <- ?Claim:ClaimWithBill[amount -> ?Amount; billTotal -> ?Total] AND ?Amount > ?Total.

// Meals: a dated value. The day of the meal picks the cap, so June's claims keep the old one.

// @source sources/policy.md "A meal may cost up to 60 francs."
?Claim[mealCap -> 60] <- ?Claim:Claim[category -> meal; spentOn -> ?Day] AND ?Day < "2026-07-01".

// @source sources/policy.md "For meals taken from 1 July 2026 on, the limit is 70 francs."
?Claim[mealCap -> 70] <- ?Claim:Claim[category -> meal; spentOn -> ?Day] AND ?Day >= "2026-07-01".

?Claim[withinLimit -> true] <- ?Claim[amount -> ?Amount; mealCap -> ?Cap] AND ?Amount <= ?Cap.

// Meals: an exception. It takes evidence either way. With NOT in place of `clientDinner -> false`,
// a failed call would refuse the claim.

// @source sources/policy.md "A meal above the limit is refused unless it was a dinner with a client."
?Claim[limit -> ?Cap] <- ?Claim[mealCap -> ?Cap; clientDinner -> false].

// @source sources/policy.md "A client dinner may cost up to 200 francs."
?Claim[limit -> 200] <- ?Claim:Claim[category -> meal; clientDinner -> true].

// Hotels and travel

// @source sources/policy.md "A hotel may cost up to 180 francs a night."
?Claim[limit -> ?Limit]
    <- ?Claim:Claim[category -> hotel; nights -> ?Nights] AND ?Limit := 180 * ?Nights.

// @source sources/policy.md "Tickets and taxis are paid up to 400 francs a journey."
?Claim[limit -> 400] <- ?Claim:Claim[category -> travel].

// @source sources/policy.md "stays within the limit for its kind"
?Claim[withinLimit -> true] <- ?Claim[amount -> ?Amount; limit -> ?Limit] AND ?Amount <= ?Limit.

// @source sources/policy.md "stays within the limit for its kind"
?Claim[reason -> "above the limit"]
    <- ?Claim[amount -> ?Amount; limit -> ?Limit] AND ?Amount > ?Limit.

// @aside sources/policy.md "Approved claims are paid with the next salary." Payroll does this.

?- ?Claim:Claim[decision -> ?Decision].
?- ?Claim:Claim[reason -> ?Reason].
