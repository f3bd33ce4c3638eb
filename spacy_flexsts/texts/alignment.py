"""The default system's word similarities: form, value, synonyms, acronyms and vectors."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..analysis.calendar import date_parts
from ..analysis.terms import Sentence, Word
from ..words.relations import meeting
from ..words.semantic import adapted
from ..words.surface import equalities
from ..words.tables import Tables
from .profile import Profile, profile

MATCHED = 0.7
"""From this strength on, a link counts as saying the same thing."""
_SYNONYM = 0.85
_SHOWN = 0.35
_BY_FORM = np.array([1.0, 1.0, 0.9])[:, None, None]


class Alignment:
    """Two sentences' similarity matrix, with the reason for each link that a rule made."""

    def __init__(self, first: Sentence, second: Sentence, tables: Tables) -> None:
        self.a, self.b = a, b = profile(first, tables.lang), profile(second, tables.lang)
        self.reasons: dict[tuple[int, int], str] = {}
        self.by_form = (equalities(first, second) * _BY_FORM).max(axis=0)
        self.cosines = (a.vectors @ b.vectors.T).astype(float)
        if a.vectorless or b.vectorless:
            self.cosines[a.vectorless] = self.cosines[:, b.vectorless] = 0
        by_vector = adapted(np.maximum(self.cosines, 0), first, second, tables)
        self.matrix = np.maximum(self.by_form, 0.9 * by_vector)
        self.best_forms = (self.by_form.max(axis=1), self.by_form.max(axis=0))
        # The terms that have no partner of the same stem: all that the rules below look at.
        self.loose_a, self.loose_b = (
            [i for i, best in enumerate(side.tolist()) if not best] for side in self.best_forms
        )
        if self.loose_a and self.loose_b:
            self._link_synonyms()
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
        rows, columns = np.indices(self.matrix.shape)
        ranked = self.matrix - 1e-9 * np.abs(rows / len(rows) - columns / len(rows.T))
        ranked[:-1, :-1] += 2e-6 * self.matrix[1:, 1:]
        ranked[1:, 1:] += 1e-6 * self.matrix[:-1, :-1]
        best: list[int] = ranked.argmax(axis=1 - side).tolist()
        return best

    def links(self, side: int) -> list[tuple[int, int, str]]:
        """The links that are strong enough to show."""
        cells = [(j, i) if side else (i, j) for i, j in enumerate(self.partners(side))]
        return [(*c, self.reasons.get(c, "vector")) for c in cells if self.matrix[c] >= _SHOWN]

    def _link_synonyms(self) -> None:
        concepts_a = [self.a.related[i].concepts for i in self.loose_a]
        concepts_b = [self.b.related[j].concepts for j in self.loose_b]
        for x, y in meeting(concepts_a, concepts_b):
            i, j = self.loose_a[x], self.loose_b[y]
            is_listed = any(isinstance(each, str) for each in concepts_a[x] & concepts_b[y])
            # WordNet lists rare senses too, so there the vectors must not disagree.
            strength = _SYNONYM if is_listed else min(0.45 + self.cosines[i, j], _SYNONYM)
            self.link(0, i, j, strength, "synonym")

    def _link_dates(self) -> None:
        """A date agrees with a part of itself, such as its month or its year."""
        for i in self.a.values:
            for j in self.b.values:
                if _is_part_of_date(self.a.words[i], self.b.words[j]):
                    self.link(0, i, j, 0.8, "compatible value")

    def _link_spellings(self, side: int) -> None:
        """Only a word that the vectors lack may be a misspelling: hired is not fired."""
        own, other, loose, others = self.view(side)
        for i in own.unknown:
            if i in loose:
                forms = {j: other.words[j].norm for j in others if j not in other.values}
                scorer = OSA.normalized_similarity
                if best := process.extractOne(
                    own.words[i].norm, forms, scorer=scorer, score_cutoff=0.7
                ):
                    self.link(side, i, best[2], min(best[1], 0.9), "spelling")

    def _link_acronyms(self, side: int) -> None:
        own, other, loose, others = self.view(side)
        for i in loose:
            term = own.terms[i]
            is_acronym = term.text.isupper() or term.word.pos in ("", "PROPN")
            if not (2 <= len(term.norm) <= 6 and is_acronym and term.kind == "word"):
                continue
            first = "".join(word.norm[0] for word in other.words).find(term.norm)
            expansion = range(first, first + len(term.norm))
            if first < 0 or sum(j not in others for j in expansion) > len(expansion) // 3:
                continue
            is_marked = term.text.isupper() and not own.text.isupper()
            if is_marked or len(expansion) > 2 or term.word.weight > 0.55:
                for j in expansion:
                    self.link(side, i, j, 0.9, "acronym")


def _is_part_of_date(x: Word, y: Word) -> bool:
    if {x.kind, y.kind} not in ({"date"}, {"date", "number"}):
        return False
    parts_x, parts_y = date_parts(x), date_parts(y)
    return parts_x <= parts_y or parts_y <= parts_x
