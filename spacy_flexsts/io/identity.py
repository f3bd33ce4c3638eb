"""Tell whether two pipelines give the same scores, as a saved index needs to."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..storage import State


@dataclass(frozen=True)
class Identity:
    """Everything besides the model that decides a pipeline's scores."""

    lang: str  # or both, with a comma
    base: list[str]  # the names of the pipeline's other components
    system: dict[str, Any] | None  # its config block; None for the default, with no measures
    encoder: str | None
    encoder_checksums: list[str]  # of that one, and of any in the system
    terms: dict[str, Any]  # the settings that are not at their defaults
    vectors_source: str
    learnt: State

    def fingerprint(self) -> str:
        """It ignores how a library prints floats, and arguments that are left unset."""
        return self.digest(canonical(self.system), ",".join(self.encoder_checksums) or None)

    def digest(self, system: Any, encoder: str | None) -> str:
        system_and_terms = (
            json.dumps(each, sort_keys=True, default=str)
            for each in ([system, encoder], self.terms)
        )
        settings = [self.lang, self.base, *system_and_terms, self.vectors_source]
        return digest(self.learnt | {"settings": settings})


def digest(state: State) -> str:
    found = hashlib.sha256()
    for name, value in sorted(state.items()):
        found.update(name.encode())
        found.update(value.tobytes() if isinstance(value, np.ndarray) else ascii(value).encode())
    return found.hexdigest()


def canonical(value: Any) -> Any:
    if isinstance(value, dict):
        given = {
            k: each for k, each in value.items() if each not in (None, {}) and each is not False
        }
        return {key: canonical(each) for key, each in given.items()}
    if isinstance(value, list):
        return list(map(canonical, value))
    return round(float(value), 8) if type(value) in (int, float) else value
