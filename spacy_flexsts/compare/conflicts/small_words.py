"""Small words that change what a text says: to and from, must and may, and, or, was and will be."""

from collections.abc import Iterator

from ...text.profile import Profile
from ...text.sameness import is_asking
from ...text.terms import Term
from ..alignment import Alignment
from .conflict import Conflict
from .edits import Edits, Item


def different_small_words(edits: Edits, alignment: Alignment) -> Iterator[Conflict]:
    """Find a family of which each side has a word that the other lacks."""
    for family in ("modal", "question", "quantifier", "connective", "pronoun"):
        own, theirs = (
            tuple(item.term for item in unmatched if item.word_class == family)
            for unmatched in (edits.unmatched_a, edits.unmatched_b)
        )
        if own and theirs:
            yield Conflict(family, own, theirs)


def open_against_closed(edits: Edits, alignment: Alignment) -> Iterator[Conflict]:
    """Find a question for a fact against one for yes or no. "How can I" is mostly "can I"."""
    for view in alignment.views():
        own, theirs, cues = view.own.sentence.tokens, view.other.sentence.tokens, view.other.cues
        is_closed = theirs[0].word.norm in cues.question_openers
        if not is_closed or any(is_asking(token, cues) for token in theirs):
            continue
        first, is_turned = own[0], any(x.word.norm in cues.question_openers for x in own[1:2])
        is_condition = first.word.norm == "when" and not is_turned
        if is_asking(first, view.own.cues) and first.word.norm != "how" and not is_condition:
            asking = (Term(first.word, first.word.norm, first.start, first.end),)
            yield Conflict("question", *(((), asking) if view.is_b else (asking, ())))


def different_directions(edits: Edits, alignment: Alignment) -> Iterator[Conflict]:
    """Find one word under two prepositions, of which one tells a direction."""
    cues = alignment.a.cues
    for i, j in edits.partners.items():
        x, y = _preposition_before(edits.a, i), _preposition_before(edits.b, j)
        if x and y and x.small and y.small and edits.a[i].position is not None:
            meanings = {x.small.meaning, y.small.meaning}
            is_alike = meanings in cues.alike_prepositions
            is_telling = not (is_alike or meanings.isdisjoint(cues.directions))
            if alignment.is_mixed:  # Prepositions seldom translate one for one.
                is_telling = meanings == {"to", "from"}
            if len(meanings) == 2 and is_telling:
                yield Conflict("direction", (x.term,), (y.term,))
                return


def _preposition_before(items: list[Item], at: int) -> Item | None:
    """The preposition that opens an item's phrase, past words such as "this" and "my"."""
    for item in reversed(items[max(at - 2, 0) : at]):
        if item.word_class not in ("auxiliary", "pronoun"):
            return item if item.word_class == "preposition" else None
    return None


def different_tenses(edits: Edits, alignment: Alignment) -> Iterator[Conflict]:
    """Compare the tenses that show in the forms which the other side lacks."""
    pairs = [(edits.a[i], edits.b[j]) for i, j in edits.partners.items()]
    changed = [(x, y) for x, y in pairs if _is_other_form(x, y, alignment)]
    own = _tenses(alignment.a, [x for x, _ in changed], edits.unmatched_a)
    theirs = _tenses(alignment.b, [y for _, y in changed], edits.unmatched_b)
    if own and theirs and own.keys().isdisjoint(theirs):
        terms = (tuple(item.term for item in side.values()) for side in (own, theirs))
        yield Conflict("tense", *terms)


def different_persons(edits: Edits, alignment: Alignment) -> Iterator[Conflict]:
    """Find one verb whose endings stand for two pronouns: cancelei and cancelaram."""
    persons = () if alignment.is_mixed else alignment.a.cues.persons
    for x, y in ((edits.a[i], edits.b[j]) for i, j in edits.partners.items()):
        if x.word_class == y.word_class == "VERB" and x.term.lemma == y.term.lemma:
            own, theirs = ([item.term.norm.endswith(each) for each in persons] for item in (x, y))
            if any(own) and any(theirs) and own != theirs:
                yield Conflict("pronoun", (x.term,), (y.term,))


def _is_other_form(x: Item, y: Item, alignment: Alignment) -> bool:
    if alignment.is_mixed:
        return x.word_class == y.word_class == "VERB"
    is_same_word = x.term.stem == y.term.stem or x.term.lemma == y.term.lemma
    return is_same_word and x.term.norm != y.term.norm


def _tenses(side: Profile, changed: list[Item], unmatched: list[Item]) -> dict[str, Item]:
    """An unmatched word may as well be a noun, so it never shows the present by its form.

    In a passive, the auxiliary shows the tense, and the participle none.
    """
    cues, can_be_verb = side.cues, side.knowledge.wordnet.can_be_verb
    found: dict[str, Item] = {}
    for item in (*changed, *unmatched):
        word = item.term.word
        tense = cues.tense_words.get(word.norm, "")
        if not tense and item.word_class in ("NOUN", "VERB", "ADJ", "word"):
            tense = cues.tense_of(word.norm, word.lemma, can_be_verb)
            is_passive = not cues.passive_auxiliaries.isdisjoint(item.term.preceding_tokens)
            if is_passive or (tense == "present" and item in unmatched):
                tense = ""
        if tense:
            found.setdefault(tense, item)
    if found.keys() & {"future", "conditional"} and found.get("present") in changed:
        del found["present"]  # The ship of "will ship" is no present.
    return found
