"""The one way in: a path or standard input, perhaps gzipped, as bytes or as lines of text."""

import gzip
import io
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO

import chardet

MOST_EXPANSION = 200
"""How many times its size a compressed file may grow to, once it is past `FREE_EXPANSION`."""
FREE_EXPANSION = 256 * 2**20
LONGEST_LINE, LONGEST_DOCUMENT = 16_000_000, 2**30
_LEGACY = ("cp1252", "mac-roman", "cp850")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *_LEGACY)
_ODDS = {"cp1252": 1.25}  # By far the commonest of its kind, and a few accents fit any of them.
_DECIDING_BYTES = 2**23
_FAR_FROM_ACCENTS = re.compile(rb"(?<=[\1-\x7f]{8})[\1-\x7f]+(?=[\1-\x7f]{8})")
_UTF8_LETTER = re.compile(rb"\xc3[\x87\xa0-\xbf]|\xe2\x80[\x90-\xa6]")


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION, MOST_EXPANSION * packed):
        raise ValueError(
            f"{name} expands to over {MOST_EXPANSION} times its size, which is the limit. "
            "If you trust it, unpack it or save it as CSV first."
        )


@dataclass
class Source:
    """A file that can be read more than once, by one reader at a time."""

    name: str
    suffix: str  # in lower case, and without .gz
    file: IO[bytes]
    given_encoding: str | None = None

    def head(self, size: int) -> bytes:
        self.file.seek(0)
        return self.file.read(size)

    @cached_property
    def encoding(self) -> str:
        if self.given_encoding:
            return self.given_encoding
        start = self.head(_DECIDING_BYTES) + self.file.readline(LONGEST_LINE).removesuffix(b"\n")
        # chardet weighs only its first 16 kB, and obeys a charset that a text happens to name.
        sample = _FAR_FROM_ACCENTS.sub(b"", start)
        found = chardet.detect_all(
            sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS, compat_names=False
        )
        best = max(found, key=lambda e: e["confidence"] * _ODDS.get(e["encoding"] or "", 1))
        name = best["encoding"] or "utf-8"
        # Damaged UTF-8 is left for `lines` to refuse: another encoding would garble every row.
        is_legacy = name in _LEGACY and not _UTF8_LETTER.search(sample)
        return name if is_legacy or name.startswith("utf-16") else "utf-8"

    @contextmanager
    def damage_explained(self, kind: str, *errors: type[Exception]) -> Iterator[None]:
        try:
            yield
        except errors as error:
            raise OSError(f"{self.name} is a damaged {kind} ({error}). Export it again.") from None

    def text(self) -> str:
        return "".join(self.lines(longest=LONGEST_DOCUMENT))

    def lines(self, errors: str = "strict", longest: int = LONGEST_LINE) -> Iterator[str]:
        """The lines, with their endings."""
        encoding, number = self.encoding, 0
        self.file.seek(0)
        text = io.TextIOWrapper(self.file, encoding, errors, newline="")
        try:
            for number, line in enumerate(iter(lambda: text.readline(longest), ""), 1):
                if len(line) == longest or "\0\0" in line or line.count("\0") > 3:
                    raise ValueError(
                        f"{self.name}, line {number}: not a line of text, or one of over "
                        f"{longest:,} characters. Check the file, or give its --encoding."
                    )
                yield line.removeprefix("\ufeff")
        except UnicodeError as error:
            number += 1 + getattr(error, "object", b"")[: getattr(error, "start", 0)].count(b"\n")
            raise ValueError(
                f"{self.name}, line {number}: the text is not {encoding}, so it may be cut or come "
                "from another file. Repair it, or give the file's --encoding."
            ) from None
        finally:
            if not self.file.closed:
                text.detach()


@contextmanager
def open_source(path: Path | str, encoding: str | None = None) -> Iterator[Source]:
    """Open a path, or standard input for "-"."""
    path = Path(path)
    name = "standard input" if str(path) == "-" else str(path)
    try:
        "text".encode(encoding or "utf-8")
    except LookupError:
        raise ValueError(f"Unknown --encoding {encoding!r}. Try utf-8 or cp1252.") from None
    with ExitStack() as stack:
        file = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
        if str(path) == "-" or not file.seekable():
            spooled = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(file, spooled)
            file = spooled
        source = Source(name, Path(path.name.lower().removesuffix(".gz")).suffix, file, encoding)
        if source.head(2) == b"\x1f\x8b":
            file.seek(0)  # All of it is checked first, so that damage or a bomb wastes no work.
            source.file = stream = io.BufferedReader(gzip.GzipFile(fileobj=file, mode="rb"))
            stack.callback(stream.close)
            with source.damage_explained("gzip file", gzip.BadGzipFile, EOFError, zlib.error):
                while stream.read(2**20):
                    check_expansion(name, file.tell(), stream.tell())
        yield source
