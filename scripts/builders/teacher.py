"""The sentence transformers that the shipped vectors imitate, and the text that they are shown."""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import numpy as np

from spacy_flexsts.batching import batches
from spacy_flexsts.storage import Array, pack, unpack, write_bytes
from spacy_flexsts.text.encoder import load_model

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_TEACHER = "sentence-transformers/all-mpnet-base-v2"
CACHE = Path("assets/teacher")
_SHARD = 4_000  # texts


def sample_sentences(texts: Iterable[str], size: int) -> list[str]:
    """Sentences of ordinary length, chosen by their hash so that the choice needs no seed."""
    sentences = {
        sentence
        for text in texts
        for sentence in re.split(r"(?<=[.!?])\s+", text)
        if 4 <= len(sentence.split()) <= 30
    }
    return sorted(sentences, key=lambda sentence: (crc32(sentence.encode()), sentence))[:size]


def embed(texts: Sequence[str], teacher: str = TEACHER, cache: Path = CACHE) -> Array:
    """A teacher's embeddings. They are the slow part of a build, so they are kept in shards."""
    folder = cache / teacher.rpartition("/")[2]
    known: dict[str, Array] = {}
    for shard in sorted(folder.glob("*.npz")):
        state = unpack("embeddings", shard)
        known.update(zip(state["texts"], state["matrix"], strict=True))
    missing = sorted({text for text in texts if text not in known}, key=lambda t: (len(t), t))
    for chunk in batches(missing, _SHARD):
        # Half precision is several times faster on a recent CPU, and as good a teacher.
        model = load_model(teacher).bfloat16()
        matrix = model.encode(chunk, batch_size=64).astype(np.float16)
        known.update(zip(chunk, matrix, strict=True))
        name = sha256("\n".join(chunk).encode()).hexdigest()[:16]
        write_bytes(folder / f"{name}.npz", pack("embeddings", {"texts": chunk, "matrix": matrix}))
    return np.array([known[text] for text in texts], np.float32)
