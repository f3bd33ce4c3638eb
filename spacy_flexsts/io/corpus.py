"""Stream the texts of a corpus."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from .layout import Options
from .table import Purpose, open_table

_PART = re.compile(r"(?s).{1,100000}(?:.{0,99999}?\.(?= )|.{0,100000})")  # ends a sentence
_CORPUS = Purpose(lambda columns: columns.with_texts(1, 2), may_be_one_column=True)


def read_corpus(
    sources: Iterable[Path | str], options: Options | None = None
) -> Iterator[str | Doc]:
    """Read text files, tables with a text column, DocBins, folders of these, or "nltk:NAME"."""
    for source in sources:
        path = Path(source)
        if str(source).startswith("nltk:"):
            for book in nltk_texts(str(source).removeprefix("nltk:")):
                yield from _PART.findall(book)
        elif path.is_dir():
            files = (file for file in path.rglob("*") if file.is_file() and file.name[0] != ".")
            yield from read_corpus(sorted(files), options)
        elif path.suffix.lower() == ".spacy":
            yield from DocBin().from_disk(path).get_docs(Vocab())
        else:
            with open_table(path, _CORPUS, options) as table:
                yield from (text for _, texts in table for text in texts)


def find_corpus(name: str, *, download: bool = True) -> Any:
    """The root of one of NLTK's corpora, found through `NLTK_DATA` or else downloaded."""
    import nltk

    for resource in (f"corpora/{name}.zip/{name}/", f"corpora/{name}"):
        with suppress(LookupError):
            return nltk.data.find(resource)
    if download and nltk.download(name, quiet=True):
        return find_corpus(name, download=False)
    raise FileNotFoundError(
        f"NLTK's corpus {name!r} is not installed and could not be downloaded. "
        f"Run 'python -m nltk.downloader {name}', or set NLTK_DATA to a folder that has it."
    )


def nltk_texts(name: str) -> Iterator[str]:
    """A corpus's documents or tagged sentences. NLTK's own reader knows its files and encodings."""
    from nltk import corpus
    from nltk.corpus import reader as readers

    refusal = f"nltk:{name} is no plain, tagged or parsed corpus of NLTK's. Export it as text."
    if not isinstance(getattr(corpus, name, None), corpus.LazyCorpusLoader | readers.CorpusReader):
        raise ValueError(refusal)
    root, reader = find_corpus(name), getattr(corpus, name)
    if name == "machado":  # Its own reader wants a sentence splitter that is a further download.
        reader = readers.PlaintextCorpusReader(root, r"(?!\.).*\.txt", encoding="latin-1")
    files = reader.fileids()  # Only now does a lazy reader show its class.
    if isinstance(reader, readers.PlaintextCorpusReader):
        return (" ".join(reader.raw(file).split()) for file in files)
    if isinstance(reader, readers.TaggedCorpusReader | readers.SyntaxCorpusReader):
        return (re.sub("[=_]", " ", " ".join(words)) for words in reader.sents())
    raise ValueError(refusal)
