expect true: shorterWait[author#failed(1) -> ?_; author#passed(2) -> true].
expect true: shorterWait[cr#remark(1) -> "stormy"; cr#blocker -> "a remark is open"].
expect true: shorterWait[cr#dropped(2) -> "quote not found in the rationale"].
expect unknown: shorterWait[cr#approved -> true].
