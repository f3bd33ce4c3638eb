"""Fetch the benchmarks into assets/, and prepare the files that the configs train on."""

import os
import sys
from pathlib import Path
from urllib.error import HTTPError

import typer

from spacy_flexsts.io.writers import write_rows
from spacy_flexsts.storage import write_bytes

from .benchmarks import ASSETS, ASSIN_BR, BENCHMARKS, SEMEVAL, SEMREL, SOURCES, all_texts, split
from .downloads import fetch


def fetch_all(sources: list[dict[str, str]], folder: Path) -> list[str]:
    """Returns the files that could not be had."""
    missing: list[str] = []
    is_offline = False
    for source in sources:
        name = source["file"]
        if is_offline and not (folder / name).exists():
            missing.append(name)
            continue
        try:
            fetch(name, source["url"], source["sha256"], folder)
        except OSError as error:
            missing.append(name)
            # With no answer from the host, every further file would wait as long in vain.
            is_offline |= not (isinstance(error, HTTPError) or os.environ.get("FLEXSTS_MIRROR"))
    return missing


def main(strict: int = 0, everything: bool = False) -> None:
    """By default only the sets that the configs are built and measured on."""
    needed = {file for each in (*BENCHMARKS, SEMREL) for file in each.train + each.dev + each.test}
    try:
        missing = fetch_all([s for s in SOURCES if everything or s["file"] in needed], ASSETS)
    except ValueError as error:
        sys.exit(f"Error: {error}")
    if missing:
        folders = ", ".join(dict.fromkeys(name.split("/")[0] for name in missing))
        print(
            f"Missing benchmarks: {folders} ({len(missing)} files). Connect to the network, or "
            "download the URLs in scripts/sources.tsv into a folder, under the names given there, "
            "and set FLEXSTS_MIRROR to it.",
            file=sys.stderr,
        )
        if strict:
            sys.exit(1)
    if ASSIN_BR.is_fetched():
        rows = [row for data in split(ASSIN_BR, "train") for row in data.rows()]
        write_rows(ASSETS / "train/assin.jsonl", ["text1", "text2", "gold"], rows)
    if SEMEVAL.is_fetched():
        write_bytes(
            ASSETS / "train/semeval2015.txt", "\n".join(all_texts(SEMEVAL, "test")).encode()
        )


if __name__ == "__main__":
    typer.run(main)
