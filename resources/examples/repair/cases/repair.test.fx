expect true: printerTicket[rp#failed(1) -> ?_; rp#done -> 2].
expect true: printerTicket[ticketDesk -> "hardware"].
expect true: wageTicket[rp#stalled -> 2].
expect unknown: wageTicket[ticketDesk -> ?_].
