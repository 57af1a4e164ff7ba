"""Reading and writing the facts, with a module for each kind."""
