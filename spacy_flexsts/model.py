"""The model: the tables, the heads and the judge that ship, each loaded on first use."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from .compare.head import Head
from .compare.meaning import Meaning
from .memo import Memo
from .relate.judge import Judge
from .relate.last_layer import LastLayer
from .storage import State, unpack
from .text.knowledge import Knowledge
from .text.languages import CODES


@dataclass(frozen=True, eq=False)
class Model:
    """It is passed to whatever needs it, and owns everything that is loaded from its folder."""

    folder: Path

    def knowledge(self, lang: str) -> Knowledge:
        return self._knowledge[lang]

    def head(self, lang: str) -> Head:
        """`lang` is that of a pair, which may be MIXED."""
        return self._heads[lang]

    def load_judge(self) -> Judge:
        return self._judge

    @cached_property
    def system(self) -> Meaning:
        return Meaning(self.head)

    @cached_property
    def last_layer(self) -> LastLayer:
        return LastLayer.from_state(self._parameters("last-layer.json"))

    @cached_property
    def confidence(self) -> State:
        """The weights of a match's confidence, by factor and by feature."""
        return self._parameters("confidence.json")

    @cached_property
    def checksum(self) -> str:
        """The SHA-256 of the files that an index's vectors and stems come from."""
        digest = hashlib.sha256()
        for path in (path for code in CODES for path in self.knowledge(code).files.values()):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    def path(self, name: str) -> Path:
        return self.knowledge(CODES[0]).path(name)

    @cached_property
    def _judge(self) -> Judge:
        return Judge(unpack("judge", self.path("judge.npz")))

    @cached_property
    def _knowledge(self) -> Memo[str, Knowledge]:
        return Memo(lambda lang: Knowledge(self.folder, lang))

    @cached_property
    def _heads(self) -> Memo[str, Head]:
        return Memo(lambda lang: Head.from_state(self._parameters(f"head-{lang}.json")))

    def _parameters(self, name: str) -> State:
        state = json.loads(self.path(name).read_bytes())
        return {
            key: np.array(value) if isinstance(value, list) and key != "names" else value
            for key, value in state.items()
        }

    def __reduce__(self) -> str | tuple[Any, ...]:
        return "DEFAULT" if self is DEFAULT else (Model, (self.folder,))


DEFAULT = Model(Path("data"))
