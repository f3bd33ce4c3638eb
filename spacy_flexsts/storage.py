"""The one saved format (a zip of JSON and NumPy arrays, with a version) and atomic writes."""

import io
import json
import os
import secrets
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
State = dict[str, Any]
"""Arrays and JSON values by name."""

FORMAT = 3


def pack(kind: str, state: State, *, compress: bool = False) -> bytes:
    """Serialise a state. Equal states give equal bytes."""
    buffer = io.BytesIO()
    write_state(buffer, kind, state, compress=compress)
    return buffer.getvalue()


def write_state(file: BinaryIO, kind: str, state: State, *, compress: bool = False) -> None:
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
            saved = zipfile.ZipFile(file)
            header = json.loads(_member(saved, "header").tobytes())
            found, version = header["kind"], int(header["format"])
            if version <= FORMAT:
                listed = {name.removesuffix(".npy") for name in saved.namelist()} - {"header"}
                names = header.get("arrays", listed) if with_arrays else ()
                state: State = {name: _member(saved, name) for name in names} | header["values"]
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


def _member(archive: zipfile.ZipFile, name: str) -> Array:
    with archive.open(f"{name}.npy") as member:
        array: Array = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1):  # zipfile checks the CRC only at a member's end.
            raise zipfile.BadZipFile(name)
    return array


def checksums(path: Path) -> dict[str, int]:
    """Those of a zip's members, which tell its versions apart. Any other file has none."""
    with suppress(OSError, zipfile.BadZipFile):
        if path.is_file():
            with zipfile.ZipFile(path) as archive:
                return {member.filename: member.CRC for member in archive.infolist()}
    return {}


def is_saved(path: Path) -> bool:
    """Whether a file is in this format, and not, say, a table."""
    return "header.npy" in checksums(path)


def nest(prefix: str, state: State) -> State:
    return {f"{prefix}.{name}": value for name, value in state.items()}


def nested(**parts: Any) -> State:
    """The states of those parts that are there, each under its name."""
    return {k: v for name, p in parts.items() if p for k, v in nest(name, p.state()).items()}


def part(prefix: str, state: State) -> State:
    """The inverse of `nest`; empty if the state has no such part."""
    start = f"{prefix}."
    return {name.removeprefix(start): v for name, v in state.items() if name.startswith(start)}


def check_writable(path: Path) -> None:
    """Refuse a path at which `replacing` would fail, without making any of its folders."""
    try:
        if not path.exists() or path.is_file() or path.is_dir():
            folder = next(filter(Path.exists, path.resolve().parents), path)
            tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def replacing(path: Path, check: Callable[[], None] | None = None) -> Iterator[Path]:
    """Yield a scratch path, a file or folder to be, that takes the place of `path` on success.

    `check` may refuse that at the last moment, when no other writer that checks can come between.
    """
    path = path.resolve()
    if path.exists() and not (path.is_file() or path.is_dir()):
        yield path  # A device or a pipe can be written, but must not be replaced.
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}.part")
    try:
        if path.exists():  # Until it has that one's permissions, it is its owner's alone.
            scratch.mkdir(0o700) if path.is_dir() else scratch.touch(0o600)
        yield scratch
        _flush(scratch)
        if path.exists():
            shutil.copymode(path, scratch)
        if scratch.is_dir() and path.is_dir():
            _swap_folders(scratch, path)
        elif check and path.is_file():
            _replace_if(check, scratch, path)
        else:
            scratch.replace(path)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)


def _replace_if(check: Callable[[], None], new: Path, old: Path) -> None:
    """The lock is on the old file, so it leaves nothing behind. Windows has no such lock."""
    if sys.platform == "win32":
        check()
        new.replace(old)
    else:
        import fcntl

        with old.open("rb") as file:
            with suppress(OSError):  # Nor have some network file systems.
                fcntl.flock(file, fcntl.LOCK_EX)
            check()
            new.replace(old)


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
