"""How often a claim is accepted as following from its source, beside an NLI cross-encoder."""

import csv
import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
import typer

from spacy_flexsts.model import DEFAULT
from spacy_flexsts.storage import Array

from . import peers, tasks
from .results import publish
from .written_text import checks

_COPIES = 300
_OPPOSITES = {"antes": "depois", "maior": "menor", "máximo": "mínimo", "superior": "inferior"}
_OPPOSITES |= {"primeiro": "último", "início": "fim", "acima": "abaixo", "mais": "menos"}
_OPPOSITES |= {opposite: word for word, opposite in _OPPOSITES.items()}
_DENIABLE = (
    r"(?<!não )\b(?=(?:é|são|foi|foram|será|serão|pode|podem|poderá|deve|devem|deverá|tem)\b)"
)


class Claim(NamedTuple):
    kind: str
    lang: str
    source: str
    text: str


def _changed(sentence: str, random: Random) -> Iterator[str]:
    """With a negation, a number or a direction changed, where the sentence has one."""
    yield re.sub(r"\bnão ", "", sentence, count=1)
    yield re.sub(_DENIABLE, "não ", sentence, count=1)
    yield re.sub(r"\d+", lambda x: str(int(x[0]) + random.randint(1, 9)), sentence, count=1)
    yield re.sub(rf"\b({'|'.join(_OPPOSITES)})\b", lambda x: _OPPOSITES[x[0]], sentence, count=1)


def from_passages(split: str) -> Iterator[Claim]:
    """Sentences of real passages: FaQuAD's for the test, and news to choose settings on."""
    random, news = Random(0), tasks.lines("parallel/ntrex.pt-br")
    passages = [" ".join(news[start : start + 5]) for start in range(0, len(news), 5)]
    if split == "test":
        passages = [text for text, _ in tasks.faquad().indexed]
    sentences = [
        (passage, sentence)
        for passage in passages
        for sentence in re.split(r"(?<=[a-zà-ú]{3}[.!]) (?=[A-Z])", passage)
        if 6 <= len(sentence.split()) <= 70 and DEFAULT.knowledge("pt").analyser(sentence).sentences
    ]
    for passage, sentence in random.sample(sentences, _COPIES):
        yield Claim("copied sentences", "pt", passage, sentence)
        if changed := [each for each in _changed(sentence, random) if each not in passage]:
            yield Claim("changed sentences", "pt", passage, random.choice(changed))


def claims(split: str) -> Iterator[Claim]:
    for line in checks("support-dev"):
        yield Claim(f"support-dev: {line['want']}", line["lang"], line["source"], line["claim"])
    yield from from_passages(split)
    lines = tasks.lines("wiki-nli/paragraph-val.tsv")
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        want = "supported" if row["gold_label"] == "entailment" else "unsupported"
        yield Claim(f"paragraph-val: {want}", "en", row["sentence1"], row["sentence2"])


def accepted(rows: list[Claim]) -> Array:
    components = {lang: peers.ours(lang) for lang in ("pt", "en")}
    labels = (components[x.lang].relate_pairs([(x.source, x.text)])[0].label for x in rows)
    return np.array([label in ("entails", "equivalent") for label in labels])


def main(split: str = "test", with_peers: bool = True) -> None:
    rows = list(claims(split))
    found, kinds = {"bare": accepted(rows)}, np.array([row.kind for row in rows])
    if with_peers:
        found["NLI"] = peers.nli([(row.source, row.text) for row in rows]) > 0.5
    table: dict[str, dict[str, object]] = {
        kind: {"claims": int((kinds == kind).sum())}
        | {name: float(each[kinds == kind].mean()) for name, each in found.items()}
        for kind in dict.fromkeys(kinds.tolist())
    }
    publish("claims", table, "Shares of claims that are accepted")


if __name__ == "__main__":
    typer.run(main)
