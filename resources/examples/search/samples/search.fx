atticFlat:Flat[advert -> "Two rooms under the roof, 1150 francs a month."].
gardenFlat:Flat[advert -> "Four rooms with a garden, 2400 francs a month."].
riverFlat:Flat[advert -> "A studio by the river. Rent on request."].
