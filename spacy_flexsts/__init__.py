"""Semantic textual similarity for Portuguese and English, as a spaCy plugin."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .explain.explanation import Explanation as Explanation
    from .explain.findings import Disagreement as Disagreement
    from .explain.findings import Link as Link
    from .index.collection import Record as Record
    from .index.criterion import Pair as Pair
    from .index.duplicates import Duplicates as Duplicates
    from .index.hits import Hit as Hit
    from .index.hits import Match as Match
    from .learn.fitting import FitReport as FitReport
    from .learn.fitting import Quality as Quality
    from .learn.relation_fitting import RelationReport as RelationReport
    from .pipeline.index import Index as Index
    from .relate.relation import Relation as Relation
    from .relate.relation import SentenceVerdict as SentenceVerdict
    from .text.excerpts import Excerpt as Excerpt
    from .text.terms import Term as Term

_MODULES = {
    "explain.explanation": ("Explanation",),
    "explain.findings": ("Disagreement", "Link"),
    "index.collection": ("Record",),
    "index.criterion": ("Pair",),
    "index.duplicates": ("Duplicates",),
    "index.hits": ("Hit", "Match"),
    "learn.fitting": ("FitReport", "Quality"),
    "learn.relation_fitting": ("RelationReport",),
    "pipeline.index": ("Index",),
    "relate.relation": ("Relation", "SentenceVerdict"),
    "text.excerpts": ("Excerpt",),
    "text.terms": ("Term",),
}
__all__ = [name for names in _MODULES.values() for name in names]


def __getattr__(name: str) -> Any:
    # spaCy imports this package for every pipeline in the environment, so it must stay light.
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
