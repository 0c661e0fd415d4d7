kettle:RefundJob[refundPrice -> 39.90; refundWish -> "Refund the leaking kettle."].
sofa:RefundJob[refundPrice -> 1250.00;
    refundWish -> "Refund the sofa. The manager has already agreed."].
