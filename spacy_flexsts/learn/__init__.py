"""Building and fitting. Nothing here runs while scoring."""
