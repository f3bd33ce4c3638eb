"""Replace phrases by their equivalents: a language's own, and a user's glossary."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from .terms import Token, Word, unaccented

Phrase = Sequence[Word]


class Phrases:
    """The longest listed phrase at each position gives way to its replacement."""

    def __init__(
        self, entries: Iterable[tuple[Phrase, Phrase]], key: Callable[[Word], str]
    ) -> None:
        self._replacements = {tuple(map(key, old)): new for old, new in entries if old}
        self._lengths = sorted({len(phrase) for phrase in self._replacements}, reverse=True)
        self._singles = {phrase[0] for phrase in self._replacements if len(phrase) == 1}
        self._openings = {phrase[:2] for phrase in self._replacements}

    def __call__(self, tokens: list[Token], keys: list[str]) -> list[Token]:
        """`keys` has the key of each token's word. With nothing to replace, returns `tokens`."""
        if self._singles.isdisjoint(keys) and self._openings.isdisjoint(pairwise(keys)):
            return tokens
        found: list[Token] = []
        done = 0
        for i, key in enumerate(keys):
            if i >= done and (key in self._singles or tuple(keys[i : i + 2]) in self._openings):
                for phrase in (tuple(keys[i : i + length]) for length in self._lengths):
                    if (new := self._replacements.get(phrase)) is not None:
                        found += tokens[done:i] + _in_place_of(tokens[i : i + len(phrase)], new)
                        done = i + len(phrase)
                        break
        return found + tokens[done:] if done else tokens


def _in_place_of(old: list[Token], new: Phrase) -> list[Token]:
    if len(new) == len(old):
        return [(word, start, end) for word, (_, start, end) in zip(new, old, strict=True)]
    return [(word, old[0][1], old[-1][2]) for word in new]


def glossary_key(word: Word) -> str:
    """Inflected and unaccented forms match a glossary's entry."""
    return unaccented(word.lemma)


def glossary_phrases(groups: Iterable[Sequence[Phrase]]) -> Phrases:
    """Spell each group as its longest member. Groups that share a member are one group."""
    merged: dict[tuple[str, ...], dict[tuple[str, ...], Phrase]] = {}
    for group in groups:
        members = {tuple(map(glossary_key, phrase)): phrase for phrase in group if phrase}
        for key in list(members):
            members = merged.get(key, {}) | members
        merged.update(dict.fromkeys(members, members))
    entries = []
    for key, members in merged.items():
        chosen = max(members, key=lambda member: (len(member), len("".join(member))))
        spelling = [replace(word, glossed=key != chosen) for word in members[chosen]]
        entries.append((members[key], spelling))
    return Phrases(entries, glossary_key)
