// tenon receipts 1
// A fixture: these receipts were written to show each outcome. No model gave them.

`sense("sources/bills/client-dinner.txt")`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-07-20T09:30:02Z"; tool#model -> "fixture";
    tool#groundChecksum -> "1f8b7a217e97f2ed";
    row(1, "slot") -> "total"; row(1, "value") -> 164.0;
    row(1, "quote") -> "Total CHF 164.00";
    row(1, "quoteFound") -> true; row(1, "quoteFoundLoosely") -> true; row(1, "valueQuoted") -> true;
    row(2, "slot") -> "clientDinner"; row(2, "value") -> true;
    row(2, "quote") -> "Dinner with two buyers from our client Specimen Ltd.";
    row(2, "quoteFound") -> true; row(2, "quoteFoundLoosely") -> true; row(2, "valueQuoted") -> false].

// The quote is real, but the value is not in it.
`sense("sources/bills/lunch.txt")`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-07-20T09:30:13Z"; tool#model -> "fixture";
    tool#groundChecksum -> "2a845b7f4e807118";
    row(1, "slot") -> "total"; row(1, "value") -> 84.5;
    row(1, "quote") -> "Total CHF 48.50";
    row(1, "quoteFound") -> true; row(1, "quoteFoundLoosely") -> true; row(1, "valueQuoted") -> false].

// A failed call, which says nothing about the bill.
`sense("sources/bills/station-hotel.txt")`[tool#status -> "failed"; tool#completed -> true;
    tool#time -> "2026-07-20T09:32:13Z"; tool#errorKind -> "timeout";
    error -> "the model did not answer within 120 seconds"].

// The second quote is invented: the bill names no client.
`sense("sources/bills/steakhouse.txt")`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-07-20T09:32:16Z"; tool#model -> "fixture";
    tool#groundChecksum -> "78c78187c86d5c60";
    row(1, "slot") -> "total"; row(1, "value") -> 118.0;
    row(1, "quote") -> "Total CHF 118.00";
    row(1, "quoteFound") -> true; row(1, "quoteFoundLoosely") -> true; row(1, "valueQuoted") -> true;
    row(2, "slot") -> "clientDinner"; row(2, "value") -> true;
    row(2, "quote") -> "Business dinner with a client";
    row(2, "quoteFound") -> false; row(2, "quoteFoundLoosely") -> false; row(2, "valueQuoted") -> false].
