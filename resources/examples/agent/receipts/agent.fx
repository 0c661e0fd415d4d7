// tenon receipts 1
// A fixture: these replies were written to show each outcome. No model gave them.
`propose(kettle, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:04Z"; tool#model -> "fixture";
    result("action") -> "refund"].
`propose(sofa, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:08Z"; tool#model -> "fixture";
    result("action") -> "refund"].
`propose(sofa, 2)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:12Z"; tool#model -> "fixture";
    result("action") -> "finish"].
`payBack(kettle, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:16Z"; result("delivered") -> true].
`propose(kettle, 2)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:20Z"; tool#model -> "fixture";
    result("action") -> "finish"].
