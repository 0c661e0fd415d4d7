expect true: bicycleAd[listingFate -> "publish"] AND puppyAd[listingFate -> "remove"].
expect true: cameraAd[fs#decidedBy -> sellerAge; cp#handOn -> true; cp#assessment -> "publish"].
expect true: pianoAd[fs#defaulted(listingReading) -> "the model call failed"; cp#handOn -> true].
expect unknown: (cameraAd[listingFate -> ?_] OR assess(bicycleAd)[tool#requested -> true]).
