"""The pairs that teach the relation. Each source's label allows a set of our five relations."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from spacy_flexsts.model import Model
from spacy_flexsts.relate.labels import LABELS, SWAPPED, label_named, stands_for
from spacy_flexsts.text.languages import CODES
from spacy_flexsts.text.terms import scrambled

from .. import texts
from ..benchmarks import ASSETS, pair_key, without_later_pairs
from ..entailment import SETS, held_out_keys, rows_of
from ..neighbours import neighbours
from ..written_text import Line, groups
from .minimal_pairs import APART, NOT_SAME, SAME, Maker
from .retyping import retyped

_LAYER_SHARE = 16  # One group in this many is kept from the judge, for the last layer to learn on.
_ENTAILS = ("entails",)
_CLAIMS = {"+": _ENTAILS, "-": ("contradicts",), "?": ("different",)}
Labelled = tuple[str, str, Sequence[str]]


class Example(NamedTuple):
    a: str
    b: str
    allowed: Sequence[str]
    langs: tuple[str, str]

    def swapped(self) -> "Example":
        allowed = [LABELS[SWAPPED[LABELS.index(label)]] for label in self.allowed]
        return Example(self.b, self.a, allowed, self.langs[::-1])


class Sources:
    """Those for the judge, or those for the last layer. No group of texts is in both."""

    def __init__(self, model: Model, random: Random, *, for_layer: bool = False) -> None:
        self._model, self._random, self._for_layer = model, random, for_layer
        self._families = [each for each in groups("families") if self._is_own(each[0].pt)]

    def draw(self, shares: dict[str, int], count: int) -> Iterator[tuple[str, Example]]:
        """Each source, by name, gives its share. None repeats a pair before it has given all."""
        for name, share in shares.items():
            make: Callable[[], Iterable[Example]] = getattr(self, name)
            wanted = round(count * share / sum(shares.values()))
            while wanted > 0 and (found := list(make())):
                yield from ((name, x) for x in self._random.sample(found, min(wanted, len(found))))
                wanted = 0 if self._for_layer else wanted - len(found)

    def families(self) -> Iterator[Example]:
        """A family has few pairs that mean the same, so most of its others are left out."""
        random = self._random
        for family in self._families:
            has_extension = any(line.mark == "p" for line in family)
            for x, y in combinations(sorted(family), 2):
                allowed = _between(x.mark, y.mark, has_extension)
                is_close = _overlap(x.en, y.en) > 0.4
                chance = 1 if allowed == SAME or is_close else 0.6 if y.mark == "p" else 0.15
                if random.random() < chance * (1 if has_extension else 0.5):
                    langs = random.choices(list(product(CODES, CODES)), [60, 2, 2, 36])[0]
                    a, b = (
                        self._typed(line, lang) for line, lang in zip((x, y), langs, strict=True)
                    )
                    yield Example(a, b, allowed, (langs[0], langs[1]))

    def claims(self) -> Iterator[Example]:
        for passage, *claims in groups("claims"):
            for claim, lang in product(claims, CODES) if self._is_own(passage.pt) else ():
                pair = (getattr(line, lang) for line in (passage, claim))
                yield Example(*pair, _CLAIMS[claim.mark], (lang, lang))  # type: ignore[call-arg]

    def neighbours(self) -> Iterator[Example]:
        for lang, a, b, label in neighbours("train"):
            yield from self._own(lang, [(a, b, APART if label == "different" else (label,))])

    def written(self) -> Iterator[Example]:
        for lang in CODES:
            yield from self._own(lang, ((a, b, (x,)) for a, b, x in texts.written_relations(lang)))

    def messages(self) -> Iterator[Example]:
        """A message beside itself: retyped, translated, as a question, or with another added."""
        random = self._random
        for family in self._families:
            lang, line = random.choice(("pt", *CODES)), random.choice(family)
            text, langs = getattr(line, lang), (lang, lang)
            kind = random.choices(("retyped", "translated", "asked", "added"), (4, 1, 3, 2))[0]
            if kind == "retyped":
                hasty = text.rstrip("?") if random.random() < 0.5 else text
                yield Example(
                    text, retyped(retyped(hasty, lang, random), lang, random), SAME, langs
                )
            elif kind == "translated":
                yield Example(line.pt, line.en, SAME, ("pt", "en"))
            elif kind == "added":
                both = [text, getattr(random.choice(random.choice(self._families)), lang)]
                yield Example(" ".join(random.sample(both, 2)), text, _ENTAILS, langs)
            elif "?" not in line.pt + line.en and line.pt.endswith("."):
                yield Example(text.rstrip(".") + "?", text, ("different",), langs)

    def edits(self) -> Iterator[Example]:
        """Small changes by rule, to messages and to sentences of news."""
        translations = self._random.sample(texts.translations(), 8_000) + texts.written("messages")
        for side, lang in enumerate(CODES):
            sentences = [pair[side] for pair in translations if 2 < len(pair[side].split()) < 35]
            maker = Maker(self._model.knowledge(lang), sentences, self._random)
            yield from self._own(lang, maker.pairs(6_000))

    def near_misses(self) -> Iterator[Example]:
        """Two wordings of one meaning, in one of which a word that both had is exchanged."""
        random = self._random
        makers = {lang: Maker(self._model.knowledge(lang), [], random) for lang in CODES}
        for family in self._families:
            alike, lang = [x for x in family if x.mark == "a"], random.choice(("pt", *CODES))
            a, b = (getattr(line, lang) for line in random.sample(alike * 2, 2))
            changed = makers[lang].with_a_sibling(b)
            gone = set(b.lower().split()) - set((changed or b).lower().split())
            if changed and gone and gone <= set(a.lower().split()):
                yield Example(a, changed, APART, (lang, lang))

    def obligations(self) -> Iterator[Example]:
        """In a statement, what must be done is not what may or need not be."""
        lines = [x for group in self._families + groups("claims") for x in group if "?" not in x.en]
        for lang in CODES:
            maker = Maker(self._model.knowledge(lang), [], self._random)
            stated = (
                getattr(x, lang) for x in lines if x.en.endswith(".") and " I " not in f" {x.en}"
            )
            changed = ((text, maker.with_another_modal(text)) for text in stated)
            yield from self._own(lang, ((a, b, NOT_SAME) for a, b in changed if b))

    def paws(self) -> Iterator[Example]:
        """Its look-alikes hold the same words, so neither says less."""
        return (x if x.allowed == SAME else x._replace(allowed=APART) for x in self._public("PAWS"))

    def assin(self) -> Iterator[Example]:
        return self._public("ASSIN")

    def assin_2(self) -> Iterator[Example]:
        return self._public("ASSIN 2")

    def inferbr(self) -> Iterator[Example]:
        return self._public("InferBR")

    def inferences(self) -> Iterator[Example]:
        """English, from Wikipedia and from people's edits of SNLI."""
        yield from self._public("Edited SNLI")
        for name in ("base", "edit_other", "edit_premise"):
            rows = _table(f"wiki-nli/{name}-train.tsv")
            named = ((r["sentence1"], r["sentence2"], label_named(r["gold_label"])) for r in rows)
            yield from self._covered("en", [(a, b, label) for a, b, label in named if label])

    def rewrites(self) -> Iterator[Example]:
        """People's simpler versions, translations of one sentence, and negations."""
        simpler = (row for row in _table("porsimples/nat_str.tsv") if row["changed"] == "S")
        pairs = ((row["sentence_text_from"], row["sentence_text_to"]) for row in simpler)
        yield from self._own("pt", ((a, b, SAME + _ENTAILS) for a, b in pairs))
        for lang in CODES:
            alike = texts.translations_of_one_sentence(lang)[:1_000]
            yield from self._own(lang, ((a, b, SAME) for a, b in alike))
        negated = _table("cannot/wikifactcheck_english_1.tsv")[:1_000]
        yield from self._own("en", ((r["sentence"], r["negated"], APART[:1]) for r in negated))

    def scored(self) -> Iterator[Example]:
        """STS-B's scores say which pairs are equivalent, and which are far from it."""
        for lang in CODES:
            for a, b, gold in without_later_pairs(f"stsb/stsb-{lang}-train.csv").rows():
                if gold >= 4.8 or gold <= 3.4:
                    allowed = SAME if gold >= 4.8 else APART if gold <= 2 else NOT_SAME
                    yield from self._own(lang, [(a, b, allowed)])

    def _public(self, name: str) -> Iterator[Example]:
        relations = next(each for each in SETS if each.name == name)
        return self._covered(relations.lang, rows_of(relations, "train"))

    def _covered(self, lang: str, rows: Sequence[tuple[str, str, str]]) -> Iterator[Example]:
        covered = stands_for({label for _, _, label in rows})
        return self._own(lang, ((a, b, tuple(sorted(covered[label]))) for a, b, label in rows))

    def _own(self, lang: str, rows: Iterable[Labelled]) -> Iterator[Example]:
        held_out = held_out_keys("dev", "test")
        for a, b, allowed in rows:
            if self._is_own(a) and pair_key((a, b)) not in held_out:
                yield Example(a, b, allowed, (lang, lang))

    def _is_own(self, text: str) -> bool:
        return (scrambled(text) % _LAYER_SHARE == 0) == self._for_layer

    def _typed(self, line: Line, lang: str) -> str:
        text: str = getattr(line, lang)
        return retyped(text, lang, self._random) if self._random.random() < 0.2 else text


def _between(first: str, second: str, has_extension: bool) -> tuple[str, ...]:
    """By two lines' marks, in alphabetical order. Only a family with a `p` marks contradictions."""
    if first == second:
        return SAME
    if first != "a" or not has_extension:
        return APART
    return ({"p": "entailed", "x": "contradicts"}.get(second, "different"),)


def _overlap(a: str, b: str) -> float:
    x, y = set(a.lower().split()), set(b.lower().split())
    return len(x & y) / len(x | y)


def _table(name: str) -> list[dict[str, str]]:
    with (ASSETS / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
