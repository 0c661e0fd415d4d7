// tenon receipts 1
// A fixture: these replies were written to show each outcome. No model gave them.
`attempt(printerTicket, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:04Z"; tool#model -> "fixture";
    result("desk") -> "printers"].
`attempt(printerTicket, 2)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:08Z"; tool#model -> "fixture";
    result("desk") -> "hardware"].
`attempt(wageTicket, 1)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:12Z"; tool#model -> "fixture";
    result("desk") -> "payroll"].
`attempt(wageTicket, 2)`[tool#status -> "succeeded"; tool#completed -> true;
    tool#time -> "2026-09-14T10:00:16Z"; tool#model -> "fixture";
    result("desk") -> "personnel"].
