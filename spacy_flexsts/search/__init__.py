"""Many texts: candidate retrieval, duplicates and thresholds."""
