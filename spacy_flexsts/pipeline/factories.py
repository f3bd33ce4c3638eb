"""The three factories. spaCy imports this for every pipeline, so it imports nothing else yet."""

from typing import Any

from spacy.language import Language


@Language.factory("flexsts_terms", assigns=["doc._.sts_terms", "token._.sts_norm"])
def make_terms(
    nlp: Language,
    name: str,
    stop_words: list[str] | None = None,
    extra_stop_words: list[str] = [],
    keep_words: list[str] = [],
    decimal_mark: str | None = None,
    date_order: str | None = None,
    scales: dict[str, int] = {},
    compounds: bool = False,
    senses: str | None = None,
) -> Any:
    from ..text.analyser import Settings
    from .terms_component import TermsComponent

    settings = Settings(
        stop_words=stop_words,
        extra_stop_words=extra_stop_words,
        keep_words=keep_words,
        decimal_mark=decimal_mark,
        date_order=date_order,
        scales=scales,
        compounds=compounds,
        senses=senses,
    )
    return TermsComponent(nlp, name, settings)


@Language.factory(
    "flexsts_vectors", assigns=["doc._.sts_vector", "span._.sts_vector", "token._.sts_vector"]
)
def make_vectors(nlp: Language, name: str, source: str = "shipped") -> Any:
    from .vectors_component import VectorsComponent

    return VectorsComponent(nlp, name, source)


@Language.factory(
    "flexsts_similarity",
    assigns=["doc._.sts", "span._.sts", "token._.sts", "doc._.sts_explain", "doc._.sts_relation"],
)
def make_similarity(
    nlp: Language,
    name: str,
    system: Any = None,
    encoder: str | None = None,
    adaptation: dict[str, Any] = {},
    override_similarity: bool = False,
    languages: list[str] | None = None,
) -> Any:
    from .similarity_component import SimilarityComponent

    return SimilarityComponent(
        nlp, name, system, encoder, adaptation, override_similarity, languages
    )
