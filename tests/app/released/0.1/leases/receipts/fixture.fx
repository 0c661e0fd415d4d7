// tenon receipts 1
`sense(millLane)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-12-25T10:15:56Z"; tool#model -> "fixture"; tool#mode -> "live";
    tool#answer -> "ed47f39dfbf59d9802d126918d7630256c4117b1d85e4049981f4dbab1dcee46";
    row(1, "quote") -> "with 2 months of notice"; row(1, "quoteFound") -> true;
    row(1, "quoteFoundLoosely") -> true; row(1, "slot") -> "noticeMonths"; row(1, "value") -> 2;
    row(1, "valueQuoted") -> true].
`sense(quayside)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-12-25T10:15:56Z"; tool#model -> "fixture"; tool#mode -> "live";
    tool#answer -> "f5b1cbfaa2050987ba34ffb869917ddf946f7478c8e034740ac923673288aaca";
    row(1, "quote") -> "with 2 months of notice"; row(1, "quoteFound") -> false;
    row(1, "quoteFoundLoosely") -> false; row(1, "slot") -> "noticeMonths"; row(1, "value") -> 2;
    row(1, "valueQuoted") -> true].
