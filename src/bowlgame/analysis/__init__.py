"""What follows from the rules and from played games: bounds, odds, fast scoring, statistics."""
