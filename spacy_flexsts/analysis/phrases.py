"""Replace phrases by their equivalents: a language's own, and a user's glossary."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import compress

from .terms import Token, Word, unaccented

Phrase = Sequence[Word]


class Phrases:
    """The longest listed phrase at each position gives way to its replacement."""

    def __init__(
        self, entries: Iterable[tuple[Phrase, Phrase]], key: Callable[[Word], str]
    ) -> None:
        self._replacements = {tuple(map(key, old)): new for old, new in entries if old}
        self._longest: dict[str, int] = {}
        for phrase in self._replacements:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def __call__(self, tokens: list[Token], keys: list[str]) -> list[Token]:
        """`keys` has the key of each token's word. With nothing to replace, returns `tokens`."""
        found: list[Token] = []
        done = 0
        for i in compress(range(len(keys)), map(self._longest.__contains__, keys)):
            for end in range(min(i + self._longest[keys[i]], len(keys)), i, -1):
                new = self._replacements.get(tuple(keys[i:end]))
                if new is not None and i >= done:
                    found += tokens[done:i]
                    if len(new) == end - i:
                        found += [(w, *old[1:]) for w, old in zip(new, tokens[i:end], strict=True)]
                    else:
                        found += [(word, tokens[i][1], tokens[end - 1][2]) for word in new]
                    done = end
        return found + tokens[done:] if done else tokens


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
