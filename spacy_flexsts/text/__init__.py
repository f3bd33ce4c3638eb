"""A string to a prepared text: sentences, terms, values and vectors."""
