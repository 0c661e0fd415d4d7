world open.
closed slot deskName.

ticketRouter[text -> "Name the desk for this ticket: hardware or accounts. Reply with JSON that has the key desk."].
ticketMender[text -> "Your last reply had a problem. Reply again with JSON that has the key desk."].
helpdesk[deskName -> {"hardware", "accounts"}].

?Ticket:rp#Job[rp#input -> ?Text; rp#prompt -> ticketRouter; rp#repairPrompt -> ticketMender;
    rp#maxAttempts -> 3]
    <- ?Ticket:Ticket[ticketText -> ?Text].

?Ticket[rp#ok(?N) -> true]
    <- ?Ticket:Ticket[rp#reply(?N, "desk") -> ?Desk] AND helpdesk[deskName -> ?Desk].

?Ticket[rp#problem(?N) -> "there is no such desk; write hardware or accounts";
    rp#kind(?N) -> "not allowed"]
    <- ?Ticket:Ticket[rp#reply(?N, "desk") -> ?Desk] AND NOT helpdesk[deskName -> ?Desk].

?Ticket[ticketDesk -> ?Desk]
    <- ?Ticket:Ticket[rp#done -> ?N; rp#reply(?N, "desk") -> ?Desk] AND helpdesk[deskName -> ?Desk].

?- ?Ticket[ticketDesk -> ?Desk].
?- ?Ticket:Ticket[rp#stalled -> ?Attempt].
