printerTicket:Ticket[ticketText -> "The printer on the second floor eats paper."].
wageTicket:Ticket[ticketText -> "My wages came late again."].
