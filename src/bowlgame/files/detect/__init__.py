"""From a sheet's first rows to a reading of it."""
