expect true: workflow[status -> "completed"].
expect true: leak[cost -> 4200; cause -> "pipe"].
expect true: causeJob[rp#failed(1) -> "write pipe or weather"].
expect true: leak[cp#handOn -> true; cp#note -> ?_].
expect unknown: leak[settlement -> ?_].
