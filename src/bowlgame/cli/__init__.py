"""The commands, one module each, and how they draw in a terminal."""
