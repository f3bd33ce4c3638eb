"""What can be said of one sentence, whatever it is compared with."""

from mypy_extensions import mypyc_attr

from .knowledge import Knowledge
from .terms import VALUE_KINDS, Sentence


@mypyc_attr(acyclic=True)
class Profile:
    """A sentence, with the positions of the kinds of term that rules look for."""

    def __init__(self, sentence: Sentence, knowledge: Knowledge) -> None:
        self.sentence, self.terms, self.words = sentence, sentence.terms, sentence.words
        self.knowledge, self.cues = knowledge, knowledge.language.cues
        self.stems = [word.stem for word in self.words]
        others = [i for i, word in enumerate(self.words) if word.kind != "word"]
        self.values = [i for i in others if self.words[i].kind in VALUE_KINDS]
        self.negations = [i for i in others if self.words[i].kind == "negation"]
        self.names = _names(sentence)

    def clause_after(self, i: int, most: int) -> list[int]:
        """The positions of up to `most` terms that follow a term in its clause."""
        return self._clause(i, 1, most)

    def clause_before(self, i: int, most: int) -> list[int]:
        """The positions of up to `most` terms that precede a term in its clause, nearest first."""
        return self._clause(i, -1, most)

    def _clause(self, i: int, step: int, most: int) -> list[int]:
        breaks, terms = self.cues.clause_breaks, self.terms
        found: list[int] = []
        at = i + step
        while 0 <= at < len(terms) and len(found) < most:
            between = terms[max(at, at - step)].preceding_tokens
            if not breaks.isdisjoint(between) or terms[at].norm in breaks:
                break
            found.append(at)
            at += step
        return found


def _names(sentence: Sentence) -> list[int]:
    """Find names by capital, tag or lexicon. In a title, or in one case, capitals say nothing."""
    capitals = [i for i, term in enumerate(sentence.terms) if term.text[0].isupper()]
    if not capitals:
        return [i for i, word in enumerate(sentence.words) if word.pos == "PROPN"]
    is_telling = len(capitals) < len(sentence.terms)
    names = []
    for i in capitals:
        term = sentence.terms[i]
        opens_sentence = term.preceding_tokens[-1:] == (".",) or not (i or term.preceding_tokens)
        is_name = (is_telling and not opens_sentence) or "PROPN" in (term.tag, term.word.pos)
        if is_name and term.word.kind == "word" and term.word.pos != "PRON":
            names.append(i)
    return names
