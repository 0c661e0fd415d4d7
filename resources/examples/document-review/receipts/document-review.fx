// tenon receipts 1
// A fixture: these replies were written to show each outcome. No model gave them.
`sense(alderContract)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:04Z"; tool#model -> "fixture";
    tool#groundChecksum -> "d2aef985fee5615b";
    row(1, "quote") -> "due within 10 days"; row(1, "quoteFound") -> true;
    row(1, "quoteFoundLoosely") -> true; row(1, "slot") -> "paymentDays"; row(1, "value") -> 10;
    row(1, "valueQuoted") -> true].
`sense(birchContract)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:08Z"; tool#model -> "fixture";
    tool#groundChecksum -> "445d53fd1b4ccf9c";
    row(1, "quote") -> "due within 20 days"; row(1, "quoteFound") -> true;
    row(1, "quoteFoundLoosely") -> true; row(1, "slot") -> "paymentDays"; row(1, "value") -> 20;
    row(1, "valueQuoted") -> true].
`sense(cedarContract)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:12Z"; tool#model -> "fixture";
    tool#groundChecksum -> "aa065aaa8bcf39d6";
    row(1, "quote") -> "due within 30 days"; row(1, "quoteFound") -> false;
    row(1, "quoteFoundLoosely") -> false; row(1, "slot") -> "paymentDays"; row(1, "value") -> 30;
    row(1, "valueQuoted") -> true].
`translate(aboutAlder)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:16Z"; tool#model -> "fixture";
    result("supplier") -> "alder"].
`translate(aboutCedar)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:20Z"; tool#model -> "fixture";
    result("supplier") -> "cedar"].
`attempt(alderContract, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:24Z"; tool#model -> "fixture";
    result("type") -> "timber"].
`attempt(alderContract, 2)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:28Z"; tool#model -> "fixture";
    result("type") -> "goods"].
`attempt(birchContract, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:32Z"; tool#model -> "fixture";
    result("type") -> "services"].
`attempt(cedarContract, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:36Z"; tool#model -> "fixture";
    result("type") -> "goods"].
`phrase(aboutAlder)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:40Z"; tool#model -> "fixture";
    result("decision") -> "not acceptable"; result("saysDecision") -> true;
    result("text") -> "Alder's term of payment is not acceptable."].
