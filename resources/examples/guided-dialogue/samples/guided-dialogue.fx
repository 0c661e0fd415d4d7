leak:WaterClaim.
