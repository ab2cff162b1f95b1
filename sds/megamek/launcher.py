"""Writes a file that starts `sds play` on a double click, and keeps its window open after."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from sds.errors import SdsError

_NAME = "Play SDS"
_MARK = "Written by sds launcher"
_THEN_WAIT = 'printf "Press Enter to close. "; read -r _'


def write_launcher(folder: Path, options: Sequence[str], platform: str = sys.platform) -> Path:
    """Write the launcher for `sds play OPTIONS`, run in the present folder, and return it."""
    command = [sys.executable, "-m", "sds", "play", *options]
    here = str(Path.cwd())
    for word in (here, *command):
        if re.search(r"[\x00-\x1f]", word) or (platform == "win32" and '"' in word):
            raise SdsError(f"A launcher cannot hold {word!r}. Leave out quotes and line breaks.")
    suffix, compose = {"win32": (".cmd", _batch), "darwin": (".command", _script)}.get(
        platform, (".desktop", _desktop_entry)
    )
    if not folder.is_dir():
        raise SdsError(f"There is no folder {folder}. Name another with --folder.")
    file = folder / f"{_NAME}{suffix}"
    if file.exists() and _MARK.encode() not in file.read_bytes():
        raise SdsError(f"{file} exists, and SDS did not write it. Move it, or use --folder.")
    file.write_bytes(compose(here, command).encode("utf-8", "surrogateescape"))
    file.chmod(0o755)
    return file


def _batch(here: str, command: Sequence[str]) -> str:
    def quoted(word: str) -> str:
        # cmd expands % even in quotes, and a program reads a final backslash as an escape.
        return '"' + re.sub(r"(\\+)$", r"\1\1", word.replace("%", "%%")) + '"'

    lines = [
        "@echo off",
        f"rem {_MARK}",
        "chcp 65001 >nul",  # cmd reads the lines after this one as UTF-8
        f"cd /d {quoted(here)}",
        " ".join(map(quoted, command)),
        "pause",
    ]
    return "\r\n".join(lines) + "\r\n"


def _script(here: str, command: Sequence[str]) -> str:
    return f"#!/bin/sh\n# {_MARK}\ncd {shlex.quote(here)}\n{shlex.join(command)}\n{_THEN_WAIT}\n"


def _desktop_entry(here: str, command: Sequence[str]) -> str:
    def value(text: str) -> str:
        return text.replace("\\", "\\\\")

    def quoted(word: str) -> str:
        return '"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%") + '"'

    words = ["sh", "-c", f'"$@"; {_THEN_WAIT}', "sh", *command]
    return (
        f"# {_MARK}\n[Desktop Entry]\nType=Application\nName={_NAME}\nTerminal=true\n"
        f"Path={value(here)}\nExec={value(' '.join(map(quoted, words)))}\n"
    )
