"""The tools that users would otherwise reach for, and our own pipelines to set beside them."""

import logging
import os
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language

from spacy_flexsts.batching import batches
from spacy_flexsts.pipeline.loading import PipelineSpec
from spacy_flexsts.pipeline.similarity_component import SimilarityComponent, similarity_of
from spacy_flexsts.storage import Array
from spacy_flexsts.text.encoder import load_model
from spacy_flexsts.text.languages import MIXED
from spacy_flexsts.text.vector_table import unit_rows

from .builders.teacher import TEACHER

TRAINED = {"pt": "pt_core_news_md", "en": "en_core_web_md"}
MINILMS = {"pt": TEACHER, "en": "sentence-transformers/all-MiniLM-L6-v2"}
NLI = "cross-encoder/nli-deberta-v3-xsmall"
ONNX_MINILM = "Xenova/all-MiniLM-L6-v2"
Embed = Callable[[Sequence[str]], Array]
Pairs = Sequence[tuple[str, str]]


def pipeline(lang: str, model: str | None = None, **config: Any) -> Language:
    return PipelineSpec.of(lang.replace(MIXED, "pt,en"), model).load(config)


def ours(lang: str, model: str | None = None, **config: Any) -> SimilarityComponent:
    return similarity_of(pipeline(lang, model, **config))


def symbolic(measure: str, aligner: str = "Maximum", **options: Any) -> dict[str, Any]:
    parts = {"measure": measure, "aligner": aligner}
    blocks = {key: {"@misc": f"flexsts.{name}.v1"} for key, name in parts.items()}
    return {"@misc": "flexsts.Symbolic.v1"} | blocks | options


def minilm_vectors(texts: Sequence[str], name: str = TEACHER) -> Array:
    return np.asarray(load_model(name).encode(list(texts), normalize_embeddings=True))


@cache
def _wordllama() -> Any:
    logging.basicConfig(level=logging.WARNING)  # Else importing it makes every library talk.
    import wordllama

    # Its package holds its weights, but it looks for its tokenizer there only if told to.
    return wordllama.WordLlama.load(
        cache_dir=Path(wordllama.__file__).parent, disable_download=True
    )


def wordllama_vectors(texts: Sequence[str]) -> Array:
    return np.asarray(_wordllama().embed(list(texts), norm=True))


def embedders(lang: str) -> dict[str, Embed]:
    """Ours and the peers', with the MiniLM that a user of the language would pick."""
    return {
        "embed": ours(lang).embed,
        "WordLlama": wordllama_vectors,
        "MiniLM": partial(minilm_vectors, name=MINILMS[lang]),
    }


def cosines(embed: Embed, pairs: Pairs) -> Array:
    vectors = embed([text for pair in pairs for text in pair])
    return np.asarray(np.vecdot(vectors[::2], vectors[1::2]))


def minilm(pairs: Pairs) -> Array:
    return cosines(minilm_vectors, pairs)


@cache
def _onnx_minilm() -> tuple[Any, Any]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    tokenizer = Tokenizer.from_file(hf_hub_download(ONNX_MINILM, "tokenizer.json"))
    tokenizer.enable_padding()  # to the longest of a batch
    weights = hf_hub_download(ONNX_MINILM, "onnx/model_quantized.onnx")
    return tokenizer, onnxruntime.InferenceSession(weights, options)


def onnx_minilm_vectors(texts: Sequence[str]) -> Array:
    """all-MiniLM-L6-v2 as a user who cares for speed runs it: int8, in sorted batches of 16."""
    (tokenizer, session), found = _onnx_minilm(), np.zeros((len(texts), 384), np.float32)
    for rows in batches(sorted(range(len(texts)), key=lambda row: len(texts[row])), 16):
        coded = tokenizer.encode_batch([texts[row] for row in rows])
        ids, mask = np.array([x.ids for x in coded]), np.array([x.attention_mask for x in coded])
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        found[rows] = (session.run(None, inputs)[0] * mask[:, :, None]).sum(axis=1)
    return unit_rows(found)


@cache
def _cross_encoder() -> Any:
    from sentence_transformers import CrossEncoder

    return CrossEncoder(NLI, device="cpu")


def nli(pairs: Pairs) -> Array:
    """An English cross-encoder's chance that each second text follows from the first."""
    return np.asarray(_cross_encoder().predict(list(pairs), apply_softmax=True)[:, 1])


def nli_both_ways(pairs: Pairs) -> Array:
    return np.minimum(nli(pairs), nli([(b, a) for a, b in pairs]))


def character_vectoriser() -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(
        analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True, strip_accents="unicode"
    )


def character_tfidf(pairs: Pairs) -> Array:
    vectors = character_vectoriser().fit_transform([text for pair in pairs for text in pair])
    return np.asarray(vectors[::2].multiply(vectors[1::2]).sum(axis=1)).ravel()


def trained(lang: str) -> Language:
    return spacy.load(TRAINED[lang])


def bm25(queries: Sequence[str], texts: Sequence[str], k1: float = 1.5, b: float = 0.75) -> Array:
    from sklearn.feature_extraction.text import CountVectorizer

    words = CountVectorizer(strip_accents="unicode", token_pattern=r"\w+")
    counts = words.fit_transform(texts).tocoo().astype(float)
    lengths = np.bincount(counts.row, counts.data)
    holders = np.bincount(counts.col)
    idf = np.log(1 + (len(texts) - holders + 0.5) / (holders + 0.5))
    damping = k1 * (1 - b + b * lengths[counts.row] / lengths.mean())
    counts.data = idf[counts.col] * counts.data * (k1 + 1) / (counts.data + damping)
    return np.asarray((words.transform(queries) @ counts.T).toarray())
