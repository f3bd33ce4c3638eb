"""The registered functions. Their versioned names are entry points in pyproject.toml."""

from collections.abc import Callable, Iterator
from typing import Any

from ..compare.meaning import Meaning
from ..model import DEFAULT
from ..papers import aligners, semantic, surface
from ..papers.symbolic import Learned, Normaliser, Symbolic

# A config's block gives the arguments of the class itself.
exact = surface.Exact
dice = surface.Dice
lexical = surface.Lexical
vectors = semantic.Vectors
wordnet = semantic.WordNet
vectors_and_wordnet = semantic.VectorsAndWordNet
inferential = semantic.Inferential
milne_witten = semantic.MilneWitten
contextual = semantic.Contextual
maximum = aligners.Maximum
all_with_all = aligners.AllWithAll
hungarian = aligners.Hungarian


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
    normaliser: Normaliser = "each",
    split_sentences: bool = True,
) -> Symbolic:
    aligner = aligner or aligners.Maximum()
    if not (callable(measure) and callable(aligner)):
        raise ValueError(
            'measure and aligner must be blocks, such as {"@misc": "flexsts.Dice.v1"}.'
        )
    return Symbolic(
        measure, aligner, weights or {}, by_frequency, penalties, normaliser, split_sentences
    )


def learned(*systems: Any) -> Learned:
    if not systems or not all(hasattr(system, "measure_pairs") for system in systems):
        raise ValueError("flexsts.Learned.v1 needs one system a feature, each in a * section.")
    return Learned(systems)


def same_tag() -> aligners.Aligner:
    return aligners.SameType("tag")


def same_function() -> aligners.Aligner:
    return aligners.SameType("function")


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
