"""Statistics over played games."""
