"""The three factories. spaCy imports this for every pipeline, so it imports nothing else yet."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "flexsts_terms",
    assigns=["doc._.sts_terms", "token._.sts_norm"],
    default_config={
        "stop_words": None,
        "extra_stop_words": [],
        "keep_words": [],
        "decimal_mark": None,
        "date_order": None,
        "scales": {},
        "compounds": False,
        "senses": None,
    },
)
def make_terms(
    nlp: Language,
    name: str,
    stop_words: list[str] | None,
    extra_stop_words: list[str],
    keep_words: list[str],
    decimal_mark: str | None,
    date_order: str | None,
    scales: dict[str, int],
    compounds: bool,
    senses: str | None,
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
    "flexsts_vectors",
    assigns=["doc._.sts_vector", "span._.sts_vector", "token._.sts_vector"],
    default_config={"source": "shipped"},
)
def make_vectors(nlp: Language, name: str, source: str) -> Any:
    from .vectors_component import VectorsComponent

    return VectorsComponent(nlp, name, source)


@Language.factory(
    "flexsts_similarity",
    assigns=["doc._.sts", "span._.sts", "token._.sts", "doc._.sts_explain", "doc._.sts_relation"],
    default_config={
        "system": None,
        "encoder": None,
        "adaptation": {},
        "override_similarity": False,
        "languages": None,
    },
)
def make_similarity(
    nlp: Language,
    name: str,
    system: Any,
    encoder: str | None,
    adaptation: dict[str, Any],
    override_similarity: bool,
    languages: list[str] | None,
) -> Any:
    from .similarity_component import SimilarityComponent

    return SimilarityComponent(
        nlp, name, system, encoder, adaptation, override_similarity, languages
    )
