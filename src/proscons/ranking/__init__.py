"""From an index to features, rankers and runs."""
