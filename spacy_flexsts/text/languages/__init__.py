"""Language knowledge, as data in one module a language."""

from functools import cache
from importlib import import_module

from .language import Language

__all__ = ["CODES", "MIXED", "Language", "get_language", "pair_language"]
CODES = ("pt", "en")
MIXED = "pt-en"
"""Stands for the language of a pair that has one text in each."""


@cache
def get_language(code: str) -> Language:
    if code not in CODES:
        raise ValueError(
            f"spacy-flexsts supports Portuguese (pt) and English (en), not {code!r}. "
            'Use spacy.blank("pt"), spacy.blank("en") or a trained pipeline of either.'
        )
    language: Language = import_module(f".{code}", __name__).LANGUAGE
    return language


def pair_language(a: str, b: str) -> str:
    return a if a == b else MIXED
