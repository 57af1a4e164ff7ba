"""Playing one game: its record, its sheet, and reading and writing its entries."""
