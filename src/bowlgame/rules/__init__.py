"""The rules of every game: pure functions that know nothing of text, files or screens."""
