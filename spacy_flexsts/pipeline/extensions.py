"""The methods that `flexsts_similarity` adds to Docs, Spans and Tokens."""

from typing import Any

from spacy.tokens import Doc, Span, Token

from ..compare.scorer import Scorer
from ..explain.explanation import Explanation
from ..explain.reasons import explain
from ..relate.relation import Relation
from ..relate.relator import Relator
from ..text.terms import Text
from .finding import component_of
from .reader import Container
from .terms_component import reader_of


def sts(a: Container, b: Container) -> float:
    component, pair = _prepared(a, b)
    scorer: Scorer = component.current_scorer()
    return next(scorer.score([pair]))


def sts_explain(a: Container, b: Container) -> Explanation:
    component, pair = _prepared(a, b)
    scorer = component.current_scorer()
    return explain(scorer, component.current_relator(), next(scorer.compare([pair])))


def sts_relation(a: Container, b: Container) -> Relation:
    component, pair = _prepared(a, b)
    relator: Relator = component.required_relator()
    return next(relator.relate(component.current_scorer().compare([pair])))


def _prepared(a: Container, b: Any) -> tuple[Any, tuple[Text, Text]]:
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
