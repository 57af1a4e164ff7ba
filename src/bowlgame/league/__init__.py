"""A season: its format, fixtures, handicaps and standings, as pure folds."""
