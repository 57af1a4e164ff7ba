"""A tournament as people write it down: its sheet of scores, its list of entrants, its form."""
