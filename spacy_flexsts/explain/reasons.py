"""Read an explanation off the comparison that gave a score."""

from collections.abc import Iterator

from ..compare.comparison import Comparison, Measurement, SentenceMatch
from ..compare.features import COSINE, COVERAGE
from ..compare.meaning import Meaning
from ..compare.scorer import Scorer
from ..relate.relation import Relation
from ..relate.relator import Relator
from ..text.excerpts import Excerpt, excerpt, excerpts
from ..text.languages import pair_language
from ..text.terms import VALUE_KINDS, Term
from .explanation import Explanation
from .findings import Disagreement, Link

_LEAST_OVERALL_GAIN = 0.1  # of the score, for it to rest on the overall meaning
_LEVELS_BY_RELATION = {"equivalent": (4, 4), "different": (0, 3)}  # The rest share some details.
Span = tuple[int, int]


def explain(scorer: Scorer, relator: Relator | None, comparison: Comparison) -> Explanation:
    a, b, score = comparison.a, comparison.b, comparison.score
    step = -1 if comparison.is_reversed else 1  # puts the measured sides in the caller's order
    links: dict[tuple[Excerpt, Excerpt], Link] = {}
    for side, matches in enumerate(comparison.measured.matches):
        for match in matches:
            for spans, strength, reason in _links(match, side):
                x, y = (excerpt(text, *s) for text, s in zip((a, b), spans[::step], strict=True))
                if (x, y) not in links or strength > links[x, y].strength:
                    links[x, y] = Link(x, y, strength, reason)
    conflicts = [
        Disagreement(kind, excerpts(a, x), excerpts(b, y)) for kind, x, y in comparison.conflicts()
    ]
    linked_a, linked_b = (
        {at for pair in links for at in range(pair[side].start, pair[side].end)} for side in (0, 1)
    )
    relation = next(relator.relate([comparison])) if relator else None
    return Explanation(
        score,
        level(score, scorer, relation),
        scorer.tables.lang,
        a.source,
        b.source,
        tuple(sorted(links.values())),
        tuple(each for each in excerpts(a, a.terms()) if each.start not in linked_a),
        tuple(each for each in excerpts(b, b.terms()) if each.start not in linked_b),
        tuple(conflicts),
        relation,
        *_overall(scorer, comparison.measured, score, pair_language(a.lang, b.lang)),
    )


def level(score: float, scorer: Scorer, relation: Relation | None = None) -> str:
    """The score in words, as far as the relation agrees: the top level is "the same meaning"."""
    lowest, highest = _LEVELS_BY_RELATION.get(relation.label, (2, 3)) if relation else (0, 4)
    return scorer.tables.knowledge.language.levels[min(max(int(4 * score + 0.5), lowest), highest)]


def _overall(
    scorer: Scorer, measured: Measurement, score: float, lang: str
) -> tuple[float | None, bool]:
    """The texts' cosine, and whether the score falls much if that is no more than the coverage."""
    if not (isinstance(scorer.system, Meaning) and measured.matches[0]):
        return None, False
    features = measured.features.copy()
    cosine = float(features[COSINE])
    features[COSINE] = min(cosine, features[COVERAGE])
    gain = score - float(scorer.weigh(features[None], lang)[0])
    return cosine, measured.fixed_score is None and gain >= _LEAST_OVERALL_GAIN


def _links(match: SentenceMatch, side: int) -> Iterator[tuple[tuple[Span, ...], float, str]]:
    for i, j, reason in match.links(side):
        x, y = match.a[i], match.b[j]
        spans: tuple[Span, ...] = ((x.start, x.end), (y.start, y.end))
        if match.alignment and reason == "phrase":
            spans = match.alignment.phrases.get((i, j), spans)
        yield spans, match.matrix[i][j], _sameness(x, y) or reason


def _sameness(x: Term, y: Term) -> str | None:
    """The reason for a link between two forms of one word or value; None for any other link."""
    if x.kind in VALUE_KINDS and y.kind in VALUE_KINDS:
        return "same value" if x.lemma == y.lemma or x.norm == y.norm else None
    if x.norm == y.norm:
        return "glossary" if x.word.glossed != y.word.glossed or _is_reworded(x, y) else "same word"
    if x.lemma == y.lemma:
        return "pronoun" if x.word.pos == "PRON" else "same lemma"
    if x.stem == y.stem:
        is_corrected = any(term.word.base not in (term.norm, term.lemma) for term in (x, y))
        return "spelling" if is_corrected else "same stem"
    return None


def _is_reworded(x: Term, y: Term) -> bool:
    return x.word.glossed and x.text.lower() != y.text.lower()
