"""FlexSTS's formulas, measures and aligners, and Kajiwara's adaptation."""
