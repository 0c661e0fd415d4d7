expect true: st(lastVisit, 1)[mem#hasNewer -> true] AND st(tonight, 1)[mem#current -> true].
expect true: st(friendsJoke, 1)[mem#rejected -> "this kind of source cannot establish it"].
expect true: perch:Recommended AND whatToCook[mem#answer -> ?_].
expect unknown: risotto:Recommended.
