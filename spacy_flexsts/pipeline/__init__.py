"""The spaCy components, their extensions and their registered functions."""
