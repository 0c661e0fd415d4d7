world open.

gardenAdviser[text -> "Suggest causes of the observation. Reply with JSON whose rows each have a cause: drought, frost or shade."].
garden[possibleCause -> {"drought", "frost", "shade"}].

?Seen:hy#Observation[hy#text -> ?Text; hy#prompt -> gardenAdviser; hy#label -> "cause";
    hy#goal -> ?Goal]
    <- ?Seen:Sighting[sightingText -> ?Text; sightingBed -> ?Bed]
    AND ?Goal := concat(text(?Bed), ":Wilted").

?Seen[hy#assumes(?I) -> fact(?Bed, suffered, ?Cause); hy#confirmedBy(?I) -> ?Goal]
    <- ?Seen:Sighting[sightingBed -> ?Bed; hy#candidate(?I, "cause") -> ?Cause]
    AND garden[possibleCause -> ?Cause]
    AND ?Goal := concat(text(?Bed), "[shownCause -> \"", ?Cause, "\"]").

// What is known about plants

Bed { suffered: String, coldestNight: Integer, soil: String, valve: String }.

?Bed:Wilted <- ?Bed:Bed AND (?Bed[suffered -> "drought"] OR ?Bed[suffered -> "frost"]).

frame#record[frame#tuple(violation#frostWithoutCold, ?Bed) -> true]
    <- ?Bed[suffered -> "frost"; coldestNight -> ?Degrees] AND ?Degrees > 0.

?Bed[shownCause -> "drought"] <- ?Bed:Bed[soil -> "dry"; valve -> "shut"].

?- ?Seen:Sighting[hy#askAbout(?I) -> ?Cause; hy#question(?I) -> ?Question].
?- ?Seen:Sighting[hy#candidate(?I, "cause") -> ?Cause; hy#ruledOut(?I) -> ?Why].
?- ?Bed:Wilted[shownCause -> ?Cause].
