"""Speed and memory of scoring, as ratios to peers measured in the same run."""

import json
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import spacy
import typer

from spacy_flexsts.io.writers import write_rows
from spacy_flexsts.pipeline.similarity_component import similarity_of

from . import peers
from .benchmarks import ASSIN_BR, ASSIN_PT, read
from .build import TRAINING
from .helpdesk import index_of
from .processes import call, flexsts, run
from .results import METRICS, publish
from .tasks import INTENT_TASKS

app = typer.Typer()
OURS = ("dice_baseline", "lsa", "wordnet_lsa", "machine_learning", "weighted_alignment")
FIRST = [("gato", "casa")]
"""A pair that makes a system load its tables."""
_FROM_SOURCE = (
    "import sys; sys.path.insert(0, '.'); import scripts.speed as m; print(m.rate('bare'))"
)


def assin_pairs() -> list[tuple[str, str]]:
    files = {file for each in (ASSIN_BR, ASSIN_PT) for file in each.train + each.dev + each.test}
    return [pair for file in sorted(files) for pair in read(file).pairs]


def _work(name: str, pairs: peers.Pairs) -> Callable[[], Any]:
    """Every model is loaded here, outside the timing."""
    nlp = peers.pipeline("pt")
    if name == "tokenizer":
        return lambda: [nlp.tokenizer(text) and None for pair in pairs for text in pair]
    component = similarity_of(spacy.load(TRAINING / name) if name in OURS else nlp)
    if name == "loop":
        docs = [(nlp(a), nlp(b)) for a, b in pairs]
        return lambda: [a._.sts(b) for a, b in docs]
    if name == "MiniLM":
        peers.minilm(FIRST)
        return lambda: peers.minilm(pairs)
    if name == "WordLlama":
        peers.wordllama_vectors(FIRST[0])
        return lambda: peers.cosines(peers.wordllama_vectors, pairs)
    if name == "character TF-IDF":
        peers.character_vectoriser()
        return lambda: peers.character_tfidf(pairs)
    methods: dict[str, Callable[[peers.Pairs], Any]] = {
        "embed": partial(peers.cosines, component.embed),
        "relate_pairs": component.relate_pairs,
    }
    method = methods.get(name, component.score_pairs)
    method(FIRST)
    return lambda: method(pairs)


def rate(name: str) -> float:
    pairs = assin_pairs()[:: 5 if name == "MiniLM" else 1]  # It is slow, and caches nothing.
    work = _work(name, pairs)
    start = time.perf_counter()
    work()
    return len(pairs) / (time.perf_counter() - start)


def long_texts(words: int) -> float:
    sides = (" ".join(side).split()[:words] for side in zip(*assin_pairs(), strict=True))
    a, b = map(" ".join, sides)
    start = time.perf_counter()
    peers.ours("pt").score_pairs([(a, b)])
    return time.perf_counter() - start


@app.command()
def rates(rounds: int = 5) -> None:
    """The quick ones take turns, so that a slow minute on a shared machine slows them alike."""
    quick = ("bare", "tokenizer", "WordLlama", "embed", "relate_pairs")
    turns = [{name: call("speed", "rate", name).result for name in quick} for _ in range(rounds)]
    found = {name: median(turn[name] for turn in turns) for name in quick}
    found["plain Python"] = run(_FROM_SOURCE).result
    for name in ("loop", "MiniLM", "character TF-IDF", *OURS):
        found[name] = call("speed", "rate", name, with_torch=name == "MiniLM").result
    table = {
        name: {
            "pairs a second": round(value),
            "times MiniLM's rate": value / found["MiniLM"],
            "times WordLlama's rate": value / found["WordLlama"],
            "times the tokenizer's time": found["tokenizer"] / value,
        }
        for name, value in found.items()
    }
    publish("rates", table, "All 10,000 ASSIN pairs")


def query_rate(name: str, k: int) -> float:
    task = INTENT_TASKS["Banking77"]("test")
    queries = [text for text, _ in task.queries]
    work: Callable[[list[str]], Any] = partial(peers.minilm_vectors, name=peers.MINILMS["en"])
    if name != "MiniLM":
        work = partial(getattr(index_of(task), name), k=k)
    work(["my card"])
    start = time.perf_counter()
    work(queries)
    return len(queries) / (time.perf_counter() - start)


@app.command()
def queries() -> None:
    """A list of Banking77's queries, against all-MiniLM-L6-v2 only encoding them in batches."""
    peer = call("speed", "query_rate", "MiniLM", 0, with_torch=True).result
    found = {"MiniLM": peer} | {
        f"{name}, k={k}": call("speed", "query_rate", name, k).result
        for name, k in (("search", 1), ("search", 5), ("match", 1), ("match", 3))
    }
    table = {
        name: {"queries a second": round(value), "times MiniLM's rate": value / peer}
        for name, value in found.items()
    }
    publish("queries", table, "Banking77's test queries")


@app.command()
def start() -> None:
    blank = "import spacy; nlp = spacy.blank('pt'); "
    scripts = {
        "spaCy alone": blank + "nlp('O gato dorme.')",
        "first score": blank
        + "nlp.add_pipe('flexsts_similarity'); nlp('O gato dorme.')._.sts(nlp('Um cão late.'))",
    }
    rounds = [[run(code).seconds for code in scripts.values()] for _ in range(9)]
    alone, first = map(median, zip(*rounds, strict=True))
    # What the entry point adds for someone who never uses the plugin.
    timed = "import spacy, time; t = time.perf_counter(); {}; print(time.perf_counter() - t)"
    ours, whole = (
        median(run(timed.format(code)).result for _ in range(9))
        for code in ("import spacy_flexsts.pipeline.factories", "spacy.blank('en')")
    )
    table = {
        "to the first score": {"seconds": first, "peer": alone, "ratio": first / alone},
        "spacy.blank('en')": {
            "seconds": whole,
            "peer": whole - ours,
            "ratio": whole / (whole - ours),
        },
    }
    publish("start", table, "Start-up, against spaCy without the plugin")


def write_pairs(path: Path, rows: int) -> None:
    """ASSIN 2's pairs over and over, numbered so that no text repeats."""
    numbered = enumerate(islice(cycle(read("assin2/assin2-train-only.xml").pairs), rows))
    write_rows(path, ["text1", "text2"], ([f"{a} {i}", f"{b} {i}"] for i, (a, b) in numbered))


@app.command()
def memory() -> None:
    table = {}
    for words in (1_000, 10_000, 100_000):
        found = call("speed", "long_texts", words)
        table[f"two texts of {words:,} words"] = {
            "seconds": found.result,
            "MB": round(found.megabytes),
        }
    with tempfile.TemporaryDirectory() as folder:
        pairs = Path(folder) / "pairs.csv"
        for rows in (30_000, 300_000):
            write_pairs(pairs, rows)
            found = flexsts("score", pairs, "-o", pairs.with_name("out.csv"), "--lang", "pt")
            table[f"flexsts score, {rows:,} rows"] = {
                "seconds": found.seconds,
                "MB": round(found.megabytes),
            }
    publish("memory", table, "Time and peak memory")


def odd_text(kind: str, size: int, seed: int) -> str:
    """Text of a kind on which a careless pattern, or a search for partners, is quadratic."""
    random = Random(seed)
    pieces = {
        "digits": lambda: str(random.randrange(10)),
        "ruled lines": lambda: "-="[seed],
        "symbols": lambda: random.choice("-=+*"),
        "log lines": lambda: (
            f"{random.randrange(24):02}:{random.randrange(60):02} job {random.getrandbits(32):x} "
            f"{random.choice(['failed', 'finished'])} in {random.randrange(999)} ms.\n"
        ),
    }
    return "".join(islice(chain.from_iterable(iter(pieces[kind], None)), size))


def odd_texts(kind: str, size: int) -> float:
    component, pair = peers.ours("en"), [odd_text(kind, size, seed) for seed in (0, 1)]
    component.score_pairs([("cat", "house")])
    start = time.perf_counter()
    component.score_pairs([pair])
    return time.perf_counter() - start


@app.command()
def growth() -> None:
    table = {}
    for kind in ("digits", "ruled lines", "symbols", "log lines"):
        small, large = (call("speed", "odd_texts", kind, size) for size in (100_000, 1_000_000))
        table[kind] = {
            "seconds at 100,000": small.result,
            "at 1,000,000": large.result,
            "ratio": large.result / small.result,
            "MB": round(large.megabytes),
        }
    publish("growth", table, "Two odd texts, by their characters")


@app.command()
def workers(rows: int = 60_000) -> None:
    from distributed import LocalCluster

    with tempfile.TemporaryDirectory() as folder:
        pairs = Path(folder) / "pairs.csv"
        write_pairs(pairs, rows)
        score = ("score", pairs, "-o", pairs.with_name("out.csv"), "--lang", "pt")
        seconds = {f"--n-process {n}": flexsts(*score, "--n-process", n).seconds for n in (1, 2)}
        with LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster:
            seconds["Dask, 2 workers"] = flexsts(
                *score, "--scheduler", cluster.scheduler_address
            ).seconds
    table = {
        k: {"seconds": v, "speed-up": seconds["--n-process 1"] / v} for k, v in seconds.items()
    }
    publish("workers", table, f"flexsts score, {rows:,} rows")


@app.command()
def plot() -> None:
    from matplotlib import pyplot

    speeds, accuracy, built = (
        json.loads((METRICS / f"{name}.json").read_text())
        for name in ("rates", "accuracy", "evaluate")
    )
    accuracy |= {name: {k: v["pearson"] for k, v in built[name].items()} for name in OURS}
    pyplot.figure(figsize=(8, 4.4))
    for name, marker in zip((name for name in speeds if name in accuracy), cycle("o^sDvPX<>")):
        pearson = (accuracy[name]["ASSIN BR"] + accuracy[name]["ASSIN PT"]) / 2
        label = {"bare": "spacy-flexsts, default"}.get(name, name)
        colour = None if name in (*OURS, "bare") else "gray"
        pyplot.scatter(
            speeds[name]["pairs a second"], pearson, 50, colour, marker=marker, label=label
        )
    pyplot.legend(bbox_to_anchor=(1, 1), loc="upper left", title="ours in colour, peers in grey")
    pyplot.gca().set(xscale="log", xlabel="pairs a second", ylabel="Pearson on ASSIN (BR and PT)")
    pyplot.savefig(METRICS / "accuracy-speed.png", dpi=90, bbox_inches="tight")


if __name__ == "__main__":
    app()
