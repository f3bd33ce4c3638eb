"""The footers, signatures and openings that much of a collection shares, and texts without them."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping

from ..text.markup import without_markup
from . import tuning
from .entries import Span, key_of

Boilerplate = frozenset[int]
"""Hashes of lines and sentences, so that no words of a removed text are kept."""
# A full stop after a short word may be an abbreviation's, as in "ref. 73059".
_BREAK = re.compile(r"\n|(?<=[!?])\s|(?<=\w{4}\.)\s|(?<=\.)\s(?=[A-ZÀ-Ý][^A-Z\d])|\Z")
# A footer may follow a message that ends with no mark.
_SENTENCE = re.compile(r"(?<= )(?=([A-HJ-ZÀ-Ý][a-zà-ÿ]{0,30} [a-zà-ÿ][^\n.!?]{20,400}+[.!?]))")


def _pieces(plain: str) -> dict[Span, int]:
    ends = [match.start() for match in _BREAK.finditer(plain)]
    spans = {*zip([0, *(end + 1 for end in ends)], ends, strict=False)}
    spans.update(match.span(1) for match in _SENTENCE.finditer(plain))
    worded = ((span, plain[slice(*span)].casefold().split()) for span in spans)
    return {span: key_of(words) for span, words in worded if words}


def boilerplate_of(sample: Mapping[str, Hashable]) -> Boilerplate:
    """`sample` gives each text's label, or else its id: what one label's texts share is a request.

    Many texts may share a request too. So a shared piece needs two signs of three: most texts have
    it, it comes after a text's own words, and much is shared along with it.
    """
    pieces = [_pieces(without_markup(text)) for text in sample]
    holders = defaultdict(list)
    for own, label in zip(pieces, sample.values(), strict=True):
        for key in set(own.values()):
            holders[key].append(label)
    fewest = max(tuning.FEWEST_SHARING, tuning.LEAST_SHARE * len(sample))
    shared = {key for key, each in holders.items() if len(each) >= fewest and len(set(each)) > 1}
    votes = Counter[int]()
    for own in pieces:
        common = {span: key for span, key in own.items() if key in shared}
        is_long = sum(end - start for start, end in common) >= tuning.SHORTEST_BOILERPLATE
        last_own = max((start for start, _ in own.keys() - common), default=None)
        for (start, _), key in common.items():
            is_usual = 2 * len(holders[key]) > len(sample)
            votes[key] += last_own is not None and is_usual + (start > last_own) + is_long >= 2
    return frozenset(key for key, count in votes.items() if count >= tuning.FEWEST_SHARING)


def own_part(text: str, boilerplate: Boilerplate) -> str:
    """Every word keeps its offset. A text that would be left with only an id stays whole."""
    if not boilerplate:
        return text
    plain = without_markup(text)
    letters = list(plain)
    for (start, end), key in _pieces(plain).items():
        if key in boilerplate:
            letters[start:end] = " " * (end - start)
    own = "".join(letters)
    has_words = len(re.findall(r"[^\W\d]+", own)) > any(map(str.isdigit, own))
    return own.rstrip() if has_words and own != plain else text


def own_parts(a: str, b: str, boilerplate: Boilerplate) -> tuple[str, str]:
    """For a merge. However common a sentence is, it counts if only one of the two texts has it."""
    if boilerplate:
        boilerplate = boilerplate.intersection(
            *(_pieces(without_markup(x)).values() for x in (a, b))
        )
    return own_part(a, boilerplate), own_part(b, boilerplate)
