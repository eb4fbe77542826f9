"""Finding events by meaning, keywords and typed fields."""
