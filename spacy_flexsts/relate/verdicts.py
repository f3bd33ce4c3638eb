"""A relation as users see it: its sentences' verdicts, and the words that decided them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from ..compare.comparison import Comparison
from ..compare.conflicts.edits import edits_between
from ..storage import Array
from ..text.excerpts import Excerpt, excerpts
from ..text.terms import Sentence, Term, Text
from .labels import LABELS, SWAPPED
from .relation import CONTRADICTED, SUPPORTED, UNSUPPORTED, Relation, SentenceVerdict
from .support import Support

_WORST_FIRST = (CONTRADICTED, UNSUPPORTED, SUPPORTED)


def as_relation(
    comparison: Comparison,
    parts: tuple[Text, Text],
    chances: Array,
    found: Sequence[dict[int, Support]],
    is_swapped: bool,
) -> Relation:
    """`found` has what each text's `parts` rest on. With `is_swapped`, b is given first."""
    texts, step = (comparison.a, comparison.b), -1 if is_swapped else 1
    places = [_sentences_of(text, own) for text, own in zip(texts, parts, strict=True)]
    sentences = [tuple(_verdicts(places[i], found[i], places[1 - i])) for i in (0, 1)]
    words = list(map(excerpts, texts, _deciding_words(parts, found)))
    label = int(chances.argmax())
    if is_swapped:
        chances, label = chances[SWAPPED], SWAPPED[label]
    probabilities = dict(zip(LABELS, chances.tolist(), strict=True))
    (words_a, words_b), (sentences_a, sentences_b) = words[::step], sentences[::step]
    return Relation(LABELS[label], probabilities, words_a, words_b, sentences_a, sentences_b)


def _sentences_of(text: Text, parts: Text) -> list[Excerpt]:
    """For each part, the whole sentence that it was cut from."""
    wholes, starts = [_trimmed(text, s) for s in text.sentences], [s.start for s in text.sentences]
    return [wholes[bisect_right(starts, part.start) - 1] for part in parts.sentences]


def _trimmed(text: Text, sentence: Sentence) -> Excerpt:
    start = sentence.start + len(sentence.text) - len(sentence.text.lstrip())
    end = sentence.start + len(sentence.text.rstrip())
    return Excerpt(start, end, text.source[start:end])


def _verdicts(
    own: Sequence[Excerpt], found: dict[int, Support], other: Sequence[Excerpt]
) -> Iterator[SentenceVerdict]:
    """A sentence that was judged in parts has the worst of their verdicts."""
    by_sentence: dict[Excerpt, list[Support]] = {}
    for place, sentence in enumerate(own):
        by_sentence.setdefault(sentence, []).append(found[place])
    for sentence, each in by_sentence.items():
        ranked = sorted(each, key=lambda support: _WORST_FIRST.index(support.verdict))
        evidence = dict.fromkeys(other[place] for support in ranked for place in support.evidence)
        yield SentenceVerdict(
            sentence.start, sentence.end, sentence.text, ranked[0].verdict, tuple(evidence)
        )


def _deciding_words(
    parts: tuple[Text, Text], found: Sequence[dict[int, Support]]
) -> list[list[Term]]:
    """Those in which each sentence without support differs from its evidence, or all of its own."""
    words: list[list[Term]] = [[], []]
    for side, supports in enumerate(found):
        for place, support in supports.items():
            if support.verdict != SUPPORTED:
                whole: tuple[list[Term], list[Term]] = list(parts[side].sentences[place]), []
                own, other = differing_words(support.nearest) if support.nearest else whole
                words[side] += own
                words[1 - side] += other if support.verdict == CONTRADICTED else []
    return words


def differing_words(comparison: Comparison) -> tuple[list[Term], list[Term]]:
    """The words of the conflicts, or else those that nothing in the other text stands for."""
    if conflicts := comparison.conflicts():
        return [t for each in conflicts for t in each.a], [t for each in conflicts for t in each.b]
    matches = {id(match): match for side in comparison.measured.matches for match in side}
    scripts = {key: edits_between(m.alignment) for key, m in matches.items() if m.alignment}
    own, other = (
        [
            item.term
            for script in (scripts.get(id(match)) for match in side)
            if script
            for item in (script.unmatched_b if is_second else script.unmatched_a)
            if item.word_class != "punctuation"
        ]
        for is_second, side in enumerate(comparison.measured.matches)
    )
    return (other, own) if comparison.is_reversed else (own, other)
