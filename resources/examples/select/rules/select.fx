world open.

passagePicker[text -> "Pick the passages that answer the question. Reply with JSON whose rows each have a passage: its identifier."].
pricePhraser[text -> "Write the words before and after a price in francs that will be filled in. Reply with JSON that has the keys before and after. Use no digits."].

?Question:sel#Question[sel#source -> museumTerms; sel#prompt -> passagePicker]
    <- ?Question:VisitorQuestion.
?Price:sel#Amount[sel#prompt -> pricePhraser] <- ?Price:MuseumPrice.

?- ?Question[sel#shows(?I) -> ?Passage].
?- ?Price:MuseumPrice[sel#answer -> ?Sentence].
?- ?Price[sel#rejected -> ?Why].
