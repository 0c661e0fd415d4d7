residents:ParkingClause[clauseText -> "A resident with one car gets a permit."].
visitors:ParkingClause[clauseText -> "A visitor gets a permit on market days."].
