bicycleAd:Listing[sellerDays -> 400; listingText -> "Child's bicycle, red, to be collected."].
puppyAd:Listing[sellerDays -> 90; listingText -> "Puppies. Pay by gift card before viewing."].
cameraAd:Listing[sellerDays -> 2; listingText -> "Camera with two lenses, hardly used."].
pianoAd:Listing[sellerDays -> 250; listingText -> "Upright piano, needs tuning."].
