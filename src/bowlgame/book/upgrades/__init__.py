"""What a new format needs beyond its SQL."""
