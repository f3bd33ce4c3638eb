"""A sentence-transformers model as a contextual word measure."""

import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from ..analysis.terms import Sentence
from ..storage import Array
from .vectors import unit_rows

_ENCODING = threading.Lock()  # Hugging Face's tokenizers refuse calls from two threads.


def require_encoder() -> None:
    if find_spec("sentence_transformers") is None:
        raise ImportError(
            "An encoder needs the 'encoder' extra. From a clone of spacy-flexsts, run: "
            'pip install ".[encoder]" (or: pip install "spacy-flexsts[encoder]" where the '
            "package is already installed)."
        )


@cache
def load_model(name: str) -> Any:
    require_encoder()
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(name, device="cpu")


@dataclass(frozen=True)
class Encoded:
    sentence: Array  # (dimensions,), of length 1
    terms: Array  # (terms, dimensions), rows of length 1


def encode(name: str, sentence: Sentence) -> Encoded:
    """Embed a sentence, and each of its terms in that context."""
    pieces, offsets, whole = _pieces(name, sentence.text)
    spans = np.array([(term.start, term.end) for term in sentence]) - sentence.start
    overlap = (offsets[:, 0] < spans[:, 1:]) & (offsets[:, 1] > spans[:, :1])
    return Encoded(whole, unit_rows(overlap @ pieces))


@lru_cache(maxsize=512)
def _pieces(name: str, text: str) -> tuple[Array, Array, Array]:
    """Word-piece vectors, their offsets and the text's vector.

    A text longer than the model's window is read in several, so nothing is cut.
    """
    import torch

    model = load_model(name)
    with _ENCODING, torch.inference_mode():
        windows = model.tokenizer(
            text,
            truncation=True,
            max_length=model.max_seq_length,
            padding=True,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        offsets = windows.pop("offset_mapping").numpy()
        windows.pop("overflow_to_sample_mapping")
        output = model.eval()(dict(windows))
    used = windows["attention_mask"].numpy().astype(bool)
    whole = used.sum(axis=1) @ output["sentence_embedding"].float().numpy()
    return output["token_embeddings"].float().numpy()[used], offsets[used], unit_rows(whole)
