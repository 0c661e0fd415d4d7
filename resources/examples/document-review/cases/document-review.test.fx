expect true: alderContract[rp#failed(1) -> "write goods or services"; rp#done -> 2].
expect true: birchContract[finding -> "acceptable"].
expect true: aboutAlder[tr#decision -> "not acceptable"; tr#reply -> ?_].
expect true: cedarContract[sensor#rejected(1) -> "quote not found in the source"].
expect unknown: aboutCedar[tr#decision -> ?_].
