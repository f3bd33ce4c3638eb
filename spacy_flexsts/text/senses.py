"""Tie each open-class term to a WordNet concept (FlexSTS section 3.1, step 4)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from .terms import OPEN_CLASSES, Term
from .wordnet import SenseInventory


def disambiguate(terms: Sequence[Term], wordnet: SenseInventory, method: str) -> list[Term]:
    """Take the commonest sense, or the one whose neighbours the other terms share most."""
    candidates = [
        wordnet.senses_in_class(term.lemma, term.pos)
        if term.pos in {*OPEN_CLASSES, "PROPN"}
        else []
        for term in terms
    ]

    def around(senses: Sequence[int]) -> set[int]:
        return set().union(*wordnet.neighbourhood(tuple(senses))) if method == "context" else set()

    reached = Counter(s for senses in set(map(tuple, candidates)) for s in around(senses))

    def support(sense: int) -> int:
        return sum(reached[synset] > 1 for synset in around([sense]))

    return [
        replace(term, sense=wordnet.name(max(senses, key=support))) if senses else term
        for term, senses in zip(terms, candidates, strict=True)
    ]
