"""The methods that `flexsts_similarity` adds to Docs, Spans and Tokens."""

from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span, Token

from ..explain.explanation import Explanation
from ..explain.findings import Relation
from ..explain.reasons import as_relation, explain
from ..text.terms import Text
from .finding import component_of
from .reader import Container
from .terms_component import reader_of

if TYPE_CHECKING:
    from .similarity_component import SimilarityComponent


def sts(a: Container, b: Container) -> float:
    component, pair = _prepared(a, b)
    return next(component.current_scorer().score([pair]))


def sts_explain(a: Container, b: Container) -> Explanation:
    component, pair = _prepared(a, b)
    return explain(component.current_scorer(), component.current_relator(), *pair)


def sts_relation(a: Container, b: Container) -> Relation:
    component, pair = _prepared(a, b)
    return as_relation(next(component.required_relator().relate([pair])), *pair)


def _prepared(a: Container, b: Any) -> "tuple[SimilarityComponent, tuple[Text, Text]]":
    if not isinstance(b, Doc | Span | Token):
        raise TypeError(
            f"Expected a Doc, Span or Token to compare with, not {type(b).__name__}. "
            "Pass nlp(text), or use score_pairs for strings."
        )
    own, other = (component_of(each.doc, "flexsts_similarity") for each in (a, b))
    if own is not other:
        raise ValueError(
            "These two come from different pipelines, whose scores need not agree. "
            "Make both Docs with the same nlp object."
        )
    reader = reader_of(own)
    return own, (reader.one(a), reader.one(b))
