// In a workspace, `tenon review` computes and seals these facts. Here they are written out.

seniorFare:FareChange[cr#rationale -> "Riders over 65 now pay half the fare."; cr#reviewed -> true;
    cr#changed -> {"aged 70", "aged 65"};
    cr#review -> "aged 70: full before, half after\naged 65: full before, half after"].

dogFare:FareChange[cr#rationale -> "Dogs ride free when they are carried."; cr#reviewed -> true;
    cr#changed -> "puppy in a basket"; cr#review -> "puppy in a basket: half before, free after"].

basketWord:cr#Disposition[cr#change -> dogFare; cr#critique -> 1; cr#row -> 1; cr#as -> "dismissed";
    cr#by -> "Fares reviewer"; cr#reason -> "A dog in a basket is carried."; cr#seq -> 1].
