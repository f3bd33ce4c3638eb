"""Fetch a file that is pinned by its SHA-256, from its URL or from a mirror folder."""

import hashlib
import os
from pathlib import Path
from urllib.request import urlopen

from spacy_flexsts.storage import write_bytes

_TIMEOUT = 20  # seconds


def fetch(name: str, url: str, sha256: str, folder: Path) -> Path:
    """Raises OSError if the file cannot be had, and ValueError if it is the wrong file."""
    target = folder / name
    if target.exists() and hashlib.sha256(target.read_bytes()).hexdigest() == sha256:
        return target
    if mirror := os.environ.get("FLEXSTS_MIRROR"):
        url = (Path(mirror) / name).resolve().as_uri()
    with urlopen(url, timeout=_TIMEOUT) as response:
        content = response.read()
    if hashlib.sha256(content).hexdigest() != sha256:
        raise ValueError(
            f"{url} does not have the pinned SHA-256 checksum {sha256}. Get the original file."
        )
    write_bytes(target, content)
    return target
