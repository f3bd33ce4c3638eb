"""Stage 1: a text becomes sentences of terms."""
