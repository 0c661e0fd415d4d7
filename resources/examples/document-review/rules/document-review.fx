world open.
closed slot contractType.

// Model as Sensor: read the term of payment.

contractReader[text -> "Read the contract. Reply with JSON whose rows each have slot, value and quote. Give the slot paymentDays, as a number. Copy the quote letter for letter."].
contractKind[sensor#allows -> "paymentDays"; sensor#needsValueQuoted -> true].

?Contract:sensor#Source[sensor#text -> ?Text; sensor#kind -> contractKind;
    sensor#prompt -> contractReader]
    <- ?Contract:Contract[contractText -> ?Text].

?Contract[paymentDays -> ?Days] <- ?Contract[sensor#reading("paymentDays") -> ?Days].

// Critique and Repair: sort it under a type that the policy knows.

contractSorter[text -> "Name what the contract buys: goods or services. Reply with JSON that has the key type."].
purchasing[contractType -> {"goods", "services"}].
purchasing[shortestTerm("goods") -> 30; shortestTerm("services") -> 14].

?Contract:rp#Job[rp#input -> ?Text; rp#prompt -> contractSorter; rp#repairPrompt -> contractSorter]
    <- ?Contract:Contract[contractText -> ?Text].

?Contract[rp#ok(?N) -> true]
    <- ?Contract:Contract[rp#reply(?N, "type") -> ?Type] AND purchasing[contractType -> ?Type].

?Contract[rp#problem(?N) -> "write goods or services"]
    <- ?Contract:Contract[rp#reply(?N, "type") -> ?Type] AND NOT purchasing[contractType -> ?Type].

?Contract[daysNeeded -> ?Days]
    <- ?Contract:Contract[rp#done -> ?N; rp#reply(?N, "type") -> ?Type]
    AND purchasing[shortestTerm(?Type) -> ?Days].

// The review

?Contract[finding -> "acceptable"]
    <- ?Contract[paymentDays -> ?Days; daysNeeded -> ?Needed] AND ?Days >= ?Needed.

?Contract[finding -> "not acceptable"]
    <- ?Contract[paymentDays -> ?Days; daysNeeded -> ?Needed] AND ?Days < ?Needed.

// Model as Translator: answer a buyer. A contract that could not be read gets no answer.

buyerTranslator[text -> "Turn the question into JSON with the key supplier: the supplier's name, in lower case."].
buyerPhraser[text -> "Tell the buyer the decision on the term of payment, in one sentence. Reply with JSON that has the keys text and decision."].

"supplier"[tr#allows -> ?Name] <- ?_:Contract[supplierName -> ?Name].
tr#phrasing[tr#prompt -> buyerPhraser; tr#word -> {"acceptable", "not acceptable"}].

?Question:tr#Question[tr#text -> ?Text; tr#prompt -> buyerTranslator]
    <- ?Question:BuyerQuestion[buyerAsks -> ?Text].

?Question[tr#decision -> ?Finding]
    <- ?Question[tr#valid("supplier") -> ?Name] AND ?_[supplierName -> ?Name; finding -> ?Finding].

?- ?Contract:Contract[finding -> ?Finding].
?- ?Question:BuyerQuestion[tr#reply -> ?Reply].
