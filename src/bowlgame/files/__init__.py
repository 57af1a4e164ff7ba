"""Reading the files that people keep their games in, and writing CSV."""
