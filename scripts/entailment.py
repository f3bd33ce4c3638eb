"""The public sets of paraphrases and entailments, under our labels."""

import csv
from dataclasses import dataclass
from functools import cache
from typing import Any

from defusedxml import ElementTree

from spacy_flexsts.relate.labels import label_named

from .benchmarks import ASSETS, BENCHMARKS, SEMREL, pair_key, read

Row = tuple[str, str, str]
_PAWS_HELD_OUT = 800


@dataclass(frozen=True)
class RelationSet:
    name: str
    lang: str
    train: tuple[str, ...]
    dev: tuple[str, ...]
    test: tuple[str, ...]


def _assin(split: str) -> tuple[str, ...]:
    return tuple(f"assin/assin-{variant}-{split}.xml" for variant in ("ptbr", "ptpt"))


def _snli(split: str) -> tuple[str, ...]:
    return tuple(f"cad-snli/{kind}-{split}.tsv" for kind in ("original", "revised_combined"))


SETS = (
    # PAWS's training split could not be had, so its dev split is cut in two.
    RelationSet("PAWS", "en", ("paws/dev.tsv#rest",), ("paws/dev.tsv#first",), ("paws/test.tsv",)),
    RelationSet("ASSIN", "pt", _assin("train"), _assin("dev"), _assin("test")),
    RelationSet(
        "ASSIN 2", "pt", *((f"assin2/assin2-{s}.xml",) for s in ("train-only", "dev", "test"))
    ),
    RelationSet("InferBR", "pt", *((f"inferbr/{s}.csv",) for s in ("train", "val", "test"))),
    RelationSet("Edited SNLI", "en", _snli("train"), _snli("dev"), _snli("test")),
)


@cache
def _read(file: str) -> list[Row]:
    name, _, part = file.partition("#")
    if name.endswith(".xml"):
        pairs = ElementTree.parse(ASSETS / name).iter("pair")
        rows = [(p.findtext("t"), p.findtext("h"), p.get("entailment")) for p in pairs]
    else:
        with (ASSETS / name).open(encoding="utf-8", newline="") as lines:
            quoting: Any = csv.QUOTE_NONE if name.startswith("paws") else csv.QUOTE_MINIMAL
            table = csv.DictReader(
                lines, delimiter="\t" if name.endswith("tsv") else ",", quoting=quoting
            )
            rows = list(map(_from_table, table))
    chosen = {"": rows, "first": rows[:_PAWS_HELD_OUT], "rest": rows[_PAWS_HELD_OUT:]}[part]
    return [(a, b, label) for a, b, name in chosen if (label := label_named(name))]


def _from_table(row: dict[str, str]) -> Row:
    if "premise" in row:  # InferBR
        return (
            row["premise"],
            row["hypothesis"],
            ("contradicts", "entails", "different")[int(row["label"])],
        )
    label = row.get("gold_label") or ("different", "equivalent")[int(row["label"])]
    return row["sentence1"], row["sentence2"], label


@cache
def held_out_keys(*splits: str) -> frozenset[frozenset[str]]:
    """The pairs in these splits of any set, of relations or of scores."""
    relations = (
        row for each in SETS for s in splits for file in getattr(each, s) for row in _read(file)
    )
    files = (file for each in (*BENCHMARKS, SEMREL) for s in splits for file in getattr(each, s))
    scores = (pair for file in files for pair in read(file).pairs)
    return frozenset(pair_key(row[:2]) for rows in (relations, scores) for row in rows)


def rows_of(relations: RelationSet, split: str) -> list[Row]:
    """A split, less the pairs of every split that is reported on after it."""
    rows = [row for file in getattr(relations, split) for row in _read(file)]
    later = {"train": ("dev", "test"), "dev": ("test",), "test": ()}[split]
    return [row for row in rows if not later or pair_key(row[:2]) not in held_out_keys(*later)]
