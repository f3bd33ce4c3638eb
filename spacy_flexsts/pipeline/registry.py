"""The registered functions. Their versioned names are entry points in pyproject.toml."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from ..compare.meaning import Meaning
from ..model import DEFAULT
from ..papers import aligners, semantic, surface
from ..papers.aligners import Aligner
from ..papers.symbolic import Learned, Symbolic
from ..text.encoder import require_encoder
from ..text.tables import WordMeasure


def meaning(encoder: str | None = None, measures: dict[str, Any] | None = None) -> Meaning:
    if not all(map(callable, (measures or {}).values())):
        raise ValueError('measures must hold named blocks: {"mine": {"@misc": "my.Measure.v1"}}.')
    return Meaning(DEFAULT.head, encoder, measures or {})


def symbolic(
    measure: Any,
    aligner: Any = None,
    weights: dict[str, float] | None = None,
    by_frequency: bool = False,
    penalties: bool = False,
    normaliser: Literal["each", "both", "shorter"] = "each",
    split_sentences: bool = True,
) -> Symbolic:
    aligner = aligner or aligners.Maximum()
    if not (callable(measure) and callable(aligner)):
        raise ValueError(
            'measure and aligner must be blocks, such as {"@misc": "flexsts.Dice.v1"}.'
        )
    return Symbolic(
        measure,
        aligner,
        weights or {},
        by_frequency,
        penalties,
        normaliser,
        split_sentences,
    )


def learned(*systems: Any) -> Learned:
    if not systems or not all(hasattr(system, "measure_pairs") for system in systems):
        raise ValueError("flexsts.Learned.v1 needs one system a feature, each in a * section.")
    return Learned(systems)


def exact() -> WordMeasure:
    return surface.Exact()


def dice(threshold: float = 2 / 3) -> WordMeasure:
    return surface.Dice(threshold)


def lexical() -> WordMeasure:
    return surface.Lexical()


def vectors() -> WordMeasure:
    return semantic.Vectors()


def wordnet(alpha: float = 0.25) -> WordMeasure:
    return semantic.WordNet(alpha)


def vectors_and_wordnet(use_dice: bool = True, alpha: float = 0.25) -> WordMeasure:
    return semantic.VectorsAndWordNet(use_dice, alpha)


def inferential() -> WordMeasure:
    return semantic.Inferential()


def milne_witten() -> WordMeasure:
    return semantic.MilneWitten()


def contextual(name: str) -> WordMeasure:
    require_encoder()
    return semantic.Contextual(name)


def maximum() -> Aligner:
    return aligners.Maximum()


def same_tag() -> Aligner:
    return aligners.SameType("tag")


def same_function() -> Aligner:
    return aligners.SameType("function")


def all_with_all() -> Aligner:
    return aligners.AllWithAll()


def hungarian() -> Aligner:
    return aligners.Hungarian()


def pairs(
    paths: list[str], scale: list[float] | None = None
) -> Callable[[], Iterator[tuple[str, str, float]]]:
    """A reader of labelled files, which yields gold scores from 0 to 1."""

    def read() -> Iterator[tuple[str, str, float]]:
        from ..io.datasets import read_labelled
        from ..io.layout import Options

        for path in paths:
            data = read_labelled(path, Options(scale=(scale[0], scale[1]) if scale else None))
            yield from data.unit_rows()

    return read
