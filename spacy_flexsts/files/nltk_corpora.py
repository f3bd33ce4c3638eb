"""NLTK's corpora, found through `NLTK_DATA` or fetched by NLTK's downloader."""

import warnings
from collections.abc import Iterator
from typing import Any


def find_corpus(name: str, *, download: bool = True) -> Any:
    """The corpus's root as an NLTK path pointer."""
    import nltk

    for resource in (f"corpora/{name}.zip/{name}/", f"corpora/{name}"):
        try:
            return nltk.data.find(resource)
        except LookupError:
            continue
    if download and nltk.download(name, quiet=True):
        return find_corpus(name, download=False)
    raise FileNotFoundError(
        f"NLTK's corpus {name!r} is not installed and could not be downloaded. "
        f"Run 'python -m nltk.downloader {name}', or set NLTK_DATA to a folder that has it."
    )


def corpus_texts(name: str) -> Iterator[str]:
    """The sentences of mac_morpho, or the documents of a plain-text corpus."""
    from nltk.corpus.reader import CorpusReader, MacMorphoCorpusReader

    root = find_corpus(name)
    if name == "mac_morpho":
        for sentence in MacMorphoCorpusReader(root, r"(?!\.).*\.txt", encoding="latin-1").sents():
            yield " ".join(sentence).replace("=", " ")
        return
    # The corpora's own readers want a sentence splitter that is a further download.
    reader = CorpusReader(root, r".*\.txt", encoding="latin-1")
    if not reader.fileids():
        raise ValueError(f"NLTK's corpus {name!r} has no .txt files. Export it as text first.")
    for file in reader.fileids():
        with reader.open(file) as stream:
            yield " ".join(stream.read().split())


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
