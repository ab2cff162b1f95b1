"""Locates the folders that ship with SDS, in a checkout and in an installed wheel alike."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent


def shipped(folder: Literal["bridge", "corpus", "data", "proto"]) -> Path:
    """Return a folder that lies beside the package in a checkout and inside it in a wheel."""
    packaged = _PACKAGE / "_shipped" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder
