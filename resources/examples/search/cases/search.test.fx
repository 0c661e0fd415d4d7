expect true: atticFlat:Affordable.
expect false: gardenFlat:Affordable.
expect true: riverFlat[sensor#rejected(1) -> "quote not found in the source"].
expect true: goodNews:flow#Active AND workflow[status -> "completed"].
expect unknown: noFlat:flow#Active.
