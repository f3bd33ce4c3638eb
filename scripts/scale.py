"""Time and memory of the commands that take a whole corpus."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import typer

from spacy_flexsts.io.corpus import nltk_texts

from .benchmarks import SEMEVAL, all_texts
from .processes import Run, flexsts
from .results import publish

app = typer.Typer()


def portuguese() -> list[str]:
    texts = (text for name in ("mac_morpho", "machado") for text in nltk_texts(name))
    return [sentence for text in texts for sentence in re.split(r"(?<=[.!?])\s+", text)]


@contextmanager
def text_file(lines: Iterator[str] | list[str]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "corpus.txt"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        yield path


def cost(found: Run) -> dict[str, object]:
    return {"seconds": round(found.seconds), "MB": round(found.megabytes)}


@app.command()
def hal(words: int = 24_000_000) -> None:
    sentences = portuguese()
    count = words * len(sentences) // sum(len(re.findall(r"\w+", each)) for each in sentences)
    with text_file(islice(cycle(sentences), count)) as path:
        found = flexsts("vectors", path, "-o", path.with_name("out"), "--lang", "pt")
    publish(
        "hal",
        {f"{words:,} words": cost(found)},
        "flexsts vectors, on mac_morpho and machado repeated",
    )


@app.command()
def adapt() -> None:
    sentences = portuguese()
    np.random.default_rng(0).shuffle(sentences)
    jobs = {"SemEval-2015, 6,000": ("en", "maximum", all_texts(SEMEVAL, "test"))}
    for size in (4_000, 40_000, 400_000):
        jobs[f"{size:,}"] = ("pt", "maximum", list(islice(cycle(sentences), size)))
    jobs["400,000, Hungarian"] = ("pt", "hungarian", jobs["400,000"][2])
    table = {}
    for name, (lang, aligner, lines) in jobs.items():
        with text_file(lines) as path:
            options = ("--lang", lang, "--rounds", 4, "--aligner", aligner)
            table[name] = cost(flexsts("adapt", path, "-o", path.with_name("out"), *options))
            print(name, table[name], flush=True)
    publish("adapt", table, "flexsts adapt, four rounds, by sentences and aligner")


if __name__ == "__main__":
    app()
