"""The encoders that a system reads. A saved pipeline must find the same ones again."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..compare.meaning import Meaning
from ..papers.semantic import Contextual
from ..papers.symbolic import Learned, Symbolic
from ..text.encoder import encoder_identity


def encoders_of(part: Any) -> list[str]:
    """Those of a system or of a word measure."""
    if isinstance(part, Contextual):
        return [part.name]
    if isinstance(part, Meaning):
        of_measures = (
            x for name in sorted(part.measures) for x in encoders_of(part.measures[name])
        )
        return [*filter(None, [part.encoder]), *of_measures]
    if isinstance(part, Learned):
        return [name for system in part.systems for name in encoders_of(system)]
    return encoders_of(part.measure) if isinstance(part, Symbolic) else []


def with_saved_encoders(system: Any, saved: Sequence[Sequence[str]]) -> Any:
    """`saved` has each encoder's location and checksum. A config's folder may be relative."""
    if saved and isinstance(system, Meaning) and system.encoder and Path(saved[0][0]).is_dir():
        system = replace(system, encoder=saved[0][0])
    for name, (location, checksum) in zip(encoders_of(system), saved, strict=False):
        if encoder_identity(name).checksum != checksum:
            raise ValueError(
                f"The encoder {name} is not the one that this pipeline was saved with, which was "
                f"at {location}: the checksums differ. Restore it, or build the pipeline again."
            )
    return system
