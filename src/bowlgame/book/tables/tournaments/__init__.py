"""Tournaments in the book."""
