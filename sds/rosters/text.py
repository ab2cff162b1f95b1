"""Reads a text file however an editor or a spreadsheet saved it."""

import sys
import unicodedata
from pathlib import Path

from sds.errors import SdsError

MAX_BYTES = 8 * 1024 * 1024
STANDARD_INPUT = Path("-")

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_STRAIGHT = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f", '"')
    | dict.fromkeys("\u200b\ufeff", "")
)
_END_OF_FILE = b"\x1a"
"""Windows's `copy` puts this after files that it joins."""
_QUOTED_LENGTH = 80


def read_bytes(path: Path) -> bytes:
    """Read a file of at most `MAX_BYTES`. The path "-" is standard input."""
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        elif path.is_dir():
            raise SdsError(f"{path} is a folder. Name a file in it.")
        else:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SdsError(f"Cannot read {path}: {error.strerror or error}.") from None
    check_size(len(data), name_of(path))
    return data


def read_text(path: Path) -> str:
    """Read a file of at most `MAX_BYTES`, and `decode` it."""
    return decode(read_bytes(path), name_of(path))


def name_of(path: Path) -> str:
    """What messages call a file."""
    return "standard input" if path == STANDARD_INPUT else str(path)


def check_size(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise SdsError(f"{source} is over the limit of {MAX_BYTES >> 20} MiB. Split it.")


def decode(data: bytes, source: str) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and end every line with a line feed."""
    import chardet  # slow to import, and most commands read no file

    check_size(len(data), source)
    data = data.removesuffix(_END_OF_FILE)
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if not encoding or "\0" in (text := data.decode(encoding, "replace")):
        raise SdsError(f"{source} is not text. Save it as CSV, plain text or a .mul file.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """Straighten quotes, compose accents, and reduce every run of spaces to one."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_STRAIGHT).split())


def printable(text: str) -> str:
    """Replace whatever a terminal would obey rather than show."""
    return "".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text)


def quoted(text: str) -> str:
    """Quote someone's text in a message, at a length that fits a line."""
    return f'"{printable(text[:_QUOTED_LENGTH])}{"..." * (len(text) > _QUOTED_LENGTH)}"'
