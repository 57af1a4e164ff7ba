"""The live scoreboard: an HTTP API and pages over the same matches and book as the terminal."""
