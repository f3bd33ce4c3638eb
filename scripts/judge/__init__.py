"""Building the judge: its vocabulary, its examples, its network and its training."""
