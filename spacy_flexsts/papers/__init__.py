"""Stage 2: two lists of terms become a similarity matrix, and the matrix becomes links."""
