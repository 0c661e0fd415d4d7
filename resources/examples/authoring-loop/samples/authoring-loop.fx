memo[wording -> "Dear all, the canteen reopens in May. A week of 50 hours or more needs consent. Thank you."].
