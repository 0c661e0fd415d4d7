// tenon receipts 1
// A fixture: these replies were written to show each outcome. No model gave them.
`draft(residents, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:04Z"; tool#model -> "fixture";
    result("rule") -> "?D:PermitHolder <- ?D:Driver[resident -> true, cars -> 1]."].
`check(residents, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:08Z";
    result("feedback") -> "slots are separated by ';'; write ';' in place of ','";
    result("status") -> "rejected"].
`draft(residents, 2)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:12Z"; tool#model -> "fixture";
    result("rule") -> "?D:PermitHolder <- ?D:Driver[resident -> true; cars -> 1]."].
`check(residents, 2)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:16Z"; result("changesConclusions") -> true;
    result("failedAfter") -> 0; result("feedback") -> "all cases pass";
    result("newViolations") -> 0; result("newlyFailing") -> 0; result("newlyPassing") -> 1;
    result("regressions") -> false; result("status") -> "checked"].
`draft(visitors, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:20Z"; tool#model -> "fixture";
    result("rule") -> "?D:PermitHolder <- ?D:Driver[marketDay -> true]."].
`check(visitors, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:24Z";
    result("feedback") -> "'marketDay' is not in the vocabulary; use resident or cars";
    result("status") -> "rejected"].
`draft(visitors, 2)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:28Z"; tool#model -> "fixture";
    result("rule") -> "?D:PermitHolder <- ?D:Driver[resident -> false; marketDay -> true]."].
`check(visitors, 2)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:32Z";
    result("feedback") -> "'marketDay' is not in the vocabulary; use resident or cars";
    result("status") -> "rejected"].
