"""Speed and memory of scoring, as ratios to peers measured in the same run."""

import tempfile
import time
from collections.abc import Callable, Sequence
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
from .results import publish
from .tasks import INTENT_TASKS

app = typer.Typer()
OURS = ("dice_baseline", "lsa", "wordnet_lsa", "machine_learning", "weighted_alignment")
FIRST = [("The old cat sleeps.", "An old dog is asleep.")]
"""A pair that makes a system load its tables."""
_RATIOS = {
    "score_pairs": ("WordLlama", "MiniLM, int8"),
    "score_pairs, in use": ("WordLlama, in use", "MiniLM, int8"),
    "score_pairs, plain Python": ("WordLlama", "MiniLM, int8"),
    "embed": ("WordLlama", "MiniLM, int8"),
    "one pair at a time": ("MiniLM, int8, one pair at a time",),
    "relate_pairs": ("multilingual MiniLM",),
    "search": ("MiniLM, int8, queries",),
    "search, k = 1": ("MiniLM, int8, queries",),
    "match": ("MiniLM, int8, queries",),
}
"""What is timed, with the peers that it is set beside."""
_SLOW = {"relate_pairs": 5, "multilingual MiniLM": 5, "MiniLM, int8, one pair at a time": 2}
"""These are timed on one pair in so many."""
Work = Callable[[Any], Any]


def assin_pairs() -> list[tuple[str, str]]:
    files = {file for each in (ASSIN_BR, ASSIN_PT) for file in each.train + each.dev + each.test}
    return [pair for file in sorted(files) for pair in read(file).pairs]


def _on_pairs(name: str, lang: str) -> Work:
    if name in OURS:
        return similarity_of(spacy.load(TRAINING / name)).score_pairs
    nlp = peers.pipeline(lang)
    ours, onnx = similarity_of(nlp), partial(peers.cosines, peers.onnx_minilm_vectors)
    works: dict[str, Work] = {
        "embed": partial(peers.cosines, ours.embed),
        "relate_pairs": ours.relate_pairs,
        "one pair at a time": lambda pairs: [nlp(a)._.sts(nlp(b)) for a, b in pairs],
        "WordLlama": partial(peers.cosines, peers.wordllama_vectors),
        "multilingual MiniLM": peers.minilm,
        "MiniLM, int8": onnx,
        "MiniLM, int8, one pair at a time": lambda pairs: [onnx([pair]) for pair in pairs],
    }
    return works.get(name, ours.score_pairs)


def rate(name: str, lang: str = "en") -> float:
    """Pairs or queries a second, none of them seen before. Loading is outside the timing."""
    items: Sequence[Any] = read("stsb/stsb-en-test.csv").pairs + read("stsb/stsb-en-dev.csv").pairs
    if name.startswith(("search", "match")) or name.endswith("queries"):
        task = INTENT_TASKS["Banking77"]("test")
        work: Work = peers.onnx_minilm_vectors
        if not name.endswith("queries"):
            settings = {"k": 1} if name.endswith("k = 1") else {}
            work = partial(getattr(index_of(task), name.split(",")[0]), **settings)
        items = [text for text, _ in task.queries]
        work(FIRST[0])
    else:
        work = _on_pairs(name.removesuffix(", in use"), lang)
        items = (items if lang == "en" else assin_pairs())[:: _SLOW.get(name, 1)]
        # What is in use has read other texts, and so has met most of the words.
        work(read("stsb/stsb-en-train.csv").pairs if name.endswith("in use") else FIRST)
    start = time.perf_counter()
    work(items)
    return len(items) / (time.perf_counter() - start)


def _timed(name: str, lang: str = "en") -> float:
    if name.endswith("plain Python"):
        code = "import sys; sys.path.insert(0, '.'); import scripts.speed as m; print(m.rate(''))"
        return float(run(code).result)
    return float(call("speed", "rate", name, lang, with_torch="multilingual" in name).result)


@app.command()
def rates(rounds: int = 3) -> None:
    """In English. They take turns, so that a slow minute on a shared machine slows them alike."""
    names = dict.fromkeys([*_RATIOS, *chain.from_iterable(_RATIOS.values())])
    turns = [{name: _timed(name) for name in names} for _ in range(rounds)]
    found = {name: median(turn[name] for turn in turns) for name in names}
    table: dict[str, dict[str, object]] = {
        name: {"a second": round(value)}
        | {
            f"times peer {i}": value / found[peer]
            for i, peer in enumerate(_RATIOS.get(name, ()), 1)
        }
        for name, value in found.items()
    }
    publish("rates", table, "STS-B's dev and test pairs, and Banking77's test queries")


@app.command()
def portuguese() -> None:
    names = ("score_pairs", "relate_pairs", "WordLlama", "multilingual MiniLM", *OURS)
    table = {name: {"pairs a second": round(_timed(name, "pt"))} for name in names}
    publish("rates-pt", table, "All 10,000 ASSIN pairs")


def long_texts(words: int) -> float:
    sides = (" ".join(side).split()[:words] for side in zip(*assin_pairs(), strict=True))
    a, b = map(" ".join, sides)
    start = time.perf_counter()
    peers.ours("pt").score_pairs([(a, b)])
    return time.perf_counter() - start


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


def on_a_cluster(command: list[str]) -> float:
    from distributed import LocalCluster

    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **settings) as cluster:
        return flexsts(*command, "--scheduler", cluster.scheduler_address).seconds


@app.command()
def workers(rows: int = 60_000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pairs = Path(folder) / "pairs.csv"
        write_pairs(pairs, rows)
        score = ("score", pairs, "-o", pairs.with_name("out.csv"), "--lang", "pt")
        seconds = {f"--n-process {n}": flexsts(*score, "--n-process", n).seconds for n in (1, 2)}
        # Started from a timed process, the workers import the same install, on one thread.
        script = f"import scripts.speed as m; print(m.on_a_cluster({list(map(str, score))!r}))"
        seconds["Dask, 2 workers"] = run(script).result
    table = {
        k: {"seconds": v, "speed-up": seconds["--n-process 1"] / v} for k, v in seconds.items()
    }
    publish("workers", table, f"flexsts score, {rows:,} rows")


if __name__ == "__main__":
    app()
