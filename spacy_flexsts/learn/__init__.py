"""What users run to fit the score and the relation, and to learn from a teacher."""
