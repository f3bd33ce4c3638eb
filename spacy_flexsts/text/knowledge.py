"""All that the model knows of the words of one language."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..memo import Memo
from .analyser import Analyser
from .embedder import Embedder, Shifts
from .exact_tokens import ExactTokenizer
from .languages import Language, get_language
from .lexicon import Lexicon
from .thesaurus import Thesaurus
from .tokens import Tokenizer
from .vector_table import VectorTable
from .wordnet import SenseInventory

_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True, eq=False)
class Knowledge:
    """Each table is loaded from the model's folder on first use, and owns its own caches."""

    folder: Path  # absolute, or within the package, so that a pickle opens in any install
    lang: str

    @property
    def files(self) -> dict[str, Path]:
        names = {
            "lexicon": f"lexicon-{self.lang}.npz",
            "senses": f"wordnet-{self.lang}.npz",
            "sense links": "wordnet.npz",
            "pieces": f"pieces-{self.lang}.npz",
            "piece vectors": f"pieces-{self.lang}.npy",
        }
        return {table: self.path(name) for table, name in names.items()}

    def path(self, name: str) -> Path:
        return _PACKAGE / self.folder / name

    @cached_property
    def language(self) -> Language:
        return get_language(self.lang)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.language, self.files["lexicon"], lambda x: bool(self.wordnet.senses(x)))

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return ExactTokenizer(self.language, self.lexicon)

    @cached_property
    def analysers(self) -> Memo[type[Analyser], Analyser]:
        """One of each kind, with the language's own settings."""
        return Memo(lambda kind: kind(self))

    @property
    def analyser(self) -> Analyser:
        return self.analysers[Analyser]

    @cached_property
    def wordnet(self) -> SenseInventory:
        return SenseInventory(self.files["senses"], self.files["sense links"])

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return Thesaurus(self.language.cues, self.lexicon, self.wordnet)

    @cached_property
    def vectors(self) -> VectorTable:
        return self.embedder.word_table()

    @cached_property
    def embedder(self) -> Embedder:
        return self.shifted_embedder(None)

    def shifted_embedder(self, shifts: Shifts | None) -> Embedder:
        files = self.files["pieces"], self.files["piece vectors"]
        return Embedder(self.tokenizer, self.lexicon, files, shifts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Knowledge, (self.folder, self.lang)


@dataclass(frozen=True, eq=False)
class Taught:
    """A model's embedder, with what a pipeline has learnt from a teacher."""

    knowledge: Knowledge
    shifts: Shifts

    @cached_property
    def embedder(self) -> Embedder:
        return self.knowledge.shifted_embedder(self.shifts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Taught, (self.knowledge, self.shifts)
