"""The methods that `flexsts_similarity` adds to Docs, Spans and Tokens."""

from typing import Any

from spacy.tokens import Doc, Span, Token

from ..compare.comparison import Comparison
from ..explain.explanation import Explanation
from ..explain.reasons import explain
from ..relate.relation import Relation
from .finding import component_of
from .reader import Container
from .terms_component import reader_of

_FACTORY = "flexsts_similarity"


def sts(a: Container, b: Container) -> float:
    return _compared(a, b)[1].score


def sts_explain(a: Container, b: Container) -> Explanation:
    component, comparison = _compared(a, b)
    return explain(component.current_scorer(), component.current_relator(), comparison)


def sts_relation(a: Container, b: Container) -> Relation:
    component, comparison = _compared(a, b)
    relation: Relation = next(component.required_relator().relate([comparison]))
    return relation


def _compared(a: Container, b: Any) -> tuple[Any, Comparison]:
    if not isinstance(b, Doc | Span | Token):
        raise TypeError(
            f"Expected a Doc, Span or Token to compare with, not {type(b).__name__}. "
            "Pass nlp(text), or use score_pairs for strings."
        )
    own, stamp = component_of(a.doc, _FACTORY), a.doc.user_data.get(_FACTORY)
    is_alike = a.vocab is b.vocab and stamp == b.doc.user_data.get(_FACTORY)
    if not (is_alike or own is component_of(b.doc, _FACTORY)):
        raise ValueError(
            "These two come from different pipelines, whose scores need not agree. "
            "Make both Docs with the same nlp object."
        )
    reader = reader_of(own)
    return own, next(own.current_scorer().compare([(reader.one(a), reader.one(b))]))
