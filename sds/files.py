"""Writes a file so that a reader, or a crash, never finds half of it."""

import secrets
from pathlib import Path


def write_whole(file: Path, content: bytes) -> None:
    """Replace a file in one step, making its folder if need be. This can raise `OSError`."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(f".{file.name}.{secrets.token_hex(4)}.part")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
