"""The shape of a language's data, and the notations that keep it short."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

Unit = tuple[str, Decimal, str]
"""A unit's name, and how many of which base unit it holds."""


class SmallWord(NamedTuple):
    """Two words of one family with different meanings tell two texts apart."""

    family: str
    meaning: str


class Courtesies(NamedTuple):
    """Phrases between commas, with contractions undone. Any of them may stand between marks."""

    openings: str  # may also open a sentence with no mark after them
    closings: str  # may also close one with no mark before them
    asides: str


class ValueRules(NamedTuple):
    """Rules in the notation of `text/grammar.py`, by when they run."""

    before_numbers: str = ""
    before_dates: str = ""
    after_units: str = ""


@dataclass(frozen=True, kw_only=True)
class Numerals:
    decimal_mark: str
    connector: str
    point: str
    minus: frozenset[str]
    range_openers: frozenset[str]  # after these the connector separates two numbers
    halves: tuple[tuple[str, ...], ...]
    scales: Mapping[str, int]  # by lemma
    short_scales: Mapping[str, int]  # only after digits
    percent: tuple[tuple[str, ...], ...]
    ordinal_suffixes: frozenset[str]
    units: Mapping[str, Unit]
    of: str  # may stand between a number and its unit
    version: str
    range_word: str
    numbered: frozenset[str]  # nouns after which I, V and X are numerals
    words: frozenset[str]  # what may start a number; text2num also reads Milo and non
    is_number: Callable[[str, str, str, str], bool]
    """Whether a lone number word is one, given (previous, word, next, next's class)."""


@dataclass(frozen=True, kw_only=True)
class Calendar:
    """Patterns run over norms joined by spaces, with numbers already in digits.

    They start with the token before, so that they can ask for a cue. The group `it` is what is
    replaced; the others are year, month, day, hour, minute, before, second and period.
    """

    date_order: Literal["DMY", "MDY"]
    months: Mapping[str, int]
    weekdays: frozenset[str]
    date_cues: frozenset[str]
    ambiguous_months: frozenset[str]
    dates: tuple[str, ...]
    times: tuple[str, ...]
    time_cues: frozenset[str]  # besides periods and clock words, what a time pattern may rest on
    clock_words: Mapping[str, int]
    periods: Mapping[str, str]  # to am, pm or night


@dataclass(frozen=True, kw_only=True)
class Cues:
    """The words by which the default system notices a difference, as lemmas or forms."""

    implicit_negations: frozenset[str]  # refuse, fail: they can answer a negation
    false_negations: frozenset[str]  # a negation followed by one of these denies nothing
    negative_prefixes: tuple[str, ...]
    opposed_prefixes: tuple[tuple[str, str], ...]  # hyper and hypo
    conjunctions: frozenset[str]  # and, or
    clause_breaks: frozenset[str]
    sources: frozenset[str]  # from
    targets: frozenset[str]  # to
    agents: frozenset[str]  # the "by" of a passive
    prepositions: frozenset[str]
    articles: frozenset[str]
    singulars: frozenset[str]  # the articles that count one
    passive_auxiliaries: frozenset[str]
    participle: str  # a pattern for its ending
    symmetric: frozenset[str]  # verbs whose parties may swap places, such as meet
    opposed_stop_words: Mapping[str, str]  # a word whose opposite is a stop word
    question_openers: frozenset[str]  # make a question even with no question mark
    fillers: frozenset[str]  # the stop words that mean nothing even to an exact reading
    small_words: Mapping[str, SmallWord]
    in_english: Mapping[str, str]  # each meaning of a small word, for a pair of two languages
    alike_prepositions: tuple[frozenset[str], ...]  # of different meanings, but often exchanged
    directions: frozenset[str]  # the meanings of the prepositions that tell who does what to whom
    tense_words: Mapping[str, str]  # past, present, future or conditional
    condition: str  # a pattern for what makes a statement hold only in some cases
    persons: tuple[tuple[str, ...], ...]  # the endings by which a verb alone tells who did it
    tense_of: Callable[[str, str, Callable[[str], bool]], str]
    """The tense of a form or "", given its lemma and a test of whether a lemma can be a verb."""
    synonyms: str  # one group a line, or groups separated by semicolons
    opposites: str  # the same, with a bar between groups that exclude each other


@dataclass(frozen=True, kw_only=True)
class Language:
    code: str
    stemmer: str
    stop_words: frozenset[str]
    negations: frozenset[str]
    pronouns: Mapping[str, str]  # a personal pronoun's subject form
    abbreviations: frozenset[str]
    expansions: Mapping[str, str]
    split: Callable[[str], list[tuple[str, int]] | None]
    """A word with clitics, as (norm, characters it covers) pairs."""
    phrases: Mapping[str, str]
    name_links: frozenset[str]
    numerals: Numerals
    calendar: Calendar
    cues: Cues
    courtesies: Courtesies
    value_rules: ValueRules
    levels: tuple[str, str, str, str, str]
    labels: Mapping[str, str]  # the explanation's words, by their English names


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def table(text: str) -> dict[str, str]:
    """Read "a, b = c; d = e" as {a: c, b: c, d: e}."""
    entries = (entry.split("=") for entry in text.split(";") if entry.strip())
    return {
        " ".join(key.split()): " ".join(value.split())
        for keys, value in entries
        for key in keys.split(",")
    }


def small_words(**families: str) -> dict[str, SmallWord]:
    """Read each family as groups of equal words between semicolons. The first names its group."""
    return {
        word: SmallWord(family, group.split()[0])
        for family, groups in families.items()
        for group in groups.split(";")
        for word in group.split()
    }


def forms(**by_meaning: str) -> dict[str, str]:
    return {word: meaning for meaning, listed in by_meaning.items() for word in listed.split()}


def months(text: str) -> dict[str, int]:
    return {name: i for i, names in enumerate(text.split(","), 1) for name in names.split()}


_SYMBOLS = """
    mcg, µg, μg = mcg; mg = mg; g = g; kg = kg; ml = ml; cl = cl; l = l; mm = mm; cm = cm; m = m;
    km = km; s = s; min, mins = min; h, hr, hrs, hs = h; kb = kb; mb = mb; gb = gb; tb = tb;
    r$, brl = brl; $, us$, usd = usd; €, eur, euro, euros = eur; £, gbp = gbp; °c, ºc = °c; °f = °f
"""
_MULTIPLES = table("""
    mcg = 0.000001 g; mg = 0.001 g; kg = 1000 g; t = 1000000 g; ml = 0.001 l; cl = 0.01 l;
    mm = 0.001 m; cm = 0.01 m; km = 1000 m; min = 60 s; h = 3600 s; d = 86400 s; wk = 604800 s;
    yr = 12 mo
""")
CURRENCY_SIGNS = words("r$ $ us$ € £ usd eur brl gbp")


def units(names: str) -> dict[str, Unit]:
    """The international symbols, with a language's own names for the same units."""
    found = {}
    for name, symbol in (table(_SYMBOLS) | table(names)).items():
        factor, base = _MULTIPLES.get(symbol, f"1 {symbol}").split()
        found[name] = (symbol, Decimal(factor), base)
    return found
