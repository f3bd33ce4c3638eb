"""What the three components share: their place in a pipeline, and saving and loading."""

import copy
import copyreg
import functools
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from ..storage import State, pack, unpack, write_bytes
from ..text.languages import get_language
from .finding import enrol

C = TypeVar("C", bound="Component")


class Component(Pipe):
    """A component serves one pipeline, `nlp`, and reads the others that stand in it."""

    factory: ClassVar[str]
    origin: str  # saved with the component, so it is the same in every load of one folder
    instance: str  # new for each object
    caches: ClassVar[tuple[str, ...]] = ()  # attributes that a copy works out again

    def __init__(self, nlp: Language, name: str) -> None:
        self.name = name
        self.lang = get_language(str(nlp.lang)).code
        self._attach_to(nlp)

    def sibling(self, kind: type[C]) -> C | None:
        """The pipeline's first component of a kind, enabled or not."""
        return next((each for _, each in self.nlp.components if isinstance(each, kind)), None)

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            try:
                self.annotate(docs)
            except Exception:  # Go one by one, so that the error handler gets only the bad Docs.
                yield from super().pipe(docs)
            else:
                yield from docs

    def annotate(self, docs: list[Doc]) -> None:
        """Extensions are global, so each Doc is stamped with the component that saw it."""
        for doc in docs:
            doc.user_data[self.factory] = f"{self.origin}:{self.instance}"  # survives a DocBin

    def state(self) -> State:
        """What the component has loaded or learnt."""
        raise NotImplementedError

    def restore(self, state: State) -> None:
        """Take on what `state` gave."""
        raise NotImplementedError

    def register_extensions(self) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return pack(self.factory, {"key": self.origin, "lang": self.lang} | self.state())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(data)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_bytes(Path(path) / "state.npz", self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(Path(path) / "state.npz")

    def _load(self, source: bytes | Path) -> Self:
        state = unpack(self.factory, source)
        self._check_language(state["lang"], self.lang)
        self.restore(state)
        self.origin = state["key"]
        return self

    def copy_for(self, nlp: Language) -> Self:
        """A component with the same state, which serves another pipeline."""
        self._check_language(self.lang, str(nlp.lang))
        twin = copy.copy(self)
        twin._attach_to(nlp)
        return twin

    def _attach_to(self, nlp: Language) -> None:
        self.nlp, self.vocab, self.origin = nlp, nlp.vocab, uuid.uuid4().hex
        self._enrol()

    def _enrol(self) -> None:
        self.instance = uuid.uuid4().hex
        enrol(self.nlp, self.vocab)
        self.register_extensions()

    def _check_language(self, made_for: str, wanted: str) -> None:
        if made_for != wanted:
            raise ValueError(
                f"This {self.factory} was made for {made_for!r}. "
                f"Put it in a pipeline of that language, not of {wanted!r}."
            )

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in vars(self).items() if name not in self.caches}
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._enrol()


def extend(name: str, containers: Iterable[Any], **how: Any) -> None:
    """Register an extension, unless it is there."""
    for container in containers:
        if not container.has_extension(name):
            container.set_extension(name, **how)


def _copy_when_sourced() -> None:
    """Make `add_pipe(source=...)` give a pipeline its own copy of one of our components.

    spaCy puts the same object in both pipelines and tells it nothing, but ours read their
    siblings, so one object cannot serve two. Other components are sourced as ever.
    """
    original = Language.create_pipe_from_source

    @functools.wraps(original)
    def create(nlp: Language, source_name: str, source: Language, *, name: str) -> Any:
        component, factory = original(nlp, source_name, source, name=name)
        if not isinstance(component, Component):
            return component, factory
        twin, component.name = component.copy_for(nlp), source_name
        return twin, factory

    Language.create_pipe_from_source = create  # type: ignore[method-assign, assignment]


_copy_when_sourced()
