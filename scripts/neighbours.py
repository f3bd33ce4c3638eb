"""Real messages beside their nearest neighbours, model-labelled. Only their hashes are kept."""

from functools import cache
from hashlib import blake2b
from typing import NamedTuple

from . import tasks, texts
from .written_text import WRITTEN


class Neighbours(NamedTuple):
    lang: str
    a: str
    b: str
    label: str


def key_of(text: str) -> str:
    return blake2b(" ".join(text.split()).encode(), digest_size=6).hexdigest()


@cache
def _texts_by_key() -> dict[str, str]:
    found = [
        *(text for lang in ("pt", "en") for each in texts.sources(lang) for text in each.texts),
        *(text for row in tasks.massive() for text in (row.pt, row.en)),
        *(text for name in ("banking77", "clinc150") for text, _ in tasks.intents(name, "valid")),
        *(pt for pt, _ in texts.written("messages")),
    ]
    return {key_of(text): " ".join(text.split()) for text in found}


def neighbours(split: str) -> list[Neighbours]:
    """The dev split is of Banking77's, CLINC150's and MASSIVE's own dev splits."""
    file, by_key = WRITTEN / f"neighbours-{split}.tsv", _texts_by_key()
    rows = (line.split("\t") for line in file.read_text("utf-8").splitlines())
    return [Neighbours(lang, by_key[a], by_key[b], label) for lang, a, b, label in rows]
