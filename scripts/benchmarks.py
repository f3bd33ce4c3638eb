"""The public benchmarks, and their splits with the overlaps between them removed."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from spacy_flexsts.io.datasets import Labelled, read_labelled
from spacy_flexsts.io.layout import Options
from spacy_flexsts.learn.metrics import Domain, mean_pearson
from spacy_flexsts.storage import Array
from spacy_flexsts.text.languages import CODES, MIXED

Score = Callable[[Sequence[tuple[str, str]]], Array]
ASSETS = Path("assets")
with (Path(__file__).parent / "sources.tsv").open(encoding="utf-8") as _file:
    SOURCES = list(csv.DictReader(_file, delimiter="\t"))


def _folder(name: str) -> tuple[str, ...]:
    return tuple(row["file"] for row in SOURCES if row["file"].startswith(f"{name}/"))


@dataclass(frozen=True)
class Benchmark:
    name: str
    lang: str
    test: tuple[str, ...]  # several files are domains, averaged by their sizes
    dev: tuple[str, ...]
    train: tuple[str, ...] = ()

    def is_fetched(self) -> bool:
        return all((ASSETS / file).exists() for file in self.test + self.dev + self.train)


def _assin(name: str, variant: str) -> Benchmark:
    train = ("assin/assin-ptbr-train.xml", "assin/assin-ptpt-train.xml")
    stem = f"assin/assin-{variant}"
    return Benchmark(name, "pt", (f"{stem}-test.xml",), (f"{stem}-dev.xml",), train)


def _stsb(lang: str) -> Benchmark:
    files = ((f"stsb/stsb-{lang}-{split}.csv",) for split in ("test", "dev", "train"))
    return Benchmark(f"STS-B {lang}", lang, *files)


ASSIN_BR, ASSIN_PT = _assin("ASSIN BR", "ptbr"), _assin("ASSIN PT", "ptpt")
SEMEVAL = Benchmark("SemEval-15", "en", _folder("semeval2015"), _folder("semeval2014"))
BENCHMARKS = (
    ASSIN_BR,
    ASSIN_PT,
    Benchmark(
        "ASSIN 2", "pt", *((f"assin2/assin2-{s}.xml",) for s in ("test", "dev", "train-only"))
    ),
    _stsb("pt"),
    _stsb("en"),
    SEMEVAL,
)


SEMREL = Benchmark("SemRel", "en", ("semrel/test.csv",), ("semrel/dev.csv",))
MIXED_STSB = Benchmark(
    "STS-B pt-en", MIXED, *((f"stsb/stsb-{MIXED}-{s}.csv",) for s in ("test", "dev", "train"))
)
"""Its files are made as they are read: the first texts in Portuguese, and the second in English."""


@cache
def read(file: str) -> Labelled:
    if MIXED in file:
        pt, en = (read(file.replace(MIXED, code)) for code in CODES)
        return replace(en, pairs=[(x[0], y[1]) for x, y in zip(pt.pairs, en.pairs, strict=True)])
    if not (ASSETS / file).exists():
        raise SystemExit(f"{ASSETS / file} is missing. Run 'spacy project run fetch' first.")
    if file.startswith("semrel/"):
        return _semrel(ASSETS / file)
    scale = (1, 5) if file.endswith(".xml") else (0, 5)
    return read_labelled(ASSETS / file, Options(scale=scale))


def _semrel(path: Path) -> Labelled:
    """Both texts are in one cell, parted by a newline or a tab."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    parted = (re.split("[\n\t]", row["Text"], maxsplit=1) for row in rows)
    return Labelled([(a, b) for a, b in parted], [float(row["Score"]) for row in rows], (0, 1))


def pair_key(pair: Iterable[str]) -> frozenset[str]:
    return frozenset(re.sub(r"\W", "", text.lower()) for text in pair)


@cache
def _keys_of(name: str) -> frozenset[frozenset[str]]:
    """The pairs in one split of any benchmark."""
    files = [
        f for each in (*BENCHMARKS, SEMREL) for f in getattr(each, name) if (ASSETS / f).exists()
    ]
    return frozenset(pair_key(pair) for file in files for pair in read(file).pairs)


@cache
def without_later_pairs(file: str, name: str = "train") -> Labelled:
    """A train file less the pairs of every dev and test set, or a dev file less the test sets'.

    A row of STS-B goes in every language if it goes in one.
    """
    data, later = read(file), _keys_of("test")
    if name == "train":
        later |= _keys_of("dev")
    versions = [read(re.sub("stsb-[a-z-]+-", f"stsb-{code}-", file)) for code in CODES]
    kept = [
        i
        for i in range(len(data.pairs))
        if not any(pair_key(version.pairs[i]) in later for version in versions)
    ]
    return Labelled([data.pairs[i] for i in kept], [data.gold[i] for i in kept], data.scale)


def split(benchmark: Benchmark, name: str) -> list[Labelled]:
    files = getattr(benchmark, name)
    return [read(file) if name == "test" else without_later_pairs(file, name) for file in files]


def training_files(lang: str) -> list[Labelled]:
    benchmarks = [each for each in (*BENCHMARKS, MIXED_STSB) if each.lang == lang]
    files = dict.fromkeys(file for each in benchmarks for file in each.train)
    return list(map(without_later_pairs, files))


def all_texts(benchmark: Benchmark, name: str) -> list[str]:
    """The texts of a split's scored pairs, without their scores."""
    return [text for data in split(benchmark, name) for pair in data.pairs for text in pair]


def scored(score: Score, benchmark: Benchmark, name: str = "test") -> list[Domain]:
    return [(score(data.pairs), np.array(data.gold)) for data in split(benchmark, name)]


def pearson(score: Score, benchmark: Benchmark, name: str = "test") -> float:
    return float(mean_pearson(scored(score, benchmark, name)))
