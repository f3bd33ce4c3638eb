"""Fit the confidence of `match`, on FAQs that are made from training data, into training/model/."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
import typer
from scipy.optimize import minimize
from scipy.special import expit

from spacy_flexsts.compare.scorer import Scorer
from spacy_flexsts.index.collection import Collection, Label, Record
from spacy_flexsts.index.confidence import Factors, features
from spacy_flexsts.index.entries import Describer, Entry
from spacy_flexsts.index.matcher import Matcher
from spacy_flexsts.index.ranking import Ranker
from spacy_flexsts.index.tuning import BY_MEANING
from spacy_flexsts.memo import Memo
from spacy_flexsts.model import Model
from spacy_flexsts.storage import Array, write_bytes
from spacy_flexsts.text.terms import Text

from . import tasks, texts
from .rebuilt import rebuilt_model, tables_for
from .written_text import groups

Entries = list[list[str]]
"""Each entry's phrasings."""
_ASKED = 60  # messages to each FAQ
_PHRASINGS = (1, 1, 1, 1, 1, 2, 3, 5, 5, 10, 20, 50)
_TAKEN_OUT = (0, 0, 0, 0.1, 0.25, 0.5)  # the share of an FAQ's entries
_NEAR_MISSES = 0.25  # the chance that an entry is asked something else on its subject
_STIFFNESS = 0.02
_MOST_TEXTS = 3_000
_NO_INTENTS = {"contentonly", "outofdomain", "confirmation", "rejection"}


class Source(NamedTuple):
    lang: str
    entries: Entries
    faqs: int  # how many are made from it
    near_misses: Mapping[str, list[str]] = {}  # by an entry's first phrasing


class Faq(NamedTuple):
    indexed: list[tuple[str, Label]]
    asked: list[tuple[str, Label]]


class Case(NamedTuple):
    features: Factors
    is_right: bool


def _grouped(rows: Iterable[tuple[str, object]]) -> Entries:
    found = defaultdict[object, dict[str, str]](dict)
    for text, key in rows:
        if len(found[key]) < 80 and text.strip() and texts.is_free(text):
            found[key].setdefault(text.lower(), text)
    return [list(each.values()) for each in found.values() if each]


def _listed(name: str, heading: str) -> Entries:
    """From a file in which each heading is followed by its phrasings, as a list."""
    parts = "\n".join(tasks.lines(f"text/{name}")).split(heading)[1:]
    lines = (
        (line, i) for i, part in enumerate(parts) for line in re.findall(r"(?m)^ *- (.+)", part)
    )
    return _grouped((line, i) for line, i in lines if "editorial" not in line)


def _sources() -> Iterator[Source]:
    spoken = [row for row in tasks.massive() if row.partition == "train"]
    families = list(enumerate(groups("families")))
    for lang in ("pt", "en"):
        yield Source(lang, _grouped((getattr(row, lang), row.intent) for row in spoken), 40)
        yield Source(lang, _listed(f"ms-chitchat/{lang}.qna_chitchat_professional.qna", "# ? "), 25)
        lines = [(getattr(line, lang), (i, line.mark)) for i, group in families for line in group]
        # A family's meanings are written to be confused, as only some entries of an FAQ are.
        yield Source(lang, _grouped(lines), 12)
        firsts = _grouped(line for line in lines if line[1][1] == "a")
        others = {
            getattr(line, lang): [getattr(x, lang) for x in group if x.mark in "bc"]
            for _, group in families
            for line in group
        }
        yield Source(lang, firsts, 30, others)
    yield Source("en", _listed("bitext/train_customer_service.yml", "- intent:"), 20)
    for name in ("development", "test-banking", "test-finance"):
        rows = map(json.loads, tasks.lines(f"text/dstc11-intents/{name}.jsonl"))
        yield Source("en", _grouped((row["utterance"], row["intent"]) for row in rows), 20)
    turns = (turn for industry in texts.INDUSTRIES for turn in texts.turns(industry))
    intents = ((turn["utterance"], turn["intent"]) for turn in turns)
    found = _grouped(row for row in intents if row[1].isalpha() and row[1] not in _NO_INTENTS)
    yield Source("en", [each for each in found if len(each) > 9], 20)


def _faq(source: Source, strangers: list[str], random: Random, *, is_largest: bool) -> Faq:
    """Its entries are neighbours in their source. `strangers` are messages on other subjects."""
    entries, most = source.entries, random.choice(_PHRASINGS)
    limit = min(len(entries), _MOST_TEXTS // min(most, len(entries[0])))
    # Few FAQs have three entries, or thousands.
    size = round(3 * (limit / 3) ** random.triangular(0, 1, 1 if limit < 200 else 0.4))
    size = limit if is_largest else size
    stretch = min(len(entries), size * random.choice((1, 2, 4)))
    first = random.randint(0, len(entries) - stretch)
    taken_out, is_even = random.choice(_TAKEN_OUT), random.random() < 0.7
    faq = Faq([], [])
    for label, entry in enumerate(random.sample(entries[first : first + stretch], size)):
        own = random.sample(entry, len(entry))
        count = min(most if is_even else random.randint(1, most), max(len(own) - 1, 1))
        if label < 2 or random.random() >= taken_out:
            faq.indexed.extend((text, label) for text in own[:count])
        faq.asked.extend((text, label) for text in own[count:][: 1 + _ASKED // size])
        if (misses := source.near_misses.get(entry[0])) and random.random() < _NEAR_MISSES:
            faq.asked.append((random.choice(misses), None))
    asked = random.sample(faq.asked, min(len(faq.asked), _ASKED))
    asked += [random.choice(faq.indexed), *((text, None) for text in random.sample(strangers, 2))]
    if random.random() < 0.15:
        faq.indexed.extend((text, None) for text in random.sample(strangers, 100))
    return Faq(faq.indexed, asked)


def _entry(describer: Describer, analysed: Memo[str, Text], text: str) -> Entry:
    return describer.entries([analysed[text]])[0]


def cases(model: Model) -> Iterator[Case]:
    random, sources = Random(0), list(_sources())
    for source in sources:
        tables, analysed = (
            tables_for(model, source.lang),
            Memo(model.knowledge(source.lang).analyser),
        )
        scorer, describer = Scorer(model.system, tables), Describer(tables)
        described = Memo(partial(_entry, describer, analysed))
        others = (each for each in sources if each.lang == source.lang and each is not source)
        strangers = [text for each in others for entry in each.entries[:100] for text in entry[:3]]
        for number in range(source.faqs):
            faq = _faq(source, strangers, random, is_largest=number < 2)
            records = [Record(i, text, None, label) for i, (text, label) in enumerate(faq.indexed)]
            collection = Collection(has_labels=True).plus(
                records, (described[r.text] for r in records)
            )
            ranker = Ranker(
                collection, scorer, describer, analysed.__getitem__, BY_MEANING[source.lang]
            )
            queries = ranker.queries([analysed[text] for text, _ in faq.asked])
            found = Matcher(ranker, {}).standings(queries, 1, None)
            for (_, wanted), ranked in zip(faq.asked, found, strict=True):
                if ranked and (label := collection.passage(ranked[0].row)[0].label) is not None:
                    yield Case(features(ranked), label == wanted)


def fitted(found: list[Case]) -> Factors:
    """By maximum likelihood."""
    names, is_right = found[0].features, np.array([each.is_right for each in found])
    inputs = [np.array([[*x.features[name].values()] for x in found], float) for name in names]
    cuts = np.cumsum([matrix.shape[1] for matrix in inputs])

    def cost(weights: Array) -> tuple[float, Array]:
        factors = [expit(x @ w) for x, w in zip(inputs, np.split(weights, cuts), strict=False)]
        chances = np.prod(factors, axis=0).clip(1e-12, 1 - 1e-12)
        loss = -np.log(np.where(is_right, chances, 1 - chances)).sum()
        errors = (chances - is_right) / (1 - chances)
        slopes = [errors * (1 - factor) @ x for x, factor in zip(inputs, factors, strict=True)]
        return loss + _STIFFNESS * weights @ weights, np.hstack(slopes) + 2 * _STIFFNESS * weights

    weights = iter(minimize(cost, np.zeros(cuts[-1]), jac=True).x.round(4).tolist())
    return {factor: {name: next(weights) for name in own} for factor, own in names.items()}


def main() -> None:
    model = rebuilt_model()
    weights = fitted(list(cases(model)))
    write_bytes(model.path("confidence.json"), json.dumps(weights, indent=1).encode())


if __name__ == "__main__":
    typer.run(main)
