"""WordNet 3.0 and OpenWordNet-PT, as NLTK distributes them."""

import warnings
from collections.abc import Iterator
from typing import Any

from spacy_flexsts.io.corpus import find_corpus


def wordnet_reader() -> Any:
    """WordNet 3.0. NLTK's global reader would ask for a multilingual corpus that we don't use."""
    from nltk.corpus.reader import WordNetCorpusReader

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            return None

    with warnings.catch_warnings(action="ignore"):
        return Reader(find_corpus("wordnet"), None)


def open_wordnet_pt() -> Iterator[tuple[str, str]]:
    """OpenWordNet-PT's (synset name, lemma) entries."""
    with find_corpus("omw-1.4").join("por/wn-data-por.tab").open() as stream:
        for line in stream.read().decode().splitlines():
            name, kind, *rest = line.split("\t")
            if kind == "lemma":
                yield name, rest[0]
