"""The one way in: a path or standard input, perhaps gzipped, as bytes or as lines of text."""

import gzip
import io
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

from charset_normalizer import from_bytes

MOST_EXPANSION = 200
"""How many times its size a compressed file may grow to, once it is past `FREE_EXPANSION`."""
FREE_EXPANSION = 256 * 2**20
LONGEST_LINE = 16_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DECIDING_BYTES = 2**23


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
        # The small numbers stop it from judging how tidy the text is: users' text need not be.
        match = from_bytes(
            start, steps=1, chunk_size=1, threshold=9, cp_isolation=_ENCODINGS
        ).best()
        if match is None:
            raise ValueError(f"{self.name} is not UTF-8, UTF-16 or cp1252. Give its --encoding.")
        return match.encoding.replace("_", "-")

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
        except UnicodeError:
            raise ValueError(
                f"{self.name}, after line {number}: the text is not {encoding}. "
                "Save it as UTF-8, or give its --encoding."
            ) from None
        finally:
            if not self.file.closed:
                text.detach()


@contextmanager
def open_source(path: Path | str, encoding: str | None = None) -> Iterator[Source]:
    """Open a path, or standard input for "-"."""
    path = Path(path)
    name = "standard input" if str(path) == "-" else str(path)
    if encoding:
        try:
            "text".encode(encoding)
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
            source.file = _gunzipped(name, file)
            stack.callback(source.file.close)
        yield source


def _gunzipped(name: str, file: IO[bytes]) -> IO[bytes]:
    """Check the whole stream first, so that damage or a bomb is refused before any work."""
    file.seek(0)
    stream = gzip.GzipFile(fileobj=file, mode="rb")
    try:
        while stream.read(2**20):
            check_expansion(name, file.tell(), stream.tell())
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{name} is a damaged gzip file ({error}). Get it again.") from None
    return io.BufferedReader(stream)
