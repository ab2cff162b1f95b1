"""Reads a text file however an editor or a spreadsheet saved it."""

import codecs
import unicodedata
from pathlib import Path

from sds.errors import SdsError

MAX_BYTES = 8 * 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_STRAIGHT = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f", '"')
    | dict.fromkeys("\u200b\ufeff", "")
)
_QUOTED_LENGTH = 80


def read_text(path: Path) -> str:
    """Read a file of at most `MAX_BYTES`, and `decode` it."""
    if path.is_dir():
        raise SdsError(f"{path} is a folder. Name a file in it.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SdsError(f"Cannot read {path}: {error.strerror or error}.") from None
    return decode(data, str(path))


def decode(data: bytes, source: str) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and end every line with a line feed."""
    if len(data) > MAX_BYTES:
        raise SdsError(f"{source} is over the limit of {MAX_BYTES >> 20} MiB. Split it.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise SdsError(f"{source} is not text. Save it as CSV, plain text or a .mul file.")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """Straighten quotes, compose accents, and reduce every run of spaces to one."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_STRAIGHT).split())


def printable(text: str) -> str:
    """Replace whatever a terminal would obey rather than show."""
    return "".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text)


def quoted(text: str) -> str:
    """Quote someone's text in a message, at a length that fits a line."""
    return f'"{printable(text[:_QUOTED_LENGTH])}{"..." * (len(text) > _QUOTED_LENGTH)}"'


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte of Latin text.
    head = data[:256]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 and min(even, odd) <= len(head) // 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"
