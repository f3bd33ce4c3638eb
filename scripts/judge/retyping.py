"""The same message from a hastier or a politer hand."""

import re
from random import Random

from spacy_flexsts.text.terms import unaccented

from ..written_text import courtesies

_SOUND_ALIKE = {
    "pt": (
        "ss ç",
        "ç ss",
        "ce se",
        "ci si",
        "se ce",
        "ch x",
        "x ch",
        "z s",
        "sa za",
        "ge je",
        "mp np",
    ),
    "en": ("ie ei", "ei ie", "ance ence", "ence ance", "ph f", "ck k", "ate ite", "able ible"),
}


def retyped(text: str, lang: str, random: Random) -> str:
    if random.random() < 0.3:
        text = unaccented(text)
    if random.random() < 0.35:
        text = re.sub(r"[,.!](?!\d)", "", text) or text
    long_words = list(re.finditer(r"\b[a-zà-ú]{5,}", text))
    if long_words and random.random() < 0.3:
        word = random.choice(long_words)
        at = random.randrange(word.start() + 2, word.end() - 1)
        first, second = text[at], text[at + 1]
        text = (
            text[:at] + random.choice([second, first * 2 + second, second + first]) + text[at + 2 :]
        )
    right, wrong = random.choice(_SOUND_ALIKE[lang]).split()
    if random.random() < 0.2:
        text = text.replace(right, wrong, 1)
    if random.random() < 0.3:
        text = f"{random.choice(courtesies('opening', lang))} {text}"
    if random.random() < 0.25:
        text = f"{text} {random.choice(courtesies('closing', lang))}"
    return text
