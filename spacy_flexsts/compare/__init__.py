"""From links to a score: the papers' formulas, and the default system's features and heads."""
