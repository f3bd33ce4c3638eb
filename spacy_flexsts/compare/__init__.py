"""Two prepared texts to a comparison: links, conflicts, features and the score."""
