tomatoes:Bed[coldestNight -> 11].
wilting:Sighting[sightingBed -> tomatoes; sightingText -> "The tomatoes wilted within three days."].
