expect true: paperBill[fs#outcome -> "release"].
expect true: urgentBill[fs#outcome -> "block"; fs#decidedBy -> billReading].
expect true: inkBill[fs#outcome -> "hold"; fs#defaulted(billReading) -> "the model call failed"].
expect unknown: inkBill[fs#outcome -> "release"].
