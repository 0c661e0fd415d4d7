loft:Room[bookedBy -> "book_loft"; seats -> 6; isFree -> true].
studio:Room[bookedBy -> "book_studio"; seats -> 14; isFree -> true].
hall:Room[bookedBy -> "book_hall"; seats -> 60; isFree -> false].
