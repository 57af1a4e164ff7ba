"""Numbers, dates and money, however people write them."""
