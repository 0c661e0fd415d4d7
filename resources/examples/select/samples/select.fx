museumTerms[sel#numbered -> "[m1] Bags go in a locker.\n[m2] Photographs are welcome, without flash."].
"m1":sel#Passage[sel#source -> museumTerms; sel#text -> "Bags go in a locker."].
"m2":sel#Passage[sel#source -> museumTerms; sel#text -> "Photographs are welcome, without flash."].

photoQuestion:VisitorQuestion[sel#text -> "May I take pictures?"].
lockerPrice:MuseumPrice[sel#about -> "the price of a locker"; sel#value -> 2].
tourPrice:MuseumPrice[sel#about -> "the price of a guided tour"; sel#value -> 15].
