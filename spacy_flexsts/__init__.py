"""Semantic textual similarity for Portuguese and English, as a spaCy plugin."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .explain.explanation import Explanation
    from .explain.findings import Disagreement, Link
    from .index.collection import Record
    from .index.criterion import Pair
    from .index.duplicates import Duplicates
    from .index.hits import Hit, Match
    from .learn.fitting import FitReport, Quality
    from .learn.relation_fitting import RelationReport
    from .pipeline.index import Index
    from .relate.relation import Relation, SentenceVerdict
    from .text.excerpts import Excerpt
    from .text.terms import Term

__all__ = [
    "Disagreement",
    "Duplicates",
    "Excerpt",
    "Explanation",
    "FitReport",
    "Hit",
    "Index",
    "Link",
    "Match",
    "Pair",
    "Quality",
    "Record",
    "Relation",
    "RelationReport",
    "SentenceVerdict",
    "Term",
]
_MODULES = {
    "text.terms": ("Term",),
    "explain.explanation": ("Explanation",),
    "explain.findings": ("Disagreement", "Link"),
    "relate.relation": ("Relation", "SentenceVerdict"),
    "text.excerpts": ("Excerpt",),
    "learn.fitting": ("FitReport", "Quality"),
    "pipeline.index": ("Index",),
    "index.duplicates": ("Duplicates",),
    "index.criterion": ("Pair",),
    "learn.relation_fitting": ("RelationReport",),
    "index.collection": ("Record",),
    "index.hits": ("Hit", "Match"),
}


def __getattr__(name: str) -> Any:
    # spaCy imports this package for every pipeline in the environment, so it must stay light.
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
