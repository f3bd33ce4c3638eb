"""The one saved format (a zip of JSON and NumPy arrays, with a version) and atomic writes."""

import io
import json
import os
import secrets
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
State = dict[str, Any]
"""Arrays and JSON values by name."""

FORMAT = 3


def pack(kind: str, state: Mapping[str, Any], *, compress: bool = False) -> bytes:
    """Serialise a state. Equal states give equal bytes."""
    buffer = io.BytesIO()
    _write(buffer, kind, state, compress)
    return buffer.getvalue()


def write_state(path: Path, kind: str, state: Mapping[str, Any]) -> None:
    """Write what `pack` gives, atomically, and without holding a copy of it."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        _write(file, kind, state, compress=False)


def _write(file: BinaryIO, kind: str, state: Mapping[str, Any], compress: bool) -> None:
    arrays: State = {name: value for name, value in state.items() if isinstance(value, np.ndarray)}
    values = {name: value for name, value in state.items() if name not in arrays}
    header = json.dumps(
        {"kind": kind, "format": FORMAT, "arrays": list(arrays), "values": values}
    ).encode()
    save = np.savez_compressed if compress else np.savez
    save(file, header=np.frombuffer(header, np.uint8), **arrays)


def unpack(kind: str, source: bytes | Path, *, with_arrays: bool = True) -> State:
    """Read what `pack` wrote. The state's "format" is the version that it was written in.

    Nothing is unpickled, and the zip's checksums catch damage.
    """
    place = source if isinstance(source, Path) else "The saved data"
    with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
        try:
            saved = np.lib.npyio.NpzFile(file, allow_pickle=False)
            header = json.loads(saved["header"].tobytes())
            found, version = header["kind"], int(header["format"])
            if version <= FORMAT:
                names = header.get("arrays", set(saved) - {"header"}) if with_arrays else ()
                state: State = {name: saved[name] for name in names} | header["values"]
        except Exception as error:  # Damage surfaces as a dozen types, from zipfile to ast.
            raise ValueError(
                f"{place} is damaged or is no saved {kind}. Restore a copy or build it again."
            ) from error
    if found != kind:
        raise ValueError(f"{place} holds a saved {found}, not a saved {kind}. Check the path.")
    if version > FORMAT:
        raise ValueError(
            f"{place} has format {version}, and this release reads up to format {FORMAT}. "
            "Upgrade spacy-flexsts."
        )
    return state | {"format": version}


def is_saved(path: Path) -> bool:
    """Whether a file is in this format, and not, say, a table."""
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return False
    with zipfile.ZipFile(path) as archive:
        return "header.npy" in archive.namelist()


def nest(prefix: str, state: State) -> State:
    return {f"{prefix}.{name}": value for name, value in state.items()}


def nested(**parts: Any) -> State:
    """The states of those parts that are there, each under its name."""
    return {k: v for name, p in parts.items() if p for k, v in nest(name, p.state()).items()}


def part(prefix: str, state: State) -> State:
    """The inverse of `nest`; empty if the state has no such part."""
    start = f"{prefix}."
    return {name.removeprefix(start): v for name, v in state.items() if name.startswith(start)}


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, a file or folder to be, that takes the place of `path` on success."""
    path = path.resolve()
    if path.exists() and not (path.is_file() or path.is_dir()):
        yield path  # A device or a pipe can be written, but must not be replaced.
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        yield scratch
        if path.exists():
            shutil.copymode(path, scratch)
        if scratch.is_dir() and path.is_dir():
            _swap_folders(scratch, path)
        else:
            _flush(scratch)
            scratch.replace(path)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def _flush(path: Path) -> None:
    if path.is_file():
        with path.open("rb+") as file:
            os.fsync(file.fileno())


def _swap_folders(new: Path, old: Path) -> None:
    # No portable call replaces a folder, so the old one stays whole, aside, until the new is in.
    aside = old.rename(new.with_suffix(".old"))
    try:
        new.rename(old)
    except BaseException:
        aside.rename(old)
        raise
    shutil.rmtree(aside)
