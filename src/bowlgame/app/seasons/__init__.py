"""Seasons: setting them up, entering their weeks, and reading their standings."""
