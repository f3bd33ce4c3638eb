"""The default system's word similarities: form, value, synonyms, acronyms and vectors."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..analysis.calendar import date_parts
from ..analysis.terms import Sentence, Word
from ..words.relations import Meeting, Relations, get_relations, synonyms_and_opposites
from ..words.semantic import adapted
from ..words.tables import Tables
from .profile import Profile, profile

MATCHED = 0.7
"""From this strength on, a link counts as saying the same thing."""
_SYNONYM = 0.85
_SHOWN = 0.35
_RARE = 0.78  # the weight of a word that occurs about once in two million


class Alignment:
    """Two sentences' similarity matrix, with the reason for each link that a rule made."""

    def __init__(self, first: Sentence, second: Sentence, tables: Tables) -> None:
        self.a, self.b = a, b = profile(first, tables.lang), profile(second, tables.lang)
        self.reasons: dict[tuple[int, int], str] = {}
        equal = a.keys.T[:, :, None] == b.keys.T[:, None, :]
        self.by_form = np.maximum(equal[0] | equal[1], equal[2] * 0.9)
        self.cosines = a.vectors.dot(b.vectors.T)
        for i in a.vectorless:
            self.cosines[i] = 0
        for j in b.vectorless:
            self.cosines[:, j] = 0
        by_vector = self.cosines
        if tables.adaptation:
            by_vector = adapted(np.maximum(by_vector, 0), first, second, tables)
        self.matrix = np.maximum(self.by_form, 0.9 * by_vector)
        self.best_forms = np.maximum.reduce(self.by_form, 1), np.maximum.reduce(self.by_form, 0)
        # The terms that have no partner of the same stem: all that the rules below look at.
        self.loose_a = [i for i, best in enumerate(self.best_forms[0].tolist()) if not best]
        self.loose_b = [j for j, best in enumerate(self.best_forms[1].tolist()) if not best]
        self.opposites: list[Meeting] = []
        if self.loose_a and self.loose_b:
            self._link_relations(get_relations(tables.lang))
            if a.values and b.values:
                self._link_dates()
            for side in (0, 1):
                self._link_spellings(side)
                self._link_acronyms(side)

    def view(self, side: int) -> tuple[Profile, Profile, list[int], list[int]]:
        """This side, the other, and their loose terms."""
        if side:
            return self.b, self.a, self.loose_b, self.loose_a
        return self.a, self.b, self.loose_a, self.loose_b

    def link(self, side: int, own: int, other: int, strength: float, reason: str) -> None:
        cell = (other, own) if side else (own, other)
        if strength > self.matrix[cell]:
            self.matrix[cell] = strength
        if strength >= MATCHED:
            self.reasons.setdefault(cell, reason)

    def partners(self, side: int) -> list[int]:
        """Each term's best match. Of equals, the one whose neighbours match, then the nearest."""
        rows, columns = (np.arange(size) / size for size in self.matrix.shape)
        ranked = self.matrix - 1e-9 * np.abs(rows[:, None] - columns)
        ranked[:-1, :-1] += 2e-6 * self.matrix[1:, 1:]
        ranked[1:, 1:] += 1e-6 * self.matrix[:-1, :-1]
        best: list[int] = ranked.argmax(axis=1 - side).tolist()
        return best

    def links(self, side: int) -> list[tuple[int, int, str]]:
        """The links that are strong enough to show."""
        cells = [(j, i) if side else (i, j) for i, j in enumerate(self.partners(side))]
        return [(*c, self.reasons.get(c, "vector")) for c in cells if self.matrix[c] >= _SHOWN]

    def _link_relations(self, relations: Relations) -> None:
        rows, columns = self.loose_a, self.loose_b
        synonyms, opposites = synonyms_and_opposites(
            relations.of_words([self.a.words[i] for i in rows]),
            relations.of_words([self.b.words[j] for j in columns]),
        )
        self.opposites = [Meeting(rows[x], columns[y], concept) for x, y, concept in opposites]
        for x, y, concept in synonyms:
            i, j = rows[x], columns[y]
            # WordNet's numbered senses include rare ones, so there the vectors must agree a little.
            doubted = 0.45 + float(self.cosines[i, j]) if isinstance(concept, int) else 1
            self.link(0, i, j, min(doubted, _SYNONYM), "synonym")

    def _link_dates(self) -> None:
        """A date agrees with a part of itself, such as its month or its year."""
        for i in self.a.values:
            for j in self.b.values:
                if _is_part_of_date(self.a.words[i], self.b.words[j]):
                    self.link(0, i, j, 0.8, "compatible value")

    def _link_spellings(self, side: int) -> None:
        """Only a rare or corrected word may be a misspelling: hired is not fired."""
        own, other, loose, others = self.view(side)
        for i in loose:
            word = own.words[i]
            is_doubtful = word.weight > _RARE or word.base not in (word.norm, word.lemma)
            if is_doubtful and word.kind == "word":
                forms = {j: other.words[j].norm for j in others if j not in other.values}
                scorer = OSA.normalized_similarity
                if best := process.extractOne(word.norm, forms, scorer=scorer, score_cutoff=0.74):
                    self.link(side, i, best[2], min(best[1], 0.9), "spelling")

    def _link_acronyms(self, side: int) -> None:
        own, other, loose, others = self.view(side)
        for i in [i for i in loose if len(own.words[i].norm) <= 6]:
            term = own.terms[i]
            is_acronym = term.text.isupper() or term.word.pos in ("", "PROPN")
            if not (is_acronym and len(term.norm) > 1 and term.kind == "word"):
                continue
            first = "".join([word.norm[0] for word in other.words]).find(term.norm)
            expansion = range(first, first + len(term.norm))
            if first < 0 or sum(j not in others for j in expansion) > len(expansion) // 3:
                continue
            is_marked = term.text.isupper() and not own.text.isupper()
            if is_marked or len(expansion) > 2 or term.word.weight > 0.55:
                for j in expansion:
                    self.link(side, i, j, 0.9, "acronym")


def _is_part_of_date(x: Word, y: Word) -> bool:
    if "date" not in (x.kind, y.kind) or not {x.kind, y.kind} <= {"date", "number"}:
        return False
    parts_x, parts_y = date_parts(x), date_parts(y)
    return parts_x <= parts_y or parts_y <= parts_x
