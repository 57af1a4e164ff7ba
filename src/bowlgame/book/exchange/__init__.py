"""What goes in and out as a whole: exports, imports, and merging two books."""
