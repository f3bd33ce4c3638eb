"""The one way in: a path or standard input, perhaps gzipped, as bytes or as lines of text."""

import codecs
import gzip
import io
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

MOST_EXPANSION = 200
"""How many times its size a compressed file may grow to, once it is past `FREE_EXPANSION`."""
FREE_EXPANSION = 256 * 2**20
LONGEST_LINE = 16_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BLOCK = 2**18


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION, MOST_EXPANSION * packed):
        raise ValueError(
            f"{name} expands to over {MOST_EXPANSION} times its size, which is the limit. "
            "If you trust it, unpack it or save it as CSV first."
        )


@dataclass
class Source:
    """A file that can be read more than once."""

    name: str
    suffix: str  # in lower case, and without .gz
    file: IO[bytes]
    encoding: str | None = None

    def head(self, size: int) -> bytes:
        self.file.seek(0)
        return self.file.read(size)

    def lines(self) -> Iterator[str]:
        """The lines, with their endings."""
        self.encoding = self.encoding or self._encoding()
        self.file.seek(0)
        text = io.TextIOWrapper(self.file, self.encoding, newline="")
        number = 0
        try:
            while line := text.readline(LONGEST_LINE):
                number += 1
                if len(line) == LONGEST_LINE or "\0\0" in line or line.count("\0") > 3:
                    raise ValueError(
                        f"{self.name}, line {number}: not a line of text, or one of over "
                        f"{LONGEST_LINE:,} characters. Check the file, or give its --encoding."
                    )
                yield line.removeprefix("\ufeff")
        except UnicodeError:
            raise ValueError(
                f"{self.name}, after line {number}: the text is not {self.encoding}. "
                "Save it as UTF-8, or give its --encoding."
            ) from None
        finally:
            if not self.file.closed:
                text.detach()

    def _encoding(self) -> str:
        # Only a block with more than ASCII in it tells encodings apart.
        self.file.seek(0)
        while (block := self.file.read(_BLOCK)) and block.isascii():
            pass
        while block and (len(block) % 2 or block[-1] > 127) and (more := self.file.read(1)):
            block += more  # End between characters.
        fits = from_bytes(block, cp_isolation=_ENCODINGS, threshold=9)
        if not fits:
            raise ValueError(f"{self.name} is not UTF-8, UTF-16 or cp1252. Give its --encoding.")
        # Its own ranking goes by how tidy the text looks, which a user's text need not be.
        return min((fit.encoding for fit in fits), key=_ENCODINGS.index)


@contextmanager
def open_source(path: Path | str, encoding: str | None = None) -> Iterator[Source]:
    """Open a path, or standard input for "-"."""
    path = Path(path)
    name = "standard input" if str(path) == "-" else str(path)
    if encoding:
        try:
            codecs.lookup(encoding)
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
