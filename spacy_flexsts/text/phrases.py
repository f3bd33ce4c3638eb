"""Replace phrases by their equivalents: a language's own, and a user's glossary."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from .terms import Token, Word, unaccented

Phrase = Sequence[Word]
_PLACEHOLDER = re.compile(r"(?i)[-‐‑–—−_.…?*/\s]*|#?n[/.][ad]\.?|<na>|na|nan|null|\\N")


class Phrases:
    """The longest listed phrase at each position gives way to its replacement."""

    def __init__(
        self, entries: Iterable[tuple[Phrase, Phrase]], key: Callable[[Word], str]
    ) -> None:
        self._replacements = {tuple(map(key, old)): new for old, new in entries if old}
        self._lengths = sorted({len(phrase) for phrase in self._replacements}, reverse=True)
        self._seconds: dict[str, set[str | None]] = {}  # by first key; None for a single word
        for first, *rest in self._replacements:
            self._seconds.setdefault(first, set()).add(rest[0] if rest else None)

    def openers(self, common: frozenset[str]) -> set[str]:
        """A key of each phrase, which is no `common` one if that can be helped."""
        return {min(phrase, key=common.__contains__) for phrase in self._replacements}

    def __call__(self, tokens: list[Token], keys: list[str]) -> list[Token]:
        """`keys` has the key of each token's word. With nothing to replace, returns `tokens`."""
        found: list[Token] = []
        done = 0
        for i in range(len(keys)):
            if i >= done and self._may_open(keys, i):
                for phrase in (tuple(keys[i : i + length]) for length in self._lengths):
                    if (new := self._replacements.get(phrase)) is not None:
                        found += tokens[done:i] + _in_place_of(tokens[i : i + len(phrase)], new)
                        done = i + len(phrase)
                        break
        return found + tokens[done:] if done else tokens

    def _may_open(self, keys: list[str], i: int) -> bool:
        seconds = self._seconds.get(keys[i])
        if seconds is None:
            return False
        return None in seconds or (i + 1 < len(keys) and keys[i + 1] in seconds)


def _in_place_of(old: list[Token], new: Phrase) -> list[Token]:
    if len(new) == len(old):
        return [token.read_as(word) for word, token in zip(new, old, strict=True)]
    return [Token(word, old[0].start, old[-1].end) for word in new]


def is_placeholder(cell: str) -> bool:
    """Whether this is what people and programs write in an empty cell, such as "-" or "N/A"."""
    return bool(_PLACEHOLDER.fullmatch(cell.strip()))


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
