"""The games at nine pins, a module for each family."""
