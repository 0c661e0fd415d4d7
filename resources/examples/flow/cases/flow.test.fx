expect true: askCardNumber[flow#rejected(1) -> true; flow#accepted -> "It ends in 4471."].
expect true: lastUseKnown[flow#state -> "true"].
expect true: confirmBlock:flow#Active AND workflow[status -> "completed"].
expect unknown: passToStaff:flow#Active.
