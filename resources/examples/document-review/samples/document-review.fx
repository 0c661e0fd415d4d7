alderContract:Contract[supplierName -> "alder";
    contractText -> "Alder supplies oak planks. Bills are due within 10 days."].
birchContract:Contract[supplierName -> "birch";
    contractText -> "Birch cleans the workshop each week. Bills are due within 20 days."].
cedarContract:Contract[supplierName -> "cedar";
    contractText -> "Cedar supplies varnish. Terms of payment are to be agreed."].

aboutAlder:BuyerQuestion[buyerAsks -> "Does Alder give us enough time to pay?"].
aboutCedar:BuyerQuestion[buyerAsks -> "And what about Cedar?"].
