"""From a reading to games, a module for each way to lay them out."""
