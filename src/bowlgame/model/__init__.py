"""The three nouns that all parts share: a person, a result and a ledger line."""
