"""People playing together: sides, turns, corrections and standings."""
