"""Stream the texts of a corpus."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from .nltk_corpora import corpus_texts
from .table import Options, open_table

_PART = 100_000


def read_corpus(
    sources: Iterable[Path | str], options: Options | None = None
) -> Iterator[str | Doc]:
    """Read text files, tables with a text column, DocBins, folders of these, or "nltk:NAME"."""
    for source in sources:
        path = Path(source)
        if str(source).startswith("nltk:"):
            for text in corpus_texts(str(source).removeprefix("nltk:")):
                yield from _in_parts(text)
        elif path.is_dir():
            files = (file for file in path.rglob("*") if file.is_file() and file.name[0] != ".")
            yield from read_corpus(sorted(files), options)
        elif path.suffix.lower() == ".spacy":
            yield from DocBin().from_disk(path).get_docs(Vocab())
        else:
            with open_table(path, None, options) as table:
                for _, texts in table:
                    yield from texts


def _in_parts(text: str) -> Iterator[str]:
    """A book as parts that end with a sentence."""
    start = 0
    while start < len(text):
        end = text.find(". ", start + _PART, start + 2 * _PART) + 1 or start + 2 * _PART
        yield text[start:end]
        start = end
