"""Semantic textual similarity for Portuguese and English, as a spaCy plugin."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .pipeline.index import Index

__all__ = ["Index"]


def __getattr__(name: str) -> Any:
    # spaCy imports this package for every pipeline in the environment, so it must stay light.
    if name == "Index":
        from .pipeline.index import Index

        return Index
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
