lastVisit:GuestRemark[mem#kind -> guest; mem#seq -> 1; mem#text -> "I am a vegetarian."].
friendsJoke:GuestRemark[mem#kind -> companion; mem#seq -> 2; mem#text -> "She only eats fish."].

risotto:Dish[menuText -> "Risotto with wild mushrooms."].
perch:Dish[menuText -> "Perch from the lake, with potatoes."].

whatToCook:KitchenQuestion[mem#text -> "What does the guest eat?"].
