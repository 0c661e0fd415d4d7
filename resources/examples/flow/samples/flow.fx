// The caller's answers arrive as receipts, so there is nothing to state beforehand.
