"""Reading and writing tables, and opening what earlier releases saved."""
