"""Reproduce Kajiwara's tables, choose the method's settings, and measure it on other systems."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import spacy
import typer

from spacy_flexsts.compare.scorer import Scorer
from spacy_flexsts.io.corpus import nltk_texts
from spacy_flexsts.learn.metrics import mean_pearson, pearson
from spacy_flexsts.model import DEFAULT
from spacy_flexsts.papers.aligners import AllWithAll, Hungarian, Maximum
from spacy_flexsts.papers.filtering import PapersAnalyser
from spacy_flexsts.papers.iterative import AdaptSettings, Corpus, iterate
from spacy_flexsts.papers.semantic import Vectors
from spacy_flexsts.papers.symbolic import Symbolic
from spacy_flexsts.storage import Array
from spacy_flexsts.text.adaptation import Adaptation
from spacy_flexsts.text.analyser import Settings
from spacy_flexsts.text.tables import Tables
from spacy_flexsts.text.vector_table import VectorTable

from . import benchmarks, peers
from .benchmarks import ASSETS, BENCHMARKS, SEMEVAL, all_texts, scored
from .build import CONFIGS
from .builders.teacher import sample_sentences
from .results import METRICS, publish

app = typer.Typer()
ENGLISH = DEFAULT.knowledge("en")
ANALYSE = cache(PapersAnalyser(ENGLISH, Settings(stop_words=[])))
SCORES = {
    "S_A": Symbolic(Vectors(), AllWithAll(), split_sentences=False),
    "S_M": Symbolic(Vectors(), Maximum(), normaliser="both", split_sentences=False),
    "S_H": Symbolic(Vectors(), Hungarian(), normaliser="shorter", split_sentences=False),
}
DOMAINS = ("answers-forums", "answers-students", "belief", "headlines", "images", "mean")
SLIDES = {
    "maximum + S_A": (0.4774, 0.3747, 0.2554, 0.4568, 0.4015, 0.3998),
    "maximum + S_M": (0.5012, 0.6744, 0.6710, 0.6394, 0.6439, 0.6360),
    "maximum + S_H": (0.4914, 0.6746, 0.6543, 0.6269, 0.6297, 0.6260),
    "hungarian + S_A": (0.4500, 0.3616, 0.2547, 0.4430, 0.3981, 0.3888),
    "hungarian + S_M": (0.4989, 0.6739, 0.6706, 0.6380, 0.6424, 0.6348),
    "hungarian + S_H": (0.4910, 0.6742, 0.6546, 0.6260, 0.6290, 0.6255),
    "exact-match cosine": (0.4453, 0.6642, 0.6517, 0.5312, 0.6039, 0.5870),
    "round 0, S_A": (0.0794, 0.0434, 0.1254, 0.2943, 0.3160, 0.1890),
    "round 0, S_M": (0.3912, 0.6568, 0.6366, 0.6031, 0.6260, 0.5999),
    "round 0, S_H": (0.3867, 0.6820, 0.6157, 0.5901, 0.6141, 0.5969),
    "PPMI alone, S_M": (0.2320, 0.6646, 0.4960, 0.4662, 0.4480, 0.4857),
}
WORD_SETS = {
    "MC": "MC-30",
    "MEN": "MEN-TR-3k",
    "RG": "RG-65",
    "RW": "RW-STANFORD",
    "WS": "WS-353-ALL",
}
SLIDES_WORDS = {
    "before": (0.6330, 0.5636, 0.5347, 0.3421, 0.5526),
    "PPMI alone": (0.4883, 0.6307, 0.4263, 0.1206, 0.5297),
    "after": (0.7065, 0.5894, 0.6258, 0.1881, 0.4823),
}


def chosen_settings() -> AdaptSettings:
    config = spacy.util.load_config(CONFIGS / "iterative.cfg")
    return AdaptSettings(**config["components"]["flexsts_similarity"]["adaptation"])


def rounds(
    texts: Sequence[str], table: VectorTable, settings: AdaptSettings
) -> Iterator[Adaptation]:
    return iterate(Corpus.from_texts(map(ANALYSE, texts)), table, settings)


def ppmi_alone(texts: Sequence[str], table: VectorTable) -> Adaptation:
    settings = replace(chosen_settings(), update="add", eta=1, rounds=1)
    return replace(next(rounds(texts, table, settings)), decay=0)


def by_domain(score: benchmarks.Score, split: str = "test") -> list[float]:
    domains = scored(score, SEMEVAL, split)
    return [*(float(pearson(*domain)) for domain in domains), float(mean_pearson(domains))]


def scorer(name: str, table: VectorTable, adaptation: Adaptation | None) -> benchmarks.Score:
    engine = Scorer(
        SCORES[name],
        Tables(ENGLISH, attached=table, adaptation=adaptation),
    )
    return lambda pairs: np.fromiter(
        engine.score((ANALYSE(a), ANALYSE(b)) for a, b in pairs), float
    )


def exact_match_cosine(pairs: peers.Pairs) -> Array:
    bags = ([{term.norm for term in ANALYSE(text).terms()} for text in pair] for pair in pairs)
    return np.array([len(a & b) / max(len(a) * len(b), 1) ** 0.5 for a, b in bags])


def beside(
    ours: dict[str, list[float]], slides: Any, columns: Sequence[str]
) -> dict[str, dict[str, str]]:
    return {
        name: {c: f"{x:.3f} ({y:.3f})" for c, x, y in zip(columns, row, slides[name], strict=True)}
        for name, row in ours.items()
    }


def word_similarity(table: VectorTable, adaptation: Adaptation | None) -> list[float]:
    results = []
    for name in WORD_SETS.values():
        rows = [
            line.split()
            for line in (ASSETS / f"wordsim/EN-{name}.txt").read_text().lower().splitlines()
        ]
        a, b = (table.vectors([ENGLISH.lexicon.word(row[i]) for row in rows]) for i in (0, 1))
        phi = (a * b).sum(axis=1).clip(0, 1)
        if adaptation:
            phi = np.array(
                [adaptation.apply(x, r[:1], r[1:2]).item() for x, r in zip(phi, rows, strict=True)]
            )
        results.append(float(pearson(phi, np.array([float(row[2]) for row in rows]))))
    return results


@app.command()
def choose() -> None:
    """Try settings on SemEval-2014. The best go into configs/iterative.cfg."""
    table, texts = ENGLISH.vectors, all_texts(SEMEVAL, "dev")
    results: dict[str, dict[str, object]] = {}
    for update, theta in product(("average", "add"), (0.3, 0.4, 0.5, 0.7)):
        settings = AdaptSettings(theta, eta=1, rounds=4, update=update)
        results[f"{update}, θ = {theta}"] = {
            f"round {number}": by_domain(scorer("S_M", table, adaptation), "dev")[-1]
            for number, adaptation in enumerate([None, *rounds(texts, table, settings)])
        }
    publish("iterative_settings", results, "S_M on SemEval-2014")


@app.command()
def slides(model: str = "en_core_web_lg") -> None:
    from matplotlib import pyplot

    vectors: Any = spacy.load(model).add_pipe("flexsts_vectors", config={"source": "vocab"})
    texts, settings = all_texts(SEMEVAL, "test"), chosen_settings()
    wider = texts + sample_sentences(nltk_texts("abc"), 12_000)
    for label, table in {"shipped": ENGLISH.vectors, model: vectors.table}.items():
        ours: dict[str, list[float]] = {}
        for aligner in ("maximum", "hungarian"):
            *_, last = rounds(texts, table, replace(settings, aligner=aligner))
            ours |= {f"{aligner} + {name}": by_domain(scorer(name, table, last)) for name in SCORES}
        ours["exact-match cosine"] = by_domain(exact_match_cosine)
        ours |= {f"round 0, {name}": by_domain(scorer(name, table, None)) for name in SCORES}
        ours["PPMI alone, S_M"] = by_domain(scorer("S_M", table, ppmi_alone(texts, table)))
        publish(f"slides-{label}", beside(ours, SLIDES, DOMAINS), f"SemEval-2015, {label} (slides)")

        stages = (None, ppmi_alone(wider, table), [*rounds(wider, table, settings)][-1])
        words = {
            name: word_similarity(table, each)
            for name, each in zip(SLIDES_WORDS, stages, strict=True)
        }
        publish(
            f"words-{label}",
            beside(words, SLIDES_WORDS, [*WORD_SETS]),
            f"Word pairs, {label} (slides)",
        )

        steps = [None, *rounds(texts, table, replace(settings, rounds=5))]
        pyplot.plot(
            [by_domain(scorer("S_M", table, each))[-1] for each in steps], "o-", label=label
        )
    pyplot.gca().set(xlabel="round", ylabel="mean Pearson of S_M on SemEval-2015")
    pyplot.legend(title="starting vectors")
    pyplot.savefig(METRICS / "rounds.png", dpi=90, bbox_inches="tight")


@app.command()
def effect(split: str = "test") -> None:
    """What adapting to each set's own texts does to the default system, and to S_M."""
    table: dict[str, dict[str, object]] = {}
    for benchmark, is_default in product(BENCHMARKS, (True, False)):
        config: dict[str, Any] = (
            {}
            if is_default
            else {"system": peers.symbolic("Vectors", normaliser="both", split_sentences=False)}
        )
        component = peers.ours(benchmark.lang, **config)
        if not is_default:
            component.nlp.add_pipe("flexsts_terms", config={"stop_words": []})
        for stage in ("before", "after"):
            if stage == "after":
                component.adapt(
                    all_texts(benchmark, split), **{} if is_default else vars(chosen_settings())
                )
            row = table.setdefault(f"{'default' if is_default else 'S_M'}, {stage}", {})
            row[benchmark.name] = benchmarks.pearson(component.score_pairs, benchmark, split)
    publish("adaptation_effect", table, f"Pearson on the {split} sets")


if __name__ == "__main__":
    app()
