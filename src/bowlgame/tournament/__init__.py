"""Tournaments: a pure fold over entrants and their scores, through a chain of stages."""
