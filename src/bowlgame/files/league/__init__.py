"""A secretary's sheet, in which a row is one player's week."""
