world closed.
Crossing { minutesLate: Integer, storm: Boolean }.
?C:Refunded <- ?C:Crossing[minutesLate -> ?Late] AND ?Late >= 120.
