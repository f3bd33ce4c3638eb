"""Whether the other text supports each claim: by its best candidate, or with what surrounds it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..compare.comparison import Comparison
from ..compare.scorer import Scorer
from ..storage import Array
from ..text.terms import Text
from . import limits
from .claims import Claim, extract
from .labels import CONTRADICTS, ENTAILED, EQUIVALENT, SWAPPED
from .relation import CONTRADICTED, SUPPORTED, UNSUPPORTED
from .weighing import Weigher, drops_a_condition


@dataclass(frozen=True)
class Support:
    """What the other text says of one sentence."""

    follows: float  # the chance that it does
    is_denied: float  # the chance that the other text contradicts it
    evidence: Sequence[int] = ()  # places in the other text, the best first
    nearest: Comparison | None = None  # of the sentence with the first of those

    @property
    def verdict(self) -> str:
        if self.follows > 0.5:
            return SUPPORTED
        return CONTRADICTED if 2 * self.is_denied > 1 - self.follows else UNSUPPORTED


def supports(
    weigher: Weigher, scorer: Scorer, texts: tuple[Text, Text], claims: Sequence[Sequence[Claim]]
) -> list[dict[int, Support]]:
    """For each text's claims, by their places."""
    found = []
    for own, alone, (text, other) in zip(
        claims, _alone(weigher, claims), (texts, texts[::-1]), strict=True
    ):
        by_place = {claim.place: _of(claim, each) for claim, each in zip(own, alone, strict=True)}
        windows = {
            claim.place: (claim.evidence(), window)
            for claim in own
            if by_place[claim.place].verdict != SUPPORTED and _may_gain(claim)
            if len(window := _window(claim, len(text.sentences[claim.place]), other)) > 1
        }
        pairs = (
            (extract(text, [at]), extract(other, window)) for at, (_, window) in windows.items()
        )
        weighed = weigher.probabilities(list(scorer.compare(pairs)))
        for (place, (evidence, _)), chances in zip(windows.items(), weighed, strict=True):
            by_place[place] = _in_context(by_place[place], chances, evidence)
        found.append(by_place)
    return found


def _alone(weigher: Weigher, claims: Sequence[Sequence[Claim]]) -> list[list[Array]]:
    """Each claim against its best candidate. Two that choose each other are read once."""
    of_a, of_b = ([(c.place, *next(iter(c.candidates.items()))) for c in side] for side in claims)
    wanted = {(j, i): each.swapped() for i, j, each in of_b} | {(i, j): each for i, j, each in of_a}
    weighed = dict(zip(wanted, weigher.probabilities(list(wanted.values())), strict=True))
    return [[weighed[i, j] for i, j, _ in of_a], [weighed[j, i][SWAPPED] for i, j, _ in of_b]]


def _of(claim: Claim, chances: Array) -> Support:
    place, denier = next(iter(claim.candidates)), claim.denier()
    follows, is_denied = _follows(chances), float(chances[CONTRADICTS])
    if denier is not None:
        place, follows, is_denied = denier, 0.0, follows + is_denied
    support = Support(follows, is_denied, [place], claim.candidates[place])
    is_near = claim.candidates[place].score >= limits.LEAST_EVIDENCE_SCORE
    return support if is_near or support.verdict != UNSUPPORTED else Support(follows, is_denied)


def _may_gain(claim: Claim) -> bool:
    """No context makes up for another value, or for a condition that the claim leaves out."""
    best = next(iter(claim.candidates.values()))
    return claim.denier() is None and not drops_a_condition(best.b, best.a)


def _window(claim: Claim, claim_length: int, other: Text) -> list[int]:
    """The evidence, and as many of its neighbours as fit: a pronoun looks back, an exception on."""
    evidence = claim.evidence()
    wanted = [*evidence, *(place + step for step in (-1, 1, -2) for place in evidence)]
    window: list[int] = []
    room = limits.LONGEST_READING - claim_length
    for place in dict.fromkeys(wanted):
        if 0 <= place < len(other.sentences):
            room -= len(other.sentences[place])
            if room < 0 and len(window) > 1:
                break
            window.append(place)
    return window


def _in_context(alone: Support, chances: Array, evidence: Sequence[int]) -> Support:
    """More sentences make it easier to pool facts, above all against a denial by the best one."""
    follows = _follows(chances) ** limits.POOLING_DOUBT * (1 - alone.is_denied)
    is_denied = max(float(chances[CONTRADICTS]), _follows(chances) * alone.is_denied)
    wider = replace(alone, follows=follows, is_denied=is_denied)
    return wider if wider.verdict == UNSUPPORTED else replace(wider, evidence=evidence)


def _follows(chances: Array) -> float:
    return float(chances[EQUIVALENT] + chances[ENTAILED])
