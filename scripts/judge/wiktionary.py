"""Wiktionary's Portuguese words with their English glosses, from a StarDict dictionary."""

import gzip
import re
import struct
import tarfile
from functools import cache
from typing import NamedTuple

from ..benchmarks import ASSETS

_MOST_GLOSSES, _LONGEST_GLOSS = 3, 2  # of a word; in words


class Wiktionary(NamedTuple):
    glosses: dict[str, list[str]]  # by headword, the commonest sense first
    lemmas: dict[str, str]  # by inflected form


@cache
def wiktionary() -> Wiktionary:
    with tarfile.open(ASSETS / "parallel/wiktionary-pt-en.tar.gz") as archive:
        files = {each.name.rpartition(".")[2]: archive.extractfile(each) for each in archive}
        parts = {ending: file.read() for ending, file in files.items() if file}
    articles, headwords = gzip.decompress(parts["dz"]), []
    glosses: dict[str, list[str]] = {}
    for spelling, place in re.findall(rb"(?s)([^\0]+)\0(.{8})", parts["idx"]):
        start, size = struct.unpack(">II", place)
        headwords.append(word := spelling.decode())
        senses = re.findall("<li>(.*?)</li>", articles[start : start + size].decode())
        short = [gloss for gloss in map(_gloss, senses) if 0 < len(gloss.split()) <= _LONGEST_GLOSS]
        if word.islower() and short:
            glosses.setdefault(word, list(dict.fromkeys(short))[:_MOST_GLOSSES])
    forms = re.findall(rb"(?s)([^\0]+)\0(.{4})", parts["syn"])
    return Wiktionary(glosses, {f.decode(): headwords[int.from_bytes(at)] for f, at in forms})


def _gloss(sense: str) -> str:
    """A sense's first wording, without its notes, markup and article."""
    wording = re.split("[,;]", re.sub(r"\(.*?\)|<.*?>", "", sense))[0].strip()
    return re.sub("^(to|an?|the) ", "", wording)
