angler:Angler[anglerAge -> 52; anglerText -> "I am 52 and would like to fish the upper lake."].
youngAngler:Angler[anglerAge -> 12; anglerText -> "I turned twelve and got a rod for my birthday."].
vagueAngler:Angler[anglerText -> "A permit for the summer, please."].
