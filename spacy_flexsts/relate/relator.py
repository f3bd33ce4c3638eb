"""The one path from two texts to the probabilities of their relations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
from mypy_extensions import mypyc_attr

from ..batching import batches
from ..compare.comparison import Comparison, SentenceMatch, TextPair
from ..compare.conflicts.edits import Edits, edits_between
from ..compare.conflicts.roles import has_agent
from ..compare.meaning import Meaning
from ..compare.scorer import is_reversed, pair_batches
from ..storage import Array
from ..text.sameness import is_retyped, sentence_reading
from ..text.tables import Tables
from ..text.terms import Sentence, Term, Text
from .inputs import BothWays, both_ways
from .labels import CONTRADICTS, DIFFERENT, ENTAILED, ENTAILS, EQUIVALENT, LABELS, SWAPPED
from .relation_head import RelationHead

_SHORTEST_MOVABLE = 4  # words: a shorter sentence, such as "Yes.", depends on its place
_SUBSTITUTION_ODDS = 3  # how much a substitution alone divides the odds of being equivalent by
_CONFLICT_DOUBT = 0.75  # the share of the chance of being equivalent that a conflict takes away


class Verdict(NamedTuple):
    probabilities: Array  # of LABELS
    deciding: tuple[Sequence[Term], Sequence[Term]]  # the words of each text that tell them apart
    conflicts: tuple[str, ...]  # their kinds

    @property
    def label(self) -> str:
        return LABELS[int(self.probabilities.argmax())]

    def swapped(self) -> "Verdict":
        return Verdict(self.probabilities[SWAPPED], self.deciding[::-1], self.conflicts)


class Question(NamedTuple):
    """What is left to judge of two texts, which are in a fixed order."""

    a: Text
    b: Text
    is_swapped: bool
    settled: int | None  # the relation, where there is no doubt for the head to weigh


class Judged(NamedTuple):
    """Two sentences, as the head has read them."""

    probabilities: Array
    edits: Edits


@mypyc_attr(native_class=False)
@dataclass(frozen=True)
class Relator:
    system: Meaning  # a model's own, with nothing added
    head: RelationHead | None
    tables: Tables
    heeds_conflicts: bool = False  # for a head that has not been fitted on the user's own pairs

    def relate(self, pairs: Iterable[TextPair]) -> Iterator[Verdict]:
        for batch in self._compared(pairs):
            matches = {
                id(m): m for q, c in batch if q.settled is None for side in c.matches for m in side
            }
            judged = dict(zip(matches, self._judged(list(matches.values())), strict=True))
            for question, comparison in batch:
                verdict = _verdict(question, comparison, judged)
                yield verdict.swapped() if question.is_swapped else verdict

    def examples(self, pairs: Iterable[TextPair]) -> Iterator[BothWays | None]:
        """The head's inputs for each pair; None where the head alone does not decide it."""
        for batch in self._compared(pairs):
            is_example = [q.settled is None and _is_one_match(c) for q, c in batch]
            matches = [c.matches[0][0] for _, c in compress(batch, is_example)]
            found = iter(both_ways(matches, list(map(_edits, matches))) if matches else [])
            for (question, _), has_inputs in zip(batch, is_example, strict=True):
                if has_inputs:
                    first, second = next(found)
                    yield (second, first) if question.is_swapped else (first, second)
                else:
                    yield None

    def _compared(self, pairs: Iterable[TextPair]) -> Iterator[list[tuple[Question, Comparison]]]:
        for batch in pair_batches(pairs):
            questions = [_question(a, b) for a, b in batch]
            comparisons = self.system.compare([(q.a, q.b) for q in questions], self.tables)
            yield [(_settled(q, c), c) for q, c in zip(questions, comparisons, strict=True)]

    def _judged(self, matches: list[SentenceMatch]) -> Iterator[Judged]:
        assert self.head is not None
        for batch in batches(matches, 512):
            edits = list(map(_edits, batch))
            found = self.head.probabilities(both_ways(batch, edits))
            yield from map(
                Judged, map(_heeding, found, batch) if self.heeds_conflicts else found, edits
            )


def _is_one_match(comparison: Comparison) -> bool:
    """Whether the two texts were compared whole."""
    return len(comparison.matches[0]) == len(comparison.matches[1]) == 1


def _edits(match: SentenceMatch) -> Edits:
    assert match.alignment is not None
    return edits_between(match.alignment)


def _heeding(probabilities: Array, match: SentenceMatch) -> Array:
    """Texts with a conflict are seldom equivalent, even where it is in a word that no set has.

    Word order is left to the head, which has learnt it better than the rules know it, except
    where only one sentence is a passive.
    """
    assert match.alignment is not None
    kinds = {conflict.kind for conflict in match.conflicts()}
    if "role" in kinds and has_agent(match.alignment.a) == has_agent(match.alignment.b):
        kinds.remove("role")
    if not kinds:
        return probabilities
    chance, apart = probabilities[EQUIVALENT], [CONTRADICTS, DIFFERENT]
    if kinds == {"substitution"}:  # It may be a synonym, of which the head knows more.
        moved = chance - chance / (chance + _SUBSTITUTION_ODDS * (1 - chance))
    else:
        moved = _CONFLICT_DOUBT * chance
    heeded = probabilities.copy()
    heeded[EQUIVALENT] -= moved
    heeded[apart] += moved * (probabilities[apart] + 1e-12) / (probabilities[apart] + 1e-12).sum()
    return heeded


def _question(a: Text, b: Text) -> Question:
    """Set aside the sentences that both texts have, so a greeting or a footer decides nothing."""
    if is_swapped := is_reversed(a, b):
        a, b = b, a
    own, theirs = _unshared(a.sentences, b.sentences)
    settled = None
    if a.sentences and b.sentences and not (own and theirs):
        settled = ENTAILS if own else ENTAILED if theirs else EQUIVALENT
    return Question(
        Text(a.source, own, a.lang), Text(b.source, theirs, b.lang), is_swapped, settled
    )


def _unshared(
    a: tuple[Sentence, ...], b: tuple[Sentence, ...]
) -> tuple[tuple[Sentence, ...], tuple[Sentence, ...]]:
    if len(a) <= 1 and len(b) <= 1:
        return a, b
    x, y = ([(sentence, sentence_reading(sentence)) for sentence in side] for side in (a, b))
    for _ in ("from the end", "from the start"):
        while x and y and x[-1][1] == y[-1][1]:
            del x[-1], y[-1]
        x.reverse()
        y.reverse()
    shared = {words for _, words in x if len(words) >= _SHORTEST_MOVABLE} & {
        words for _, words in y
    }
    own, theirs = (tuple(s for s, words in side if words not in shared) for side in (x, y))
    return own, theirs


def _settled(question: Question, comparison: Comparison) -> Question:
    """Settle the texts that are equal, empty, or the same but for accents and capitals."""
    if question.settled is not None:
        return question
    is_equal = comparison.fixed_score == 1
    if is_equal or (is_retyped(question.a, question.b) and not comparison.conflicts()):
        return question._replace(settled=EQUIVALENT)
    return question if comparison.fixed_score is None else question._replace(settled=DIFFERENT)


def _verdict(question: Question, comparison: Comparison, judged: dict[int, Judged]) -> Verdict:
    conflicts = tuple(dict.fromkeys(each.kind for each in comparison.conflicts()))
    if (settled := question.settled) is not None:
        own, theirs = ([] if settled == EQUIVALENT else t.terms() for t in (question.a, question.b))
        return Verdict(np.eye(len(LABELS))[settled], (own, theirs), conflicts)
    telling = comparison.matches[0][0]
    probabilities = judged[id(telling)].probabilities
    if not _is_one_match(comparison):
        probabilities, telling = _of_long_texts(comparison, judged)
    is_equivalent = probabilities.argmax() == EQUIVALENT
    deciding = ((), ()) if is_equivalent else _deciding_words(telling, judged[id(telling)].edits)
    return Verdict(probabilities, deciding, conflicts)


def _of_long_texts(
    comparison: Comparison, judged: dict[int, Judged]
) -> tuple[Array, SentenceMatch]:
    """Their probabilities, and the match surest to contradict, or else the least equivalent one."""
    of_a, of_b = (
        np.array([judged[id(match)].probabilities for match in side]) for side in comparison.matches
    )
    probabilities, both = _combined(of_a, of_b), np.concatenate([of_a, of_b])
    is_contradiction = probabilities.argmax() == CONTRADICTS
    telling = both[:, CONTRADICTS].argmax() if is_contradiction else both[:, EQUIVALENT].argmin()
    return probabilities, (comparison.matches[0] + comparison.matches[1])[int(telling)]


def _combined(of_a: Array, of_b: Array) -> Array:
    """For long texts: one follows from the other as surely as its least supported sentence does.

    The rows are the probabilities for each sentence of a, or of b, with its best match.
    """
    a_follows = (of_a[:, EQUIVALENT] + of_a[:, ENTAILED]).min()
    b_follows = (of_b[:, EQUIVALENT] + of_b[:, ENTAILS]).min()
    both, neither = min(a_follows, b_follows), 1 - max(a_follows, b_follows)
    # A sentence of the longer text need not be about its best match in the shorter one.
    shorter = [side for side in (of_a, of_b) if len(side) == min(len(of_a), len(of_b))]
    contradicts = min(neither, np.concatenate(shorter)[:, CONTRADICTS].max())
    return np.array(
        [both, b_follows - both, a_follows - both, contradicts, neither - contradicts]
    ).clip(0)


def _deciding_words(match: SentenceMatch, edits: Edits) -> tuple[Sequence[Term], Sequence[Term]]:
    """The words of the conflicts, or else those that nothing in the other text stands for."""
    if conflicts := match.conflicts():
        return [t for each in conflicts for t in each.a], [t for each in conflicts for t in each.b]
    own, theirs = (
        [item.term for item in unmatched if item.word_class != "punctuation"]
        for unmatched in (edits.unmatched_a, edits.unmatched_b)
    )
    return own, theirs
