world open.

loanTranslator[text -> "Turn the question into JSON with the keys item (novel or atlas) and card (adult or child)."].
loanPhraser[text -> "Tell the reader the decision in one friendly sentence. Reply with JSON that has the keys text and decision."].

"item"[tr#allows -> {"novel", "atlas"}].
"card"[tr#allows -> {"adult", "child"}].
tr#phrasing[tr#prompt -> loanPhraser;
    tr#word -> {"available", "not available", "reading room only"}].

?Question:tr#Question[tr#text -> ?Text; tr#prompt -> loanTranslator]
    <- ?Question:LoanQuestion[asked -> ?Text].

?Question[tr#decision -> "available"] <- ?Question[tr#valid("item") -> "novel"].

?Question[tr#decision -> "available"]
    <- ?Question[tr#valid("item") -> "atlas"; tr#valid("card") -> "adult"].

?Question[tr#decision -> "reading room only"]
    <- ?Question[tr#valid("item") -> "atlas"; tr#valid("card") -> "child"].

?- ?Question[tr#reply -> ?Reply].
?- ?Question[tr#refused -> ?Field].
?- ?Question[tr#replyRefused -> ?Why].
