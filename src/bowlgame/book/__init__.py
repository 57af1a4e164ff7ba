"""The scorebook: one SQLite file that keeps every match and imported game."""
