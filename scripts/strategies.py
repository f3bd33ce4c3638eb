"""Compare FlexSTS's alignment strategies and options on pt_core_news_md."""

from typing import Any

import numpy as np

from spacy_flexsts.learn.metrics import pearson
from spacy_flexsts.pipeline.similarity_component import similarity_of

from . import peers
from .benchmarks import ASSIN_BR, ASSIN_PT, split
from .build import TRAINING
from .peers import symbolic
from .results import publish

BOTH = "VectorsAndWordNet"
VARIANTS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "1: same tag": (symbolic(BOTH, "SameTag"), {}),
    "2: same function": (symbolic(BOTH, "SameFunction"), {}),
    "3: highest similarity": (symbolic(BOTH), {}),
    "4: all with all": (symbolic(BOTH, "AllWithAll"), {}),
    "3, with penalties": (symbolic(BOTH, penalties=True), {}),
    "3, with compounds": (symbolic(BOTH), {"compounds": True}),
    "3, first sense": (symbolic(BOTH), {"senses": "first"}),
    "3, sense by context": (symbolic(BOTH), {"senses": "context"}),
    "WordNet alone, all senses": (symbolic("WordNet"), {}),
    "WordNet alone, first sense": (symbolic("WordNet"), {"senses": "first"}),
    "WordNet alone, sense by context": (symbolic("WordNet"), {"senses": "context"}),
}


def main() -> None:
    nlp = peers.trained("pt")
    nlp.add_pipe("flexsts_vectors").from_disk(TRAINING / "lsa/flexsts_vectors")  # type: ignore[attr-defined]
    tests = {}
    for benchmark in (ASSIN_BR, ASSIN_PT):
        (data,) = split(benchmark, "test")
        docs = list(nlp.pipe(text for pair in data.pairs for text in pair))
        tests[benchmark.name] = (list(zip(docs[::2], docs[1::2], strict=True)), np.array(data.gold))
    table = {}
    for name, (system, terms) in VARIANTS.items():
        nlp.add_pipe("flexsts_terms", config=terms)
        nlp.add_pipe("flexsts_similarity", config={"system": system})
        score = similarity_of(nlp).score_pairs
        table[name] = {
            test: float(pearson(score(pairs), gold)) for test, (pairs, gold) in tests.items()
        }
        nlp.remove_pipe("flexsts_terms")
        nlp.remove_pipe("flexsts_similarity")
    publish(
        "strategies", table, "Pearson on the test sets, with formula 7 unless it says otherwise"
    )


if __name__ == "__main__":
    main()
