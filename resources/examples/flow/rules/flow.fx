world open.

lostCard:flow#Flow[flow#start -> greet].

greet:flow#Say[flow#text -> "This is the line for lost cards."; flow#next -> askCardNumber].

askCardNumber:flow#Collect[flow#ask -> "What are the last four digits of the card?";
    flow#criterion -> "The answer gives four digits."; flow#slot -> cardKnown;
    flow#maxAttempts -> 2;
    flow#ifSlot -> cardKnown; flow#to -> askPayments; flow#otherwise -> passToStaff].

askPayments:flow#Collect[flow#ask -> "When did you last use the card yourself?";
    flow#criterion -> "The answer names a day."; flow#slot -> lastUseKnown;
    flow#next -> confirmBlock].

confirmBlock:flow#Say[flow#text -> "The card is blocked, and a new one is on its way.";
    flow#next -> flow#end].

passToStaff:flow#Say[flow#text -> "A colleague will take over from here."; flow#next -> flow#end].

?- workflow[status -> ?Status].
?- ?Step[flow#accepted -> ?Answer].
