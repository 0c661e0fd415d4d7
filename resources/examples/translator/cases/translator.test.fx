expect true: novelQuestion[tr#decision -> "available"; tr#reply -> ?_].
expect true: pianoQuestion[tr#refused -> "item"].
expect unknown: pianoQuestion[tr#decision -> ?_].
expect true: atlasQuestion[tr#replyRefused -> "the reply does not state the decision"].
expect unknown: atlasQuestion[tr#reply -> ?_].
