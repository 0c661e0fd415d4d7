world open.

parkingDrafter[text -> "Write the policy as one .fx rule, with the names of the vocabulary. Reply with JSON that has the key rule."].
parkingMender[text -> "Your last rule had a problem. Mend it as the problem says. Reply with JSON that has the key rule."].

?Clause:author#Policy[author#text -> ?Text; author#maxAttempts -> 3;
    author#draftPrompt -> parkingDrafter; author#repairPrompt -> parkingMender;
    author#vocabulary -> "Driver has resident (true or false) and cars (a number). Fill in: ?D:PermitHolder <- ?D:Driver[slot -> value] AND condition."]
    <- ?Clause:ParkingClause[clauseText -> ?Text].

?- ?Clause:ParkingClause[author#adoptable -> ?Rule].
?- ?Clause:ParkingClause[author#stalled -> ?Attempt].
