"""Tell which language a text is in, and read it in that language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from .analyser import Analyser
from .languages import CODES, get_language
from .terms import Annotation, Text

_WORD = re.compile(r"[^\W\d]+")
_READ = 600  # characters: a text's opening tells its language
_LEAST_LEAD = 1.0  # The other language must make the words ten times likelier than the first.
_FEWEST_FOREIGN = 5  # texts


@dataclass(frozen=True)
class BilingualAnalyser:
    """The first analyser is that of the pipeline's own language, which also takes any doubt."""

    analysers: Sequence[Analyser]

    def for_text(self, text: str) -> Analyser:
        """Naive Bayes over the words' frequencies."""
        own, other = self.analysers
        words = _WORD.findall(text[:_READ].lower())
        lead = sum(map(other.lexicon.zipf, words)) - sum(map(own.lexicon.zipf, words))
        return other if lead > _LEAST_LEAD else own

    def __call__(self, text: str, annotations: tuple[Annotation, ...] = ()) -> Text:
        analyser = self.for_text(text)
        # The pipeline's tags and lemmas hold only for its own language.
        return analyser(text, annotations if analyser is self.analysers[0] else ())


def prevailing_other_language(texts: Iterable[str], lang: str) -> str | None:
    """The language that most of the texts are in, if it is not `lang`. It needs no lexicon."""
    texts = list(texts)
    if len(texts) < _FEWEST_FOREIGN:
        return None
    common = {code: _common_words(code) for code in CODES}
    found = [_by_common_words(text, common) for text in texts]
    other = max(set(CODES) - {lang}, key=found.count)
    return other if found.count(other) >= max(_FEWEST_FOREIGN, len(found) / 2) else None


def _common_words(code: str) -> frozenset[str]:
    language = get_language(code)
    return language.stop_words.union(
        language.cues.small_words, language.negations, language.expansions
    )


def _by_common_words(text: str, common: Mapping[str, frozenset[str]]) -> str | None:
    words = _WORD.findall(text[:_READ].lower())
    counts = {code: len(known.intersection(words)) for code, known in common.items()}
    best = max(counts, key=counts.__getitem__)
    return best if list(counts.values()).count(counts[best]) == 1 else None
