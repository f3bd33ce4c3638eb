"""Find one of our components: in a pipeline, or from a Doc that it has seen."""

import weakref
from collections.abc import Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

_ON_VOCAB = "flexsts_pipelines"
_EVERYWHERE: "weakref.WeakSet[Language]" = weakref.WeakSet()
"""For a Doc that was unpickled, and so has a Vocab of its own."""


def enrol(nlp: Language, vocab: Vocab) -> None:
    """The Vocab keeps a pipeline alive for as long as any of its Docs is."""
    if nlp not in (pipelines := vocab.cfg.setdefault(_ON_VOCAB, [])):
        pipelines.append(nlp)
    _EVERYWHERE.add(nlp)


def components_from(nlp: Language, factory: str) -> list[Any]:
    """A pipeline's components from one factory: the enabled ones first, and the latest first."""
    found = [each for each in nlp.components[::-1] if getattr(each[1], "factory", None) == factory]
    if len(found) > 1:
        found.sort(key=lambda each: each[0] in nlp.disabled)
    return [component for _, component in found]


def active_component(nlp: Language, factory: str) -> Any:
    """The one whose stamp the pipeline's Docs end up with, or None."""
    return next(iter(components_from(nlp, factory)), None)


def component_of(doc: Doc, factory: str) -> Any:
    """The component that answers for a Doc's extensions."""
    found = next(filter(None, _candidates(doc, factory)), [])
    if not found:
        raise ValueError(
            f"This Doc comes from a pipeline without {factory}. Add it with "
            f'nlp.add_pipe("{factory}"), and make the Doc with that pipeline.'
        )
    if len(found) > 1 and len({each.fingerprint() for each in found}) > 1:
        raise ValueError(
            f"Several {factory} components could answer for this Doc, and they differ. Make it "
            "with nlp(text), or read it with that pipeline's vocab from a "
            "DocBin(store_user_data=True)."
        )
    return found[0]


def _candidates(doc: Doc, factory: str) -> Iterator[list[Any]]:
    """The component that stamped a Doc, then another load of that one, then any on its Vocab.

    Other pipelines of the process count only if none was ever made on the Doc's Vocab.
    """
    origin, _, instance = doc.user_data.get(factory, "").partition(":")
    on_vocab = doc.vocab.cfg.get(_ON_VOCAB, [])
    pipelines = list(on_vocab or _EVERYWHERE)
    components = [each for nlp in pipelines for each in components_from(nlp, factory)]
    yield [each for each in components if each.instance == instance]
    yield [each for each in components if each.origin == origin]
    yield [each for nlp in on_vocab for each in components_from(nlp, factory)[:1]]
