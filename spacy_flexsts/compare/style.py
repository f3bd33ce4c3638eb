"""Features that only a user's own fit reads.

They describe the texts more than their agreement, so the shipped head, which must rise with
agreement alone, has no use for them. But they tell how one set of labels was given.
"""

from statistics import fmean

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from ..text.profile import Profile
from .evidence import Evidence, Features

_OF_A_SIDE = ("words", "names", "values", "rarity", "opening", "closing", "best verb")
_NAMES = (
    *(f"style: {end} {name}" for name in _OF_A_SIDE for end in ("lower", "higher")),
    "style: shared names",
    "style: shared values",
    "style: shared words",
    "style: words in order",
    "style: characters in order",
    "style: characters in any order",
    "style: mean similarity",
)


def _style(pair: Evidence) -> list[float]:
    alignment = pair.alignment
    a, b = alignment.a, alignment.b
    text_a, text_b = (side.sentence.text[:1000].lower() for side in (a, b))
    words_a, words_b = text_a.split(), text_b.split()
    sides = (
        _side(a, words_a, pair.a.by_meaning),
        _side(b, words_b, pair.b.by_meaning),
    )
    return [
        *(value for both in zip(*sides, strict=True) for value in sorted(both)),
        len({a.stems[i] for i in a.names} & {b.stems[j] for j in b.names}),
        len({a.stems[i] for i in a.values} & {b.stems[j] for j in b.values}),
        len({*words_a} & {*words_b}) / max(len({*words_a, *words_b}), 1),
        LCSseq.normalized_similarity(words_a, words_b),
        fuzz.ratio(text_a, text_b) / 100,
        fuzz.token_set_ratio(text_a, text_b) / 100,
        fmean(map(fmean, alignment.matrix)),
    ]


def _side(side: Profile, words: list[str], best: list[float]) -> list[float]:
    """Counts are damped, so that a text far longer than any fitted one scores sanely."""
    verbs = [
        strength for strength, word in zip(best, side.words, strict=True) if word.pos == "VERB"
    ]
    return [
        len(words) / (20 + len(words)),
        len(side.names) / (3 + len(side.names)),
        len(side.values) / (2 + len(side.values)),
        fmean([word.weight for word in side.words]),
        fmean(best[:3]),
        fmean(best[-3:]),
        max(verbs, default=0.0),
    ]


STYLE = Features(_NAMES, _style)
