"""Make pairs whose relation is known by rule, from single sentences.

The public sets hold next to none of the small, decisive changes that duplicates must survive, and
none of the harmless ones that customers make.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from spacy_flexsts.compare.conflicts.edits import Item, items_of
from spacy_flexsts.storage import Array
from spacy_flexsts.text.knowledge import Knowledge
from spacy_flexsts.text.profile import Profile
from spacy_flexsts.text.terms import Term, unaccented
from spacy_flexsts.text.vector_table import VectorTable
from spacy_flexsts.text.wordnet import SenseInventory

from .phrasebook import PHRASEBOOKS, Phrasebook

SAME = ("equivalent",)
APART = ("contradicts", "different")
NOT_SAME = ("entails", "entailed", "contradicts", "different")
Example = tuple[str, str, tuple[str, ...]]
"""Two texts, and the relations that may hold between them."""
_ENDINGS = ("ar ei ou aram arei".split(), "er i eu eram erei".split(), "ir i iu iram irei".split())
_OPEN = ("NOUN", "VERB", "ADJ", "ADV", "name", "word")


@dataclass
class Maker:
    """Each change takes a text and its items, and gives another text, or None if it cannot."""

    knowledge: Knowledge
    sentences: Sequence[str]
    random: Random

    def pairs(self, count: int) -> Iterator[Example]:
        for _ in range(count):
            if found := self._changed(self.random.sample(self.sentences, 10)):
                yield self._dressed(*found)
            if self.random.random() < 0.06:
                yield self._with_values()

    def changed(self, text: str) -> tuple[str, tuple[str, ...]] | None:
        """Another text, with its relations to this one; None if the change drawn does not fit."""
        found = self._changed([text])
        return found[1:] if found else None

    def _changed(self, texts: Sequence[str]) -> Example | None:
        """Draw a change, and make it to the first of the texts that it fits."""
        changes: list[tuple[Callable[[str, list[Item]], str | None], tuple[str, ...], int]] = [
            (self.other_of_its_kind, APART, 10),
            (self.any_other_word, APART, 3),
            (self.other_small_word, NOT_SAME, 6),
            (self.other_tense, APART, 2),
            (self.other_person_or_tense, APART, 4),
            (self.negated, ("contradicts",), 3),
            (self.swapped, APART, 2),
            (self.unrelated, ("different",), 2),
            (self.same_opening, APART, 2),
            (self.without_a_word, NOT_SAME, 4),
            (self.without_its_end, NOT_SAME, 3),
            (self.only_a_phrase, NOT_SAME, 3),
            (self.with_a_synonym, SAME, 3),
            (self.misspelt, SAME, 3),
            (self.reworded, SAME, 8),
            (self.list_turned, SAME, 3),
        ]
        ((change, relations, _),) = self.random.choices(changes, [c[2] for c in changes])
        for text in texts:
            if (changed := change(text, self._items(text))) and changed != text:
                return text, changed, relations
        return None

    def _dressed(self, a: str, b: str, relations: tuple[str, ...]) -> Example:
        """Neither a harmless change nor a long shared context alters a relation."""
        if self.random.random() < 0.25:
            b = self.random.choice([self.misspelt, self.reworded])(b, self._items(b)) or b
        if self.random.random() < 0.25:
            context = [
                s.rstrip(".?!")
                for s in self.random.sample(self.sentences, self.random.randint(1, 2))
            ]
            opening = f" {self._book.joiner} ".join([*context, ""])
            a, b = (opening + text[0].lower() + text[1:] for text in (a, b))
        return (
            (a.lower(), b.lower(), relations) if self.random.random() < 0.15 else (a, b, relations)
        )

    def other_of_its_kind(self, text: str, items: list[Item]) -> str | None:
        """Knee for shoulder: a word with a near vector, and no sense in common."""
        if (
            not (term := self._any(items, _OPEN))
            or not (vector := self._vectors.vectors([term.word])[0]).any()
        ):
            return None
        nearest = np.argsort(-(self._common_vectors @ vector))[: self.random.choice([8, 25])]
        words = [self.knowledge.lexicon.word(self._vectors.words[row]) for row in nearest]
        wordnet = self.knowledge.wordnet
        own = _implied_by(term.lemma, wordnet) | set(wordnet.senses(term.lemma))
        others = [
            word.norm
            for word in words
            if word.stem[:4] != term.stem[:4] and word.pos == term.word.pos
            if own.isdisjoint(wordnet.senses(word.lemma))
        ]
        return _replaced(text, term, self.random.choice(others)) if others else None

    def any_other_word(self, text: str, items: list[Item]) -> str | None:
        term = self._any(items, _OPEN)
        other = term and self._any(self._items(self.random.choice(self.sentences)), _OPEN)
        return (
            _replaced(text, term, other.text)
            if term and other and other.stem != term.stem
            else None
        )

    def other_small_word(self, text: str, items: list[Item]) -> str | None:
        return self._exchanged(text, self._book.contrasts)

    def other_tense(self, text: str, items: list[Item]) -> str | None:
        return self._exchanged(text, self._book.tenses)

    def other_person_or_tense(self, text: str, items: list[Item]) -> str | None:
        """In Portuguese, only a regular verb's ending may tell who did it, and when."""
        for endings in _ENDINGS if self.knowledge.lang == "pt" else ():
            for term in (item.term for item in items if item.word_class == "VERB"):
                forms = [term.lemma[:-2] + ending for ending in endings[1:]]
                if term.lemma.endswith(endings[0]) and term.norm in forms:
                    return _replaced(text, term, self.random.choice(forms))
        return None

    def with_another_modal(self, text: str) -> str | None:
        return self._exchanged(text, self._book.modals)

    def with_a_sibling(self, text: str) -> str | None:
        return self.other_of_its_kind(text, self._items(text))

    def reworded(self, text: str, items: list[Item]) -> str | None:
        if self.random.random() < 0.25:
            return self.random.choice(self._book.frames).format(text[0].lower() + text[1:])
        return self._exchanged(text, self._book.rewordings)

    def negated(self, text: str, items: list[Item]) -> str | None:
        negation = self._any(items, ("negation",))
        if negation and negation.text.lower() in ("not", "não", "never", "nunca"):
            return _replaced(text, negation, "")
        return None if negation else self._exchanged(text, self._book.denials)

    def swapped(self, text: str, items: list[Item]) -> str | None:
        parties = [
            i for i, item in enumerate(items) if item.word_class in ("name", "value", "NOUN")
        ]
        if len(parties) < 2:
            return None
        i, j = sorted(self.random.sample(parties, 2))
        between = [
            item
            for item in items[i + 1 : j]
            if item.word_class not in ("connective", "punctuation", "auxiliary")
        ]
        first, last = items[i].term, items[j].term
        if not between or first.stem == last.stem or items[i].word_class != items[j].word_class:
            return None
        return _replaced(_replaced(text, last, first.text), first, last.text)

    def list_turned(self, text: str, items: list[Item]) -> str | None:
        for first, joiner, last in zip(items, items[1:], items[2:], strict=False):
            if (
                joiner.term.norm in self.knowledge.language.cues.conjunctions
                and first.word_class == last.word_class in _OPEN
            ):
                return _replaced(
                    _replaced(text, last.term, first.term.text), first.term, last.term.text
                )
        return None

    def unrelated(self, text: str, items: list[Item]) -> str | None:
        return self.random.choice(self.sentences)

    def same_opening(self, text: str, items: list[Item]) -> str | None:
        words, other = text.split(), self.random.choice(self.sentences).split()
        return (
            " ".join(words[: len(words) // 2] + other[len(other) // 2 :])
            if len(words) > 3
            else None
        )

    def without_a_word(self, text: str, items: list[Item]) -> str | None:
        term = self._any(items, ("NOUN", "ADJ", "name", "value"))
        return _replaced(text, term, "") if term and len(items) > 2 else None

    def without_its_end(self, text: str, items: list[Item]) -> str | None:
        cuts = [
            i
            for i in range(1, len(items))
            if items[i - 1].is_content and any(map(_is_telling, items[i:]))
        ]
        return text[: items[self.random.choice(cuts) - 1].term.end] if cuts else None

    def only_a_phrase(self, text: str, items: list[Item]) -> str | None:
        """A word or two that name the text's topic, as the heading of an FAQ's entry does."""
        telling = [item.term for item in items if _is_telling(item)]
        if not telling or sum(item.position is not None for item in items) < 3:
            return None
        first = self.random.randrange(len(telling))
        last = min(first + self.random.randint(0, len(telling) > 2), len(telling) - 1)
        return text[telling[first].start : telling[last].end]

    def with_a_synonym(self, text: str, items: list[Item]) -> str | None:
        groups = [
            line.split()
            for line in self.knowledge.language.cues.synonyms.replace(";", "\n").splitlines()
        ]
        choices = [
            (item.term, word)
            for item in items
            if item.is_content
            for group in groups
            if item.term.norm in group
            for word in group
        ]
        return _replaced(text, *self.random.choice(choices)) if choices else None

    def misspelt(self, text: str, items: list[Item]) -> str | None:
        term = self._any(
            [item for item in items if len(item.term.text) > 5], ("NOUN", "VERB", "ADJ", "word")
        )
        if not term:
            return None
        word, at = term.text, self.random.randrange(2, len(term.text) - 1)
        typo = self.random.choice(
            [
                word[:at] + word[at + 1 :],
                word[:at] + word[at] + word[at:],
                word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :],
            ]
        )
        is_a_word = self.knowledge.wordnet.senses(self.knowledge.lexicon.word(typo.lower()).lemma)
        return None if is_a_word else unaccented(_replaced(text, term, typo))

    def _with_values(self) -> Example:
        """One sentence with a value in it, written two ways or changed."""
        text = self.random.choice(self.sentences).rstrip(".?!")
        ways = self.random.choice(self._book.values)
        first, second = self.random.sample(range(2, 10), 2)
        if len(ways) > 1 and self.random.random() < 0.5:
            x, y = self.random.sample(ways, 2)
            return f"{text} {x.format(first)}", f"{text} {y.format(first)}", SAME
        other = self.random.choice(self._book.values) if self.random.random() < 0.4 else ways
        x, y = (
            self.random.choice(ways).format(first),
            self.random.choice(other).format(second if other is ways else first),
        )
        return f"{text} {x}", f"{text} {y}", NOT_SAME if other is not ways else ("contradicts",)

    def _exchanged(self, text: str, groups: Sequence[Sequence[str]]) -> str | None:
        """Put another member of a group in the place of one that the text has."""
        padded = f" {text[0].lower()}{text[1:]} "
        found = [
            (old, new)
            for group in groups
            for old in group
            if f" {old} " in padded
            for new in group
            if new != old
        ]
        if not found:
            return None
        old, new = self.random.choice(found)
        return " ".join(padded.replace(f" {old} ", f" {new} ", 1).split())

    def _any(self, items: list[Item], classes: Sequence[str]) -> Term | None:
        fitting = [
            item.term
            for item in items
            if item.word_class in classes and (_is_telling(item) or not item.is_content)
        ]
        return self.random.choice(fitting) if fitting else None

    def _items(self, text: str) -> list[Item]:
        sentences = self.knowledge.analyser(text).sentences
        return items_of(Profile(sentences[0], self.knowledge)) if sentences else []

    @property
    def _book(self) -> Phrasebook:
        return PHRASEBOOKS[self.knowledge.lang]

    @property
    def _vectors(self) -> VectorTable:
        return self.knowledge.vectors

    @cached_property
    def _common_vectors(self) -> Array:
        return self._vectors.take(self._vectors.word_rows[:12_000])


def _implied_by(lemma: str, wordnet: SenseInventory) -> set[int]:
    """A lemma's commonest senses, what derives from them, and the kinds that they are of."""
    senses = wordnet.senses(lemma)[:3]
    found = {*senses, *wordnet.follow("derived", senses), *wordnet.follow("similar", senses)}
    above = set(senses)
    for _ in range(6):
        above = wordnet.follow("hypernym", above)
        found |= above
    return found


def _is_telling(item: Item) -> bool:
    return item.is_content and item.term.word.weight > 0.42


def _replaced(text: str, term: Term, new: str) -> str:
    new = new.capitalize() if term.text.istitle() else new
    return f"{text[: term.start]}{new}{text[term.end :]}".strip() or text
