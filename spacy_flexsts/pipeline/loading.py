"""Get a pipeline from a language, a name, a folder or a config, and save one safely."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import spacy
from spacy.language import Language

from ..io.migration import upgraded_index
from ..storage import replacing, unpack
from ..text.languages import get_language
from .finding import active_component
from .similarity_component import similarity_of


@dataclass(frozen=True)
class PipelineSpec:
    """Says how to load a pipeline, in a form that is cheap to send to another process."""

    languages: tuple[str, ...]  # with the pipeline's own first; none leaves it to `model`
    model: str | None
    glossary: tuple[tuple[str, ...], ...]
    code: Path | None  # a user's file of registered functions
    index: Path | None
    modified_times: tuple[int, ...]  # so that no worker reuses a stale pipeline

    @classmethod
    def of(
        cls,
        lang: str | None,
        model: str | None,
        glossary: Iterable[Sequence[str]] = (),
        code: Path | None = None,
        index: Path | None = None,
    ) -> Self:
        if not (lang or model):
            raise ValueError(
                "Say which pipeline to use: --lang pt, --lang en or --model NAME_OR_PATH."
            )
        code, index = code and code.resolve(), index and index.resolve()
        files = [file for file in (code, index) if file]
        if model and Path(model).is_dir():
            model = str(Path(model).resolve())
            # `to_disk` overwrites files in place, which leaves the folder's own time as it was.
            files += sorted(Path(model).rglob("*"))
        times = tuple(file.stat().st_mtime_ns for file in files)
        return cls(_codes(lang), model, tuple(map(tuple, glossary)), code, index, times)

    @classmethod
    def of_index(
        cls, path: Path, lang: str | None, model: str | None, code: Path | None = None
    ) -> Self:
        """An index knows its language and its glossary, but not the folder of a pipeline."""
        state = upgraded_index(unpack("index", path, with_arrays=False))
        own = ",".join(state["languages"])
        if "," in own and {*_codes(lang)} <= {*_codes(own)}:
            lang = own  # Either of its two languages names an index that reads both.
        return cls.of(lang or (None if model else own), model, state["glossary"], code, path)

    def load(self, config: dict[str, Any] | None = None) -> Language:
        """`config` sets up the similarity component, if the pipeline has none yet."""
        import_code(self.code)
        codes = self.languages
        nlp = _load_model(self.model) if self.model else spacy.blank(codes[0])
        if codes and nlp.lang not in codes:
            raise ValueError(f"{self.model} is for {nlp.lang!r}, not {codes[0]!r}. Drop --lang.")
        if not active_component(nlp, "flexsts_similarity"):
            both = {"languages": list(codes)} if codes[1:] else {}
            nlp.add_pipe("flexsts_similarity", config={**(config or {}), **both})
        elif len(codes) > len(similarity_of(nlp).languages):
            raise ValueError(f"{self.model} was saved to read only {nlp.lang!r}. Drop --lang.")
        if self.glossary:
            similarity_of(nlp).set_glossary(self.glossary)
        return nlp


def import_code(path: Path | None) -> None:
    """Run a file that the user has named, as spaCy's `--code` does."""
    try:
        if path:
            spacy.util.import_file("python_code", path)
    except Exception as error:  # Their code can fail in any way.
        raise ValueError(
            f"{path} cannot be imported: {type(error).__name__}: {error}. --code takes a .py file."
        ) from error


def _codes(lang: str | None) -> tuple[str, ...]:
    """The languages that a text such as "pt,en" names, each once."""
    names = lang.lower().split(",") if lang else ()
    return tuple(dict.fromkeys(get_language(name.strip()).code for name in names))


def _load_model(name: str) -> Language:
    if not (Path(name).exists() or spacy.util.is_package(name) or name.startswith("blank:")):
        try:
            return spacy.util.load_model_from_package(name)
        except (ImportError, AttributeError, TypeError):
            raise ValueError(
                f"{name} is neither a folder nor an installed pipeline. Check the path, or run "
                f"'python -m spacy download {name}'."
            ) from None
    try:
        return spacy.load(name)
    except Exception as error:  # A damaged file can fail in any of spaCy's readers.
        raise ValueError(
            f"{name} cannot be loaded: {error} Fix or rebuild the pipeline, or give --code if it "
            "has functions of your own."
        ) from error


def assemble(path: Path, base: str | None = None, *, fit: bool = True) -> Language:
    """Build a config's flexsts components, on a blank pipeline or after those of `base`."""
    config = spacy.util.load_config(path, interpolate=True)
    if "pipeline" not in config.get("nlp", {}):
        raise ValueError(
            f"{path} has no [nlp] block with a pipeline. Start from a file in configs/."
        )
    lang = config["nlp"]["lang"]
    nlp = _load_model(base) if base else spacy.blank(lang)
    if nlp.lang != lang:
        raise ValueError(f"{path} is for {lang!r}, but {base} is for {nlp.lang!r}. Change one.")
    added = {}
    for name in config["nlp"]["pipeline"]:
        settings = dict(config["components"][name])
        added[name] = nlp.add_pipe(settings.pop("factory"), name, config=settings)
    blocks = config.get("initialize", {}).get("components", {})
    blocks = spacy.registry.resolve({"all": blocks})["all"]
    for name, component in added.items():
        arguments = {k: v for k, v in blocks.get(name, {}).items() if fit or k != "pairs"}
        if arguments:
            component.initialize(nlp=nlp, **arguments)  # type: ignore[attr-defined]
    return nlp


def save(nlp: Language, path: Path) -> None:
    """Replace a pipeline folder as a whole, keeping any other files that a user put there."""

    def rewritten(folder: str, names: list[str]) -> list[str]:
        inside = scratch / Path(folder).relative_to(path)
        return [name for name in names if (inside / name).is_file()]

    with replacing(path) as scratch:
        nlp.to_disk(scratch)
        if path.exists():
            shutil.copytree(path, scratch, symlinks=True, ignore=rewritten, dirs_exist_ok=True)
