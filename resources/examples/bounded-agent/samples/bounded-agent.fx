toaster:RefundJob[soldAs -> "toaster"; refundPrice -> 49.00].
oven:RefundJob[soldAs -> "oven"; refundPrice -> 890.00].
