"""What every ledger shares: sums, shares of a fund, and asking for what is owed."""
