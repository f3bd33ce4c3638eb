"""Whether one text can stand for another: its features, its head, and its rule for long texts."""
