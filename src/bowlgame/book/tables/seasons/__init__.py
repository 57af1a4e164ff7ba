"""Seasons in the book. Every change is a new version, so an earlier one can be put back."""
