chessClub:GrantApplication[grantSum -> 240; grantPurpose -> "Eight boards for the youth evening."].
choir:GrantApplication[grantSum -> 1800; grantPurpose -> "A coach to the regional festival."].
rowers:GrantApplication[grantSum -> 3200; grantPurpose -> "Repairs to the boathouse roof."].
