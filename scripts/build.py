"""Build each system in configs/ into training/, unless it is current."""

import argparse
import hashlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy

import spacy_flexsts
from spacy_flexsts.io.corpus import find_corpus
from spacy_flexsts.pipeline.loading import assemble, save

CONFIGS, TRAINING = Path("configs"), Path("training")
STAMP = "inputs.sha256"


def inputs(block: Any) -> Iterator[str]:
    """The files and corpora that a config's [initialize] block names."""
    for key, value in block.items():
        if isinstance(value, dict):
            yield from inputs(value)
        elif key in ("corpus", "paths", "path", "graph", "glossary"):
            yield from [value] if isinstance(value, str) else value


def digest(files: Iterable[Path], *settings: str) -> str:
    found = hashlib.sha256("\n".join(settings).encode())
    for file in files:
        found.update(file.read_bytes())
    return found.hexdigest()


def package_digest() -> str:
    """The project runner does not notice changed package code, so the builds do."""
    files = Path(spacy_flexsts.__file__).parent.rglob("*.*")
    return digest(sorted(f for f in files if f.suffix in (".py", ".npz", ".npy", ".json")))


def is_available(name: str) -> bool:
    try:
        return bool(find_corpus(name[5:])) if name.startswith("nltk:") else Path(name).exists()
    except FileNotFoundError as error:
        print(error, file=sys.stderr)
        return False


def settings(arguments: Sequence[str]) -> tuple[str, str, int]:
    """The project runner cuts a path at its spaces, and quotes would not survive on Windows."""
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--base-pt", "--base-en"):
        parser.add_argument(option, nargs="+", default=["blank"])
    parser.add_argument("--strict", type=int, default=0)
    given = parser.parse_args(arguments)
    return " ".join(given.base_pt), " ".join(given.base_en), given.strict


def main(base_pt: str, base_en: str, strict: int) -> None:
    package = package_digest()
    available: dict[str, bool] = {}
    for path in sorted(CONFIGS.glob("*.cfg")):
        config = spacy.util.load_config(path, interpolate=True)
        base = base_pt if config["nlp"]["lang"] == "pt" else base_en
        needed = list(inputs(config.get("initialize", {})))
        available |= {name: is_available(name) for name in needed if name not in available}
        stamp = TRAINING / path.stem / STAMP
        if missing := [name for name in needed if not available[name]]:
            print(f"{path.stem}: not built, for lack of {', '.join(missing)}.", file=sys.stderr)
            stamp.unlink(missing_ok=True)
            if strict:
                sys.exit(1)
            continue
        wanted = digest([path, *filter(Path.is_file, map(Path, needed))], base, package)
        if stamp.exists() and stamp.read_text() == wanted:
            print(f"{path.stem}: current")
            continue
        save(assemble(path, None if base == "blank" else base), stamp.parent)
        stamp.write_text(wanted)
        print(f"{path.stem}: built", flush=True)


if __name__ == "__main__":
    main(*settings(sys.argv[1:]))
