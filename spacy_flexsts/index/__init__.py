"""Many texts: their store, search, labels, duplicates and thresholds."""
