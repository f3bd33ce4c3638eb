"""Two words in one place that do not mean the same, such as knee and shoulder."""

from collections.abc import Iterator

from ...text.terms import BOUNDS, Word
from .. import rules
from ..alignment import Alignment
from .conflict import Conflict
from .edits import Edits, Item


def substituted_words(edits: Edits, alignment: Alignment) -> Iterator[Conflict]:
    """One word for one, or two for two. A longer change is likelier a rewording."""
    matched = sum(edits.a[i].is_content for i in edits.partners)
    longest = 2 if matched >= 2 else 1  # Otherwise next to nothing of the sentence would be left.
    for substitution in edits.substitutions:
        own = [edits.a[i] for i in substitution.of_a]
        theirs = [edits.b[j] for j in substitution.of_b]
        if not (len(own) == len(theirs) == 1 and _may_differ(own[0], theirs[0], alignment)):
            own, theirs = (
                [x for x in side if x.is_content and x.word_class != "value"]
                for side in (own, theirs)
            )
        if len(own) == len(theirs) == 1 and _may_agree(own[0], theirs[0], alignment):
            continue
        if substitution.is_enclosed and 1 <= len(own) == len(theirs) <= longest:
            is_symbol = any(item.word_class == "symbol" for item in own + theirs)
            terms = (tuple(item.term for item in side) for side in (own, theirs))
            yield Conflict("symbol" if is_symbol else "substitution", *terms)


def _may_agree(x: Item, y: Item, alignment: Alignment) -> bool:
    """Whether two words share any sense, or are close verbs of which one is a way of the other."""
    if not (x.is_content and y.is_content) or "name" in (x.word_class, y.word_class):
        return False
    wordnet = alignment.a.knowledge.wordnet
    own, theirs = wordnet.senses(x.term.lemma), alignment.b.knowledge.wordnet.senses(y.term.lemma)
    cosine = alignment.cosines[x.position or 0][y.position or 0]
    if x.word_class == y.word_class == "VERB" and cosine >= rules.LEAST_KINDRED_COSINE:
        above_own, above_theirs = (wordnet.follow("hypernym", each) for each in (own, theirs))
        if above_own.intersection(theirs) or above_theirs.intersection(own):
            return True
    return not set(own).isdisjoint(theirs)


def _may_differ(x: Item, y: Item, alignment: Alignment) -> bool:
    """Whether two words of different classes both mean something, as yes and no, will and might."""
    tenses = alignment.a.cues.tense_words
    return x.word_class != y.word_class and all(
        (item.position is not None and item.word_class not in ("unit", "pronoun"))
        or tenses.get(item.term.norm) == "future"
        for item in (x, y)
    )


def lookalikes(edits: Edits, alignment: Alignment) -> Iterator[Conflict]:
    """Find words that were matched by their stem or spelling, but are not the same."""
    for i, j in edits.partners.items():
        x, y = edits.a[i], edits.b[j]
        is_same = x.term.word.plain == y.term.word.plain or x.term.lemma == y.term.lemma
        if x.word_class == y.word_class == "value":
            if _bound(x) != _bound(y):
                yield Conflict("bound", (x.term,), (y.term,))
        elif alignment.is_mixed:  # There a like spelling is a sign of the same word.
            continue
        elif x.word_class == y.word_class == "name":
            if x.term.word.plain != y.term.word.plain and _are_spelt_alike(x, y, alignment):
                yield Conflict("name", (x.term,), (y.term,))
        elif _end_in_other_accents(x.term.word, y.term.word, alignment) or (
            not is_same and _are_two_nouns(x, y, alignment) and _are_spelt_alike(x, y, alignment)
        ):
            yield Conflict("substitution", (x.term,), (y.term,))


def _end_in_other_accents(x: Word, y: Word, alignment: Alignment) -> bool:
    """That makes two words, as avó and avô, unless they have the same senses, as bebê and bebé."""
    if x.plain != y.plain or x.norm[-1] == y.norm[-1] or x.plain in (x.norm, y.norm):
        return False
    senses = alignment.a.knowledge.wordnet.senses
    return senses(x.norm) != senses(y.norm)


def _bound(item: Item) -> str:
    return item.term.norm[0] if item.term.norm[0] in BOUNDS else ""


def _are_spelt_alike(x: Item, y: Item, alignment: Alignment) -> bool:
    """Whether nothing better than their letters links two items."""
    reason = alignment.reasons.get((x.position or 0, y.position or 0), "spelling")
    return reason == "spelling"


def _are_two_nouns(x: Item, y: Item, alignment: Alignment) -> bool:
    """Whether both are nouns of the dictionary with no sense in common: employer, employee."""
    own = alignment.a.knowledge.wordnet.senses(x.term.lemma)
    theirs = alignment.b.knowledge.wordnet.senses(y.term.lemma)
    are_nouns = x.word_class == y.word_class == "NOUN"
    return are_nouns and bool(own and theirs) and set(own).isdisjoint(theirs)
