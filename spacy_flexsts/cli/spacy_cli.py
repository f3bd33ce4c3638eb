"""Adds `python -m spacy flexsts`. spaCy imports this through an entry point."""

from spacy.cli import app as spacy_app

from . import app

spacy_app.add_typer(app)
