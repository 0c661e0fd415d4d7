world open.
closed class Affordable.
closed class HasBudget.
closed class MissedAnAdvert.

// Model as Sensor: read the adverts, and what the caller can pay.

rentReader[text -> "Reply with JSON whose rows each have slot, value and quote. Give the slot francs: the sum for one month, as a number. Copy the quote letter for letter."].
rentKind[sensor#allows -> "francs"; sensor#needsValueQuoted -> true].

?Flat:sensor#Source[sensor#text -> ?Text; sensor#kind -> rentKind; sensor#prompt -> rentReader]
    <- ?Flat:Flat[advert -> ?Text].

budgetAnswer:sensor#Source[sensor#text -> ?Answer; sensor#kind -> rentKind;
    sensor#prompt -> rentReader]
    <- askBudget[flow#accepted -> ?Answer].

?Flat:Affordable
    <- ?Flat:Flat[sensor#reading("francs") -> ?Rent]
    AND budgetAnswer[sensor#reading("francs") -> ?Budget] AND ?Rent <= ?Budget.

// Rules Steer the Model

flatSearch:flow#Flow[flow#start -> askBudget].

askBudget:flow#Collect[flow#ask -> "How much rent can you pay a month?";
    flow#criterion -> "The answer gives a sum."; flow#slot -> budgetGiven; flow#next -> lookUp].

lookUp:flow#Branch[flow#ifSlot -> flatFound; flow#to -> goodNews; flow#otherwise -> noFlat;
    flow#ifUnknown -> cannotTell].

goodNews:flow#Say[flow#text -> "Something fits. The adverts are on their way to you.";
    flow#next -> flow#end].
noFlat:flow#Say[flow#text -> "No advert that names its rent fits."; flow#next -> flow#end].
cannotTell:flow#Say[flow#text -> "I cannot tell yet. A colleague will call you.";
    flow#next -> flow#end].

flatFound[flow#state -> "true"] <- ?_:Affordable.

flatFound[flow#state -> "false"]
    <- flatSearch:FoundNothing AND flatSearch:HasBudget AND NOT flatSearch:MissedAnAdvert.

// Without a budget, or with an advert unread, nobody knows that nothing fits.
flatFound[flow#state -> "unknown"]
    <- flatSearch:FoundNothing AND (NOT flatSearch:HasBudget OR flatSearch:MissedAnAdvert).

flatSearch:FoundNothing
    <- (sense(budgetAnswer)[tool#status -> ?_]
        OR (budgetGiven[flow#state -> ?State] AND ?State != "true"))
    AND ?Matches := count{?Flat | ?Flat:Affordable} AND ?Matches = 0.

flatSearch:HasBudget <- budgetAnswer[sensor#reading("francs") -> ?_].
flatSearch:MissedAnAdvert <- ?_:Flat[sensor#notRead -> ?_].

?- ?Flat:Affordable[advert -> ?Advert].
?- ?Flat:Flat[sensor#rejected(?_) -> ?Why].
