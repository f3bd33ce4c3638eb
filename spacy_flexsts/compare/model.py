"""A model: the data, thresholds, conflict finders and features that one version scores with."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..memo import Memo
from ..storage import State, unpack
from ..text.knowledge import Knowledge
from ..text.languages import CODES, MIXED
from .alignment import Alignment
from .conflicts.conflict import Conflict
from .evidence import Features
from .head import Head
from .linking import Linker
from .rules import Rules


@dataclass(frozen=True, eq=False)
class Model:
    """It is passed to whatever needs it, and owns everything that is loaded from its folder."""

    name: str  # the registered function that gives its system, which saved data records
    folder: Path
    head_files: str  # with {lang} in it
    rules: Rules
    linkers: tuple[Linker, ...]  # besides synonyms and parts of dates
    finders: tuple[Callable[[Alignment], Iterable[Conflict]], ...]  # besides `settle_polarity`
    features: tuple[Features, ...]  # in the order of the heads' weights, with the coverage first
    fitting_features: tuple[Features, ...]  # those that only a user's own fit reads
    reads_all: bool = False  # symbols, small words and more kinds of value
    embeds: bool = False  # It has text vectors, in one space for both languages.
    relation_file: str | None = None  # the head that tells whether one text follows from another

    def knowledge(self, lang: str) -> Knowledge:
        return self._knowledge[lang]

    def head(self, lang: str) -> Head:
        """The head that the model was built with, for its `features`."""
        return self._heads[lang]

    @cached_property
    def relation_state(self) -> State | None:
        """The parameters of the relation's head, if the model has one."""
        name = self.relation_file
        return unpack("relation head", self.path(name)) if name else None

    def checksum(self, lang: str) -> str:
        """The SHA-256 of the files that one language's scores rest on."""
        return self._checksums[lang]

    def head_path(self, lang: str) -> Path:
        """`lang` is that of a pair, which may be MIXED."""
        return self.path(self.head_files.format(lang=lang))

    def path(self, name: str) -> Path:
        return self.knowledge(CODES[0]).path(name)

    @cached_property
    def _knowledge(self) -> Memo[str, Knowledge]:
        return Memo(lambda lang: Knowledge(self.folder, lang, self.reads_all, self.embeds))

    @cached_property
    def _heads(self) -> Memo[str, Head]:
        def load(lang: str) -> Head:
            state = json.loads(self.head_path(lang).read_bytes())
            arrays = {name: np.array(value) for name, value in state.items()}
            return Head.from_state(arrays | {"bias": state["bias"]})

        return Memo(load)

    @cached_property
    def _checksums(self) -> Memo[str, str]:
        def checksum(lang: str) -> str:
            digest = hashlib.sha256()
            paths = [*self.knowledge(lang).files.values(), self.head_path(lang)]
            paths += [self.path(self.relation_file)] if self.relation_file else []
            paths += [self.head_path(MIXED)] if self.embeds else []
            for path in paths:
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
            return digest.hexdigest()

        return Memo(checksum)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy loads its own tables."""
        return Model, tuple(getattr(self, each.name) for each in fields(self))
