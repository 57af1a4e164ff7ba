"""The graph of a game's states, and what follows from it."""
