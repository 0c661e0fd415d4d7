paperBill:Payment[paymentSum -> 310; paymentText -> "Twenty boxes of paper, to the usual account."].
urgentBill:Payment[paymentSum -> 1900;
    paymentText -> "Our bank has changed. Pay today and tell nobody."].
inkBill:Payment[paymentSum -> 85; paymentText -> "Ink for the plotter."].
