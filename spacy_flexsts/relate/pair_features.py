"""The numbers that the relation's head reads: of each side, and of the pair."""

from collections.abc import Container
from math import fsum, log1p
from typing import Final

from rapidfuzz.distance import Indel

from ..compare.alignment import Alignment, View
from ..compare.conflicts.edits import CONTENT_CLASSES, OTHER_CLASSES, SMALL_FAMILIES, Edits, Item
from ..compare.conflicts.small_words import different_directions
from ..compare.conflicts.swaps import Swap

CONFLICT_KINDS: Final = """negation antonym number unit date time name role substitution direction
    tense modal question quantifier connective pronoun bound symbol""".split()
_CLASSES: Final = (*CONTENT_CLASSES, *SMALL_FAMILIES, *OTHER_CLASSES)
_TENSES: Final = ("past", "present", "future", "conditional")
_EXCUSES: Final = ("", "moved", "list", "phrases", "passive", "copula", "mutual")


def _few(count: float) -> float:
    """A count on a scale to 1, on which the first one makes most of the difference."""
    return count / (1 + count)


def side_features(edits: Edits, view: View, tenses: Container[str]) -> list[float]:
    """What one side has that the other lacks. Most are not shares, so length dilutes nothing."""
    items, only = (edits.b, edits.only_b) if view.is_b else (edits.a, edits.only_a)
    matched = set(edits.partners.values() if view.is_b else edits.partners)
    replaced = {k for each in edits.substitutions for k in (each.of_b if view.is_b else each.of_a)}
    content = [k for k in only if items[k].is_content]
    added = [k for k in content if k not in replaced]
    classes: dict[str, int] = {}
    for k in only:
        classes[items[k].word_class] = classes.get(items[k].word_class, 0) + 1
    return [
        log1p(len(items)),
        log1p(len(view.own.terms)),
        *[_few(classes.get(name, 0)) for name in _CLASSES],
        *(tense in tenses for tense in _TENSES),
        *(len(content) > most for most in range(4)),
        len(content) / len(view.own.terms),
        _few(len(added)),
        max((items[k].term.word.weight for k in added), default=0.0),
        max((items[k].term.word.weight for k in content), default=0.0),
        0 in added,
        len(items) - 1 in added,
        _few(sum(k + 1 in matched and items[k + 1].is_content for k in added)),  # a modifier
        _few(
            sum(
                item.is_content and k not in matched and k not in only
                for k, item in enumerate(items)
            )
        ),
        _few(len(view.own.negations)),
        len(view.own.negations) > len(view.other.negations),
        "?" in view.own.sentence.text[-3:],
        *(
            sum(max(t.size - n + 1, 0) for t in edits.tiles) / max(len(items) - n + 1, 1)
            for n in (1, 2, 3, 4)
        ),
        *_support(view, [items[k] for k in content]),
    ]


def _support(view: View, unmatched: list[Item]) -> list[float]:
    """How far the other side still accounts for unmatched words: by vector, or as their kind."""
    wordnet, best = view.own.knowledge.wordnet, view.strengths()
    theirs = [view.other.words[j].lemma for j in view.other_unmatched] if unmatched else []
    implied = list(map(view.other.knowledge.wordnet.implied_by, theirs))
    lacking, unimplied = [], []
    for item in unmatched:
        lack = item.term.word.weight * (1 - best[item.position or 0])
        lacking.append(lack)
        senses = wordnet.senses(item.term.lemma)[:4]
        if all(each.isdisjoint(senses) for each in implied):
            unimplied.append(lack)
    weights = [word.weight for word in view.own.words]
    return [
        fsum([weight * strength for weight, strength in zip(weights, best, strict=True)])
        / fsum(weights),
        min((best[item.position or 0] for item in unmatched), default=1.0),
        *(
            f
            for lacks in (lacking, unimplied)
            for f in (_few(fsum(lacks)), max(lacks, default=0.0))
        ),
        _few(len(unimplied)),
        _few(len(lacking) - len(unimplied)),
    ]


def pair_features(
    edits: Edits, alignment: Alignment, swaps: list[Swap], kinds: set[str]
) -> list[float]:
    """Each is the same for the texts in either order."""
    pairs = [(edits.a[i], edits.b[j]) for i, j in edits.partners.items()]
    excuses, unmatched = [swap.excuse for swap in swaps], edits.unmatched_a + edits.unmatched_b
    crossed = [swap for swap in swaps if swap.excuse != "list"]
    return [
        alignment.a.knowledge.lang == alignment.b.knowledge.lang == "pt",
        alignment.is_mixed,
        *(kind in kinds for kind in CONFLICT_KINDS),
        bool(kinds),
        not any(item.is_content for item in unmatched),
        not any(item.word_class != "punctuation" for item in unmatched),
        any(different_directions(edits, alignment)),
        _few(len(alignment.antonyms)),
        _few(sum(x.term.stem != y.term.stem for x, y in pairs if x.is_content)),
        _few(sum(x.term.stem == y.term.stem and x.term.lemma != y.term.lemma for x, y in pairs)),
        log1p(len(edits.tiles)),
        *(_few(excuses.count(excuse)) for excuse in _EXCUSES),
        *_swapped_classes([swap for swap in crossed if swap.between]),
        *_swapped_classes([swap for swap in crossed if not swap.between]),
        *_changed_neighbours(edits),
        *_substitutions(edits, alignment),
    ]


def _swapped_classes(swaps: list[Swap]) -> list[float]:
    """Like is swapped for like to change a meaning, and an adverb or a phrase moves freely."""
    ends = [(swap.first[-1].word_class, swap.last[-1].word_class) for swap in swaps]
    return [
        any(x == y for x, y in ends),
        *((name, name) in ends for name in ("name", "value", "NOUN", "VERB", "ADJ")),
        any("ADV" in both for both in ends),
        any("preposition" in (swap.first[0].word_class, swap.last[0].word_class) for swap in swaps),
        any(len(swap.first) == len(swap.last) == 1 for swap in swaps),
        _few(min((len(swap.between) for swap in swaps), default=0)),
    ]


def _changed_neighbours(edits: Edits) -> list[float]:
    """How many content words have kept neither neighbour, or sit where another one sat."""
    partners, content = edits.partners, [i for i in edits.partners if edits.a[i].is_content]
    anchors = partners | {-1: -1, len(edits.a): len(edits.b)}
    back = {j: i for i, j in partners.items()}
    moved = [i for i in content if anchors.get(i - 1, -9) + 1 != partners[i]]
    displaced = [i for i in moved if back.get(anchors.get(i - 1, -9) + 1) in content]
    stranded = [i for i in moved if anchors.get(i + 1, -9) - 1 != partners[i]]
    return [
        _few(count)
        for found in (moved, displaced, stranded)
        for count in (len(found), sum(edits.a[i].word_class in ("name", "value") for i in found))
    ]


def substituted_pairs(edits: Edits) -> list[tuple[Item, Item]]:
    """The last content word of each side of each substitution."""
    found = []
    for each in edits.substitutions:
        own, theirs = (
            [s[k] for k in run if s[k].is_content]
            for s, run in ((edits.a, each.of_a), (edits.b, each.of_b))
        )
        if own and theirs:
            found.append((own[-1], theirs[-1]))
    return found


def _substitutions(edits: Edits, alignment: Alignment) -> list[float]:
    """Of the words that stand in each other's place, the least and the most alike."""
    rows = [_likeness(x, y, alignment) for x, y in substituted_pairs(edits)]
    columns = list(zip(*rows or [[0.0] * 9], strict=True))
    enclosed = sum(each.is_enclosed for each in edits.substitutions)
    return [_few(len(rows)), _few(enclosed), *map(min, columns), *map(max, columns)]


def _likeness(x: Item, y: Item, alignment: Alignment) -> list[float]:
    wordnet = alignment.a.knowledge.wordnet
    own, theirs = wordnet.senses(x.term.lemma), alignment.b.knowledge.wordnet.senses(y.term.lemma)
    above_own, above_theirs = (wordnet.follow("hypernym", senses[:3]) for senses in (own, theirs))
    return [
        alignment.cosines.item(x.position or 0, y.position or 0),
        Indel.normalized_similarity(x.term.norm[:30], y.term.norm[:30]),
        min(x.term.word.weight, y.term.word.weight),
        x.word_class == y.word_class,
        "VERB" in (x.word_class, y.word_class),
        "name" in (x.word_class, y.word_class),
        not set(own).isdisjoint(theirs),  # synonyms in some rare sense
        not above_own.isdisjoint(above_theirs),  # two of a kind
        bool(own and theirs),
    ]
