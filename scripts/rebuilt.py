"""The folder in which a model is built again."""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from spacy_flexsts.compare.comparison import TextPair
from spacy_flexsts.model import DEFAULT, Model
from spacy_flexsts.storage import State, write_bytes
from spacy_flexsts.text.languages import CODES, MIXED
from spacy_flexsts.text.tables import Tables

FOLDER = Path("training/model")


def rebuilt_model() -> Model:
    """The default model, with each file that has been rebuilt in place of the shipped one."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    for file in DEFAULT.path("").iterdir():
        if not (FOLDER / file.name).exists():
            shutil.copyfile(file, FOLDER / file.name)
    return Model(FOLDER.absolute())


def write_parameters(path: Path, state: State) -> None:
    plain = {k: v if k == "names" else np.round(v, 6).tolist() for k, v in state.items()}
    write_bytes(path, json.dumps(plain).encode())


def tables_for(model: Model, lang: str) -> Tables:
    """`lang` is that of the pairs, and may be MIXED."""
    first, last = (model.knowledge(code) for code in _sides(lang))
    return Tables(first, foreign=last)


def analysed(model: Model, lang: str, rows: Iterable[Sequence[Any]]) -> Iterator[TextPair]:
    """Each row's two texts. Of a MIXED pair, the first is in Portuguese."""
    first, last = (model.knowledge(code).analyser for code in _sides(lang))
    return ((first(row[0]), last(row[1])) for row in rows)


def _sides(lang: str) -> Sequence[str]:
    return CODES if lang == MIXED else (lang, lang)
