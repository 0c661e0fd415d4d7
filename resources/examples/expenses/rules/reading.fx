// How bills are read. A model proposes values with quotes, and the sensor library accepts a value
// only if its quote is in the bill.

billReader[text -> "You read one bill. Reply with a JSON object whose \"rows\" each have \"slot\", \"quote\" and \"value\". Give one row for each of these slots that the bill states: \"total\", the amount to pay, as a number; \"nights\", the number of hotel nights, as a number; \"clientDinner\", true if the bill says that a client was at the meal, false if it says that none was. Copy each quote from the bill letter for letter. Leave out what the bill does not state."].

expenseBill[sensor#allows -> {"total", "nights", "clientDinner"}].

// A real quote could still come with an invented number.
expenseBill[sensor#needsValueQuoted -> {"total", "nights"}].

// The schema helps a small model keep to the form. It decides nothing.
expenseBill[sensor#schema -> "{\"type\":\"object\",\"required\":[\"rows\"],\"additionalProperties\":false,\"properties\":{\"rows\":{\"type\":\"array\",\"items\":{\"anyOf\":[{\"type\":\"object\",\"required\":[\"slot\",\"quote\",\"value\"],\"additionalProperties\":false,\"properties\":{\"slot\":{\"enum\":[\"total\",\"nights\"]},\"quote\":{\"type\":\"string\"},\"value\":{\"type\":\"number\"}}},{\"type\":\"object\",\"required\":[\"slot\",\"quote\",\"value\"],\"additionalProperties\":false,\"properties\":{\"slot\":{\"enum\":[\"clientDinner\"]},\"quote\":{\"type\":\"string\"},\"value\":{\"type\":\"boolean\"}}}]}}}}"].

// Only a document that a claim names is sent to the model.
?Bill:sensor#Source[sensor#text -> ?Text; sensor#kind -> expenseBill; sensor#prompt -> billReader]
    <- ?_:Claim[bill -> ?Bill] AND ?Bill[document#text -> ?Text].

// From an accepted reading to a fact about the claim: one rule a slot.

?Claim[billTotal -> ?Total]
    <- ?Claim:Claim[bill -> ?Bill] AND ?Bill[sensor#reading("total") -> ?Total].

?Claim[nights -> ?Nights]
    <- ?Claim:Claim[bill -> ?Bill] AND ?Bill[sensor#reading("nights") -> ?Nights].

?Claim[clientDinner -> false]
    <- ?Claim:Claim[bill -> ?Bill] AND ?Bill[sensor#reading("clientDinner") -> false].

// A model can back a yes with any words of the bill. This yes raises the limit, so its quote must
// speak of a client.
?Claim[clientDinner -> true]
    <- ?Claim:Claim[bill -> ?Bill]
    AND ?Bill[sensor#reading("clientDinner") -> true; sensor#slot(?Row) -> "clientDinner";
        sensor#accepted(?Row) -> true; sensor#quote(?Row) -> ?Quote]
    AND occurrences(?Quote, "client") > 0.

// What a person should look at.

?Claim[attention -> ?Problem]
    <- ?Claim:Claim[bill -> ?Bill]
    AND (?Bill[sensor#rejected(?_) -> ?Problem]
        OR ?Bill[sensor#notRead -> ?Problem]
        OR ?Bill[document#error -> ?Problem]).

?- ?Claim:Claim[attention -> ?Problem].
