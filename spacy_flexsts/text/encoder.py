"""A sentence-transformers model as a contextual word measure."""

import hashlib
import json
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..storage import Array
from .terms import Sentence
from .vector_table import unit_rows

Pieces = tuple[Array, Array, Array]
"""A text's word-piece vectors, their offsets, and the vector of the whole."""

_KEPT = 1_024
_BATCH = 32
_RECENT: OrderedDict[tuple[str, str], Pieces] = OrderedDict()
_ENCODING = threading.Lock()  # Hugging Face's tokenizers refuse calls from two threads.


class EncoderIdentity(NamedTuple):
    location: str  # an absolute folder, or a name on the hub
    checksum: str


def require_encoder() -> None:
    """Before version 6, sentence-transformers runs the code that a local model's folder holds."""
    is_installed = find_spec("sentence_transformers") is not None
    if not is_installed or int(version("sentence-transformers").split(".")[0]) < 6:
        raise ImportError(
            "An encoder needs the 'encoder' extra, with sentence-transformers 6 or later. From a "
            'clone of spacy-flexsts, run: pip install ".[encoder]" (or: pip install '
            '"spacy-flexsts[encoder]" where the package is already installed).'
        )


def load_model(name: str) -> Any:
    return _loaded(name)[1]


@cache
def _loaded(name: str) -> tuple[str, Any]:
    """Where the model was found, and the model. A folder is loaded once, by any of its names."""
    if Path(name).is_dir() and name != (folder := str(Path(name).resolve())):
        return _loaded(folder)
    require_encoder()
    from sentence_transformers import SentenceTransformer

    try:
        return name, SentenceTransformer(name, device="cpu", trust_remote_code=False)
    except ValueError as error:
        if "trust_remote_code" not in str(error):
            raise
        raise ValueError(
            f"The encoder {name} needs code of its own, which is never run. Choose another."
        ) from None


@cache
def encoder_identity(name: str) -> EncoderIdentity:
    """Load an encoder, and sum up what decides its vectors: weights, vocabulary and settings.

    The checksum is of the model in memory, so a copy, a move or a new model card keeps it.
    """
    location, model = _loaded(name)
    tokenizer: Any = getattr(model, "tokenizer", None)
    parts = {
        # A pooler is never used, and gets random weights where the files have none.
        "weights": sorted(
            hashlib.sha256(weights.detach().float().contiguous().numpy()).hexdigest()
            for key, weights in model.named_parameters()
            if ".pooler." not in key
        ),
        "vocabulary": tokenizer.get_vocab() if hasattr(tokenizer, "get_vocab") else None,
        "modules": [(type(each).__name__, getattr(each, "pooling_mode", None)) for each in model],
        "prompt": model.prompts.get(model.default_prompt_name) or "",
        "window": model.max_seq_length,
    }
    checksum = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
    return EncoderIdentity(location, checksum)


def sentence_vectors(name: str, texts: Sequence[str]) -> Array:
    """A row of length 1 for each text, of which the model reads as much as fits its window."""
    with _ENCODING:
        return unit_rows(load_model(name).encode(list(texts), show_progress_bar=False))


@dataclass(frozen=True)
class Encoded:
    sentence: Array  # (dimensions,), of length 1
    terms: Array  # (terms, dimensions), rows of length 1


def encode(name: str, sentences: Sequence[Sentence]) -> list[Encoded]:
    """Embed each sentence, and each of its terms in that context."""
    encoded = []
    read = _pieces(name, [sentence.text for sentence in sentences])
    for sentence, (pieces, offsets, whole) in zip(sentences, read, strict=True):
        spans = np.array([(term.start, term.end) for term in sentence]) - sentence.start
        overlap = (offsets[:, 0] < spans[:, 1:]) & (offsets[:, 1] > spans[:, :1])
        encoded.append(Encoded(whole, unit_rows(overlap @ pieces)))
    return encoded


def _pieces(name: str, texts: Sequence[str]) -> list[Pieces]:
    """Encode in batches, which is several times faster, and keep the most recent results."""
    with _ENCODING:
        missing = sorted(
            {text for text in texts if (name, text) not in _RECENT}, key=lambda t: (len(t), t)
        )
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            _RECENT.update(zip([(name, text) for text in batch], _run(name, batch), strict=True))
        found = [_RECENT[name, text] for text in texts]
        for text in texts:
            _RECENT.move_to_end((name, text))
        while len(_RECENT) > _KEPT:
            _RECENT.popitem(last=False)
    return found


def _run(name: str, texts: list[str]) -> Iterator[Pieces]:
    model = load_model(name)
    if getattr(getattr(model, "tokenizer", None), "is_fast", False):
        return _in_windows(model, texts)
    # Static models and slow tokenizers give no offsets, so one piece stands for the whole text.
    wholes = unit_rows(model.encode(texts, show_progress_bar=False))
    return (
        (whole[None], np.array([[0, len(text)]]), whole)
        for text, whole in zip(texts, wholes, strict=True)
    )


def _in_windows(model: Any, texts: list[str]) -> Iterator[Pieces]:
    """A text longer than the model's window is read in several, so nothing is cut."""
    import torch

    prompt = model.prompts.get(model.default_prompt_name) or ""
    windows = model.tokenizer(
        [prompt + text for text in texts],
        truncation=True,
        max_length=model.max_seq_length,
        padding=True,
        return_overflowing_tokens=True,
        return_offsets_mapping=True,
        return_tensors="pt",
    )
    offsets = windows.pop("offset_mapping").numpy() - len(prompt)
    owners = windows.pop("overflow_to_sample_mapping").numpy()
    is_token = windows["attention_mask"].numpy().astype(bool)
    inputs = dict(windows)
    if prompt:  # Some models leave the prompt's tokens out of the sentence's vector.
        inputs["prompt_length"] = int(np.argmax(offsets[0, is_token[0], 1] > 0))
    with torch.inference_mode():
        output = model.eval()(inputs)
    pieces, wholes = (
        output[key].float().numpy() for key in ("token_embeddings", "sentence_embedding")
    )
    for owner in range(len(texts)):
        used = is_token & (owners == owner)[:, None]
        yield pieces[used], offsets[used], unit_rows(used.sum(axis=1) @ wholes)
