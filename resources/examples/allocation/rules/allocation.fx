world open.
closed slot headCount.

// Rules Steer the Model

roomDesk:flow#Flow[flow#start -> askHeads].

askHeads:flow#Collect[flow#ask -> "How many people are coming?";
    flow#criterion -> "The answer gives a number."; flow#slot -> headsGiven;
    flow#ifSlot -> headsGiven; flow#to -> allocate; flow#otherwise -> noRoom].

allocate:flow#Action[flow#ifSlot -> roomBooked; flow#to -> roomReady; flow#otherwise -> noRoom].

roomReady:flow#Say[flow#text -> "Your room is booked."; flow#next -> flow#end].
noRoom:flow#Say[flow#text -> "Reception will find you a room."; flow#next -> flow#end].

roomBooked[flow#state -> "true"] <- meeting[ag#verdict -> "completed"].
roomBooked[flow#state -> "false"] <- meeting[ag#verdict -> ?Verdict] AND ?Verdict != "completed".

roomBooked[flow#state -> "unknown"]
    <- sense(headsAnswer)[tool#status -> ?_] AND ?Counts := count{?N | meeting[headCount -> ?N]}
    AND ?Counts = 0.

allocate[flow#done -> true] <- roomBooked[flow#state -> ?_].

// Model as Sensor

headsReader[text -> "Reply with JSON whose rows each have slot, value and quote. Give the slot people, as a number. Copy the quote letter for letter."].
headsKind[sensor#allows -> "people"; sensor#needsValueQuoted -> true].

headsAnswer:sensor#Source[sensor#text -> ?Answer; sensor#kind -> headsKind;
    sensor#prompt -> headsReader]
    <- askHeads[flow#accepted -> ?Answer].

meeting[headCount -> ?People] <- headsAnswer[sensor#reading("people") -> ?People].

// Model Proposes, Rules Dispose

roomPlanner[text -> "Choose the next action towards the goal. Reply with JSON that has the key action."].

meeting:ag#Task[ag#goal -> ?Goal; ag#maxSteps -> 4; ag#prompt -> roomPlanner; ag#grants -> "finish";
    ag#actions -> "book_loft, book_studio, book_hall: book that room. finish: end the task."]
    <- meeting[headCount -> ?People]
    AND ?Goal := concat("Book one room for ", text(?People), " people.").

meeting[ag#grants -> ?Action]
    <- ?_:Room[bookedBy -> ?Action; isFree -> true; seats -> ?Seats]
    AND meeting[headCount -> ?People] AND ?People <= ?Seats.

external reserve(?Room, ?Step) using _emit[
    tool#field("message") -> ?Order; tool#order -> 53; tool#beforeEnd -> true]
    <- ?_:ag#Proposal[ag#task -> meeting; ag#step -> ?Step; ag#action -> ?Action;
        ag#allowed -> true]
    AND ?Room:Room[bookedBy -> ?Action] AND ?Order := concat("Reserve the ", text(?Room)).

meeting[ag#outcome(?Step) -> "the room is reserved"; ag#evidence -> true; meetsIn -> ?Room]
    <- reserve(?Room, ?Step)[result("delivered") -> true].

meeting[ag#outcome(?Step) -> "the booking failed"] <- reserve(?_, ?Step)[tool#status -> "failed"].

?- meeting[meetsIn -> ?Room].
?- ?_:ag#Proposal[ag#task -> meeting; ag#action -> ?Action; ag#refused -> ?Why].
