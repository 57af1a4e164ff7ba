"""What a club charges, as pure functions of what was played."""
