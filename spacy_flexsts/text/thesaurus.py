"""Synonyms and antonyms, from WordNet, a language's own lists and negative prefixes."""

import re
from collections import defaultdict
from itertools import permutations
from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from ..memo import Memo
from .languages.language import Cues
from .lexicon import Lexicon
from .terms import Word
from .wordnet import SenseInventory

Concept = int | str
"""A WordNet synset's number, a line of the language's lists ("up | down"), or a word itself."""
Concepts = tuple[Concept, ...]
_SENSES: Final = 4  # of a word, the commonest


@mypyc_attr(acyclic=True)
class WordRelations:
    def __init__(self, concepts: Concepts, antonyms: Concepts) -> None:
        self.concepts = concepts  # what the word can mean; synonyms share one
        self.antonyms = antonyms  # the concepts that are the opposite of those


class SharedConcept(NamedTuple):
    """Term `i` of one sentence and term `j` of another are related through a concept."""

    i: int
    j: int
    concept: Concept

    @property
    def source(self) -> str:
        if isinstance(self.concept, int):
            return "wordnet"
        return "list" if "|" in self.concept else "form"


class Thesaurus:
    def __init__(self, cues: Cues, lexicon: Lexicon, wordnet: SenseInventory) -> None:
        self._wordnet, self._lexicon = wordnet, lexicon
        self._participle = re.compile(cues.participle)
        # Each prefix, with what takes its place in the opposite word.
        self._opposed = [(prefix, "") for prefix in cues.negative_prefixes]
        self._opposed += [(x, y) for pair in cues.opposed_prefixes for x, y in permutations(pair)]
        self._prefixes = tuple([prefix for prefix, _ in self._opposed])
        self._listed_concepts: defaultdict[str, set[Concept]] = defaultdict(set)
        self._listed_antonyms: defaultdict[str, set[Concept]] = defaultdict(set)
        for line in re.split("[;\n]", f"{cues.synonyms};{cues.opposites}"):
            groups = line.split("|") if "|" in line else [line, ""]
            for own, other in permutations(groups, 2):
                for word in own.split():
                    # A key that ends in a hyphen is a stem, which stands for participles.
                    for key in (word, f"{lexicon.word(word).stem}-"):
                        self._listed_concepts[key].add(f"{own}|{other}")
                        self._listed_antonyms[key].add(f"{other}|{own}")
        self._of = Memo(self._relations, 60_000)

    def between(
        self,
        a: list[Word],
        b: list[Word],
        rows: list[int],
        columns: list[int],
        for_b: "Thesaurus | None" = None,
    ) -> tuple[list[SharedConcept], list[SharedConcept]]:
        """The synonyms, and the antonyms, between the `rows` of a and the `columns` of b.

        `for_b` is for a b in another language. WordNet's concepts are the same in both.
        """
        synonyms: list[SharedConcept] = []
        antonyms: list[SharedConcept] = []
        of_a = [self._relations_of(a[i]) for i in rows]
        in_a: set[Concept] = set()
        for x in of_a:
            in_a.update(x.concepts + x.antonyms)
        for j in columns:
            y = (for_b or self)._relations_of(b[j])
            if in_a.isdisjoint(y.concepts + y.antonyms):  # Most words are related to none.
                continue
            for i, x in zip(rows, of_a, strict=True):
                concepts = set(x.concepts)
                opposed = concepts.intersection(y.antonyms) | ({*x.antonyms} & {*y.concepts})
                synonyms += [SharedConcept(i, j, c) for c in concepts.intersection(y.concepts)]
                antonyms += [SharedConcept(i, j, concept) for concept in opposed]
        return synonyms, antonyms

    def _relations_of(self, word: Word) -> WordRelations:
        return self._of[word.lemma if word.lemma == word.base else f"{word.lemma}\n{word.base}"]

    def _relations(self, lemma_and_base: str) -> WordRelations:
        forms = lemma_and_base.split("\n")
        wordnet, lemma, base = self._wordnet, forms[0], forms[-1]
        senses = (wordnet.senses(lemma) or wordnet.senses(base))[:_SENSES]
        concepts: list[Concept] = [*forms, *senses]
        antonyms: list[Concept] = [*wordnet.follow("antonym", senses)] if senses else []
        if self._participle.search(lemma):  # The lexicon often takes a participle for a lemma.
            forms.append(f"{self._lexicon.word(lemma).stem}-")
        for form in forms:
            if form in self._listed_concepts:
                concepts += self._listed_concepts[form]
                antonyms += self._listed_antonyms[form]
            if form.startswith(self._prefixes):
                for prefix, other in self._opposed:
                    if form.startswith(prefix) and len(form) > len(prefix) + 3:
                        antonyms.append(other + form.removeprefix(prefix))
        return WordRelations(tuple(concepts), tuple(antonyms))
