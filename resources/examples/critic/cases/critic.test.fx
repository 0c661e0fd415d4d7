expect true: seniorFare[cr#remark(1) -> "aged 65"; cr#blocker -> "a remark is open"].
expect true: seniorFare[cr#dropped(2) -> "quote not found in the rationale"].
expect unknown: seniorFare[cr#approved -> true].
expect true: dogFare[cr#approved -> true].
