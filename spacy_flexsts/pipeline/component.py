"""What the three components share: how a Doc finds its component, and saving and loading."""

import uuid
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..analysis.languages import get_language
from ..storage import State, pack, unpack, write_bytes

Container = Doc | Span | Token
C = TypeVar("C", bound="Component")

# For a Doc that was unpickled, and so has a Vocab of its own.
_BY_KEY: "weakref.WeakValueDictionary[str, Component]" = weakref.WeakValueDictionary()


class Component:
    """Extensions are global, so each Doc is stamped with the key of the component that saw it."""

    factory: ClassVar[str]

    def __init__(self, nlp: Language, name: str) -> None:
        self._lang = get_language(str(nlp.lang)).code
        self._nlp = nlp
        self._vocab = nlp.vocab
        self._key = uuid.uuid4().hex
        self.name = name
        self._enrol()

    def __call__(self, doc: Doc) -> Doc:
        doc.user_data[self.factory] = self._key
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return pack(self.factory, {"key": self._key, "lang": self._lang} | self._state())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(data)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_bytes(Path(path) / "state.npz", self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(Path(path) / "state.npz")

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._enrol()

    def _state(self) -> State:
        raise NotImplementedError

    def _restore(self, state: State) -> None:
        raise NotImplementedError

    def _extend(self) -> None:
        """Register the component's extensions, unless they are there."""
        raise NotImplementedError

    def _load(self, source: bytes | Path) -> Self:
        state = unpack(self.factory, source)
        if state["lang"] != self._lang:
            raise ValueError(
                f"This {self.factory} was saved for {state['lang']!r}. "
                f"Load it into a pipeline of that language, not of {self._lang!r}."
            )
        self._restore(state)
        self._key = state["key"]
        _BY_KEY.setdefault(self._key, self)
        return self

    def _enrol(self) -> None:
        # The Vocab keeps the component alive for as long as any of its Docs is.
        self._vocab.cfg.setdefault(self.factory, []).append(self)
        _BY_KEY.setdefault(self._key, self)
        self._extend()

    def _sibling(self, kind: type[C]) -> C | None:
        for _, component in self._nlp._components:  # The public list is rebuilt on every call.
            if isinstance(component, kind):
                return component
        return None

    def _added_sibling(self, kind: type[C]) -> C:
        found: Any = self._sibling(kind) or self._nlp.add_pipe(kind.factory)
        component: C = found
        return component

    @classmethod
    def _find(cls, container: Container) -> Self | None:
        """The component that stamped the Doc, or else the only one on its Vocab."""
        doc = container.doc
        key = doc.user_data.get(cls.factory)
        local: list[Self] = doc.vocab.cfg.get(cls.factory, [])
        for component in local:
            if component._key == key:
                return component
        stamped = _BY_KEY.get(key or "")
        if isinstance(stamped, cls):
            return stamped
        active = [c for c in local if any(c is each for _, each in c._nlp.components)]
        if len(active) > 1:
            raise ValueError(
                f"Several {cls.factory} components share this Doc's Vocab, and none has seen the "
                "Doc. Make it with nlp(text), or save it with DocBin(store_user_data=True)."
            )
        return active[0] if active else None

    @classmethod
    def _require(cls, container: Container) -> Self:
        component = cls._find(container)
        if component is None:
            raise ValueError(
                f"This Doc comes from a pipeline without {cls.factory}. Add it with "
                f'nlp.add_pipe("{cls.factory}"), and make the Doc with that pipeline.'
            )
        return component


def extend(name: str, containers: Iterable[Any], **how: Any) -> None:
    for container in containers:
        if not container.has_extension(name):
            container.set_extension(name, **how)
