fridayCount:TillCount[shortBy -> 40].

lowFloat[wouldMiss -> 100].
cardAsCash[wouldMiss -> 40].
cashRefund[wouldMiss -> 40].
