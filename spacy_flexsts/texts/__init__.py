"""Stage 3: links become a score."""
