world open.
closed slot knownCause.

// Rules Steer the Model

intake:flow#Flow[flow#start -> askCause].

askCause:flow#Collect[flow#ask -> "Where did the water come from?";
    flow#criterion -> "The answer names a source of water."; flow#slot -> causeGiven;
    flow#next -> askCost].

askCost:flow#Collect[flow#ask -> "What will the repair cost?";
    flow#criterion -> "The answer gives a sum."; flow#slot -> costGiven; flow#next -> thank].

thank:flow#Say[flow#text -> "Thank you. You will hear from us today."; flow#next -> flow#end].

// Model as Sensor

costReader[text -> "Reply with JSON whose rows each have slot, value and quote. Give the slot cost, as a number. Copy the quote letter for letter."].
spokenAnswer[sensor#allows -> "cost"; sensor#needsValueQuoted -> true].

costAnswer:sensor#Source[sensor#text -> ?Answer; sensor#kind -> spokenAnswer;
    sensor#prompt -> costReader]
    <- askCost[flow#accepted -> ?Answer].

?Claim[cost -> ?Cost] <- ?Claim:WaterClaim AND costAnswer[sensor#reading("cost") -> ?Cost].

// Critique and Repair

causeSorter[text -> "Name the cause: pipe or weather. Reply with JSON that has the key cause."].
cover[knownCause -> {"pipe", "weather"}].

causeJob:rp#Job[rp#input -> ?Answer; rp#prompt -> causeSorter; rp#repairPrompt -> causeSorter]
    <- askCause[flow#accepted -> ?Answer].

causeJob[rp#ok(?N) -> true]
    <- causeJob[rp#reply(?N, "cause") -> ?Cause] AND cover[knownCause -> ?Cause].

causeJob[rp#problem(?N) -> "write pipe or weather"]
    <- causeJob[rp#reply(?N, "cause") -> ?Cause] AND NOT cover[knownCause -> ?Cause].

?Claim[cause -> ?Cause]
    <- ?Claim:WaterClaim AND causeJob[rp#done -> ?N; rp#reply(?N, "cause") -> ?Cause]
    AND cover[knownCause -> ?Cause].

// Division by Competence

claimAssessor[text -> "Suggest a verdict on this claim. Reply with JSON that has the keys verdict and reason."].

?Claim[settlement -> paid] <- ?Claim[cause -> "pipe"; cost -> ?Cost] AND ?Cost <= 1500.
?Claim[settlement -> declined] <- ?Claim[cause -> "weather"].
?Claim[cp#decided -> true] <- ?Claim[settlement -> ?_].

?Claim:cp#Case[cp#file -> ?File; cp#prompt -> claimAssessor]
    <- ?Claim:WaterClaim AND askCause[flow#lastAnswer -> ?Cause]
    AND askCost[flow#lastAnswer -> ?Cost]
    AND ?File := concat(?Cause, " ", ?Cost).

?- ?Claim[settlement -> ?Settlement].
?- ?Claim[cp#handOn -> true; cp#note -> ?Note].
