expect true: photoQuestion[sel#shows(1) -> "Photographs are welcome, without flash."].
expect true: photoQuestion[sel#refused(2) -> "not a passage of this source"].
expect true: lockerPrice[sel#answer -> "A locker costs 2 francs."].
expect true: tourPrice[sel#rejected -> "the phrasing states a number of its own"].
expect unknown: tourPrice[sel#answer -> ?_].
