"""A small rewriting grammar over tokens, in which each language writes its values.

A rule is `pattern => replacement`, and the rules run in order, each from left to right.

| in a pattern | matches |
|---|---|
| `per`, `a|an` | A token with one of these norms |
| `<number>`, `<unit>|times` | A token of a class, which is captured |
| `(this|that)` | One of these norms, captured |
| `x?` | x, if it is there |
| `!x` | Nothing, provided that x does not come next |

A replacement holds words, captures such as `$1`, and calls such as `ratio($1,4)`.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Final

from .terms import VALUE_KINDS, Token, Word

Action = Callable[..., Word | None]
"""Makes a word of captured words and plain strings. With None, the rule does not apply."""
Classes = Mapping[str, Callable[[Word], bool]]
"""For each name such as <number>, whether a word is of that class."""
_OF_VALUES: Final = frozenset(f"<{kind}>" for kind in (*VALUE_KINDS, "plain", "digits"))
_CALL: Final = re.compile(r"(\w+)\((.*)\)")


class Place:
    """One place in a pattern."""

    def __init__(self, text: str, classes: Classes) -> None:
        self.is_veto = len(text) > 2 and text[0] == "!"
        self.is_optional = len(text) > 1 and text[-1] == "?"
        text = text[int(self.is_veto) : len(text) - int(self.is_optional)]
        is_listed = len(text) > 2 and text[0] == "("
        choices = (text[1:-1] if is_listed else text).split("|")
        self.norms = {choice for choice in choices if choice not in classes}
        self.classes = [classes[choice] for choice in choices if choice in classes]
        self.is_value = not self.is_veto and _OF_VALUES.issuperset(choices)
        self.is_captured = (is_listed or bool(self.classes)) and not self.is_veto

    def fits(self, word: Word) -> bool:
        return word.norm in self.norms or any(holds(word) for holds in self.classes)


@dataclass(slots=True)
class Rule:
    number: int
    pattern: list[Place]
    replacement: list[str]
    core: list[Place]  # the pattern from its trigger on


def parse(rules: str, classes: Classes, common: frozenset[str]) -> Iterator[Rule]:
    """One rule a line. A line that starts with # is a comment.

    A rule's *trigger* is the item by which it is looked up: the first required one that names
    no class and no `common` word, or else no class. Failing that, it must be a value's class.
    """
    for number, line in enumerate(map(str.strip, rules.splitlines())):
        if line and not line.startswith("#"):
            pattern, replacement = line.split(" =>")
            items = [Place(text, classes) for text in pattern.split()]
            *_, trigger = min(
                (bool(item.classes), not common.isdisjoint(item.norms), at)
                for at, item in enumerate(items)
                if not (item.is_optional or item.is_veto)
            )
            yield Rule(number, items, replacement.split(), items[trigger:])


class Grammar:
    def __init__(
        self, rules: Iterator[Rule], actions: Mapping[str, Action], word_of: Callable[[str], Word]
    ) -> None:
        self._actions, self._word_of = actions, word_of
        self._by_norm: dict[str, list[Rule]] = {}
        self._by_any_value: list[Rule] = []
        self.openers: set[str] = set()  # Tokens with none of these norms, and no value, stay.
        for rule in rules:
            if not any(each.is_value and not each.is_optional for each in rule.pattern):
                self.openers |= rule.core[0].norms
            for norm in rule.core[0].norms:
                self._by_norm.setdefault(norm, []).append(rule)
            if rule.core[0].classes:
                self._by_any_value.append(rule)

    def rewrite(self, tokens: list[Token]) -> list[Token]:
        """With nothing to rewrite, returns `tokens` itself."""
        done = -1
        while rule := self._next_rule(tokens, done):
            tokens, done = self._rewritten(rule, tokens), rule.number
        return tokens

    def _next_rule(self, tokens: list[Token], done: int) -> Rule | None:
        """The first rule after number `done` whose core matches somewhere."""
        found: Rule | None = None
        for at, token in enumerate(tokens):
            rules = self._by_norm.get(token.word.norm)
            if token.word.kind in VALUE_KINDS:
                rules = self._by_any_value + rules if rules else self._by_any_value
            if rules:
                for rule in rules:
                    is_next = done < rule.number and (found is None or rule.number < found.number)
                    if is_next and _end_of_match(rule.core, tokens, at):
                        found = rule
        return found

    def _rewritten(self, rule: Rule, tokens: list[Token]) -> list[Token]:
        found: list[Token] = []
        done = 0
        for start in range(len(tokens)):
            if start >= done and (end := _end_of_match(rule.pattern, tokens, start)):
                captures = _captures(rule.pattern, tokens[start:end])
                new = self._replacement(rule, captures, tokens[start].start, tokens[end - 1].end)
                if new is not None:
                    found += tokens[done:start] + new
                    done = end
        return found + tokens[done:] if done else tokens

    def _replacement(
        self, rule: Rule, captures: list[Token | None], start: int, end: int
    ) -> list[Token] | None:
        """A new token stands where its captures stood, or with none, over the whole match."""

        def captured(name: str) -> Token | None:
            return captures[int(name[1:]) - 1] if name[0] == "$" and name[1:].isdecimal() else None

        new: list[Token] = []
        for part in rule.replacement:
            if call := _CALL.fullmatch(part):
                names = call[2].split(",")
                used = list(map(captured, names))
                arguments = [t.word if t else name for t, name in zip(used, names, strict=True)]
                if (word := self._actions[call[1]](*arguments)) is None:
                    return None
                spans = [(token.start, token.end) for token in used if token]
                is_whole = len(rule.replacement) == 1 or not spans
                first, last = (start, end) if is_whole else (min(spans)[0], max(spans)[1])
                new.append(Token(word, first, last))
            elif part[0] == "$" and part[1:].isdecimal():
                new += filter(None, [captured(part)])
            else:
                plain = Token(self._word_of(part), new[-1].start if new else start, end)
                is_last = not new or part == rule.replacement[-1]
                new.append(plain if is_last else new[-1].read_as(plain.word))
        return new


def _end_of_match(pattern: list[Place], tokens: list[Token], at: int) -> int:
    """Where a match from a position ends, or 0 if there is none. An optional item is greedy."""
    for item in pattern:
        fits = at < len(tokens) and item.fits(tokens[at].word)
        if fits == item.is_veto and not item.is_optional:
            return 0
        at += fits
    return at


def _captures(pattern: list[Place], matched: list[Token]) -> list[Token | None]:
    """None stands for an optional item that is not there."""
    captures: list[Token | None] = []
    at = 0
    for item in pattern:
        fits = at < len(matched) and item.fits(matched[at].word)
        if item.is_captured:
            captures.append(matched[at] if fits else None)
        at += fits
    return captures
