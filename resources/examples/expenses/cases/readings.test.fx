// What becomes of a model's readings. The replies are in receipts/readings.fx.

// A quote that is in the bill is accepted, and the exception applies.
quoted:Claim[category -> meal; amount -> 164.00; spentOn -> "2026-06-18"; filedOn -> "2026-06-22";
    bill -> "sources/bills/client-dinner.txt"].
expect true: quoted[billTotal -> 164.0; clientDinner -> true].
expect true: quoted[decision -> approved].

// An invented quote proves nothing, either way.
invented:Claim[category -> meal; amount -> 118.00; spentOn -> "2026-07-07"; filedOn -> "2026-07-10";
    bill -> "sources/bills/steakhouse.txt"].
expect true: invented[attention -> "quote not found in the source"].
expect unknown: invented[clientDinner -> ?_].
expect unknown: invented[decision -> ?_].

// A number must stand in its own quote.
misread:Claim[category -> meal; amount -> 58.00; spentOn -> "2026-06-12"; filedOn -> "2026-06-15";
    bill -> "sources/bills/lunch.txt"].
expect true: misread[attention -> "value not found in its quote"].
expect unknown: misread[decision -> ?_].

// A failed call refuses nobody.
unread:Claim[category -> hotel; amount -> 330.00; spentOn -> "2026-07-11"; filedOn -> "2026-07-14";
    bill -> "sources/bills/station-hotel.txt"].
expect true: unread[attention -> "the model did not answer within 120 seconds"].
expect unknown: unread[decision -> ?_].
