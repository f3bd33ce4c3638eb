"""A comparison to a relation: the gate, the judge, the vetoes, and sentences against sentences."""
