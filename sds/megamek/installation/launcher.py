"""Writes files that start SDS on a double click."""

import os
import plistlib
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from sds.errors import SdsError

_PLAY = "Play SDS"
_MARK = "Written by sds launcher"
_THEN_WAIT = 'printf "Press Enter to close. "; read -r _'


def write_launcher(folder: Path, options: Sequence[str], platform: str = sys.platform) -> Path:
    """Write the launcher for `sds play OPTIONS`, whose terminal stays open after, and return it."""
    command = _checked([sys.executable, "-m", "sds", "play", *options], folder, platform)
    if platform == "win32":
        return _write(folder / f"{_PLAY}.cmd", _batch(_batch_line(command), "pause"))
    if platform == "darwin":
        return _write(folder / f"{_PLAY}.command", _script(shlex.join(command), _THEN_WAIT))
    waiting = ["sh", "-c", f'"$@"; {_THEN_WAIT}', "sh", *command]
    return _write(folder / f"{_PLAY}.desktop", _desktop_entry(_PLAY, waiting, Terminal="true"))


def write_icon(
    folder: Path,
    title: str,
    options: Sequence[str],
    picture: Path | None = None,
    platform: str = sys.platform,
) -> Path:
    """Write the icon that starts MegaMek or MekHQ, as `title` says, with SDS and no terminal."""
    name = f"{title} with SDS"
    python = Path(sys.executable)
    if platform == "win32":
        python = python.with_name("pythonw.exe")
    words = [str(python), "-m", "sds", title.lower(), "--from-icon", *options]
    command = _checked(words, folder, platform)
    if platform == "win32":
        return _write(folder / f"{name}.cmd", _batch(f'start "" {_batch_line(command)}'))
    if platform == "darwin":
        contents = folder / f"{name}.app" / "Contents"
        if contents.exists() and not (contents / "MacOS" / "start").exists():
            raise _not_ours(contents.parent)
        (contents / "MacOS").mkdir(parents=True, exist_ok=True)
        _write(contents / "MacOS" / "start", _script(f"exec {shlex.join(command)}"))
        facts = {"CFBundleExecutable": "start", "CFBundleName": name, "CFBundlePackageType": "APPL"}
        (contents / "Info.plist").write_bytes(plistlib.dumps(facts))
        return contents.parent
    entry = _desktop_entry(
        name, command, Terminal="false", Icon=str(picture or "applications-games")
    )
    return _write(folder / f"{name}.desktop", entry)


def _checked(command: list[str], folder: Path, platform: str) -> list[str]:
    for word in (str(Path.cwd()), *command):
        if re.search(r"[\x00-\x1f]", word) or (platform == "win32" and '"' in word):
            raise SdsError(f"A launcher cannot hold {word!r}. Leave out quotes and line breaks.")
    if not folder.is_dir():
        raise SdsError(f"There is no folder {folder}. Name another with --folder.")
    return command


def _write(file: Path, text: str) -> Path:
    if file.exists() and _MARK.encode() not in file.read_bytes():
        raise _not_ours(file)
    file.write_bytes(text.encode("utf-8", "surrogateescape"))
    file.chmod(0o755)
    return file


def _not_ours(file: Path) -> SdsError:
    return SdsError(f"{file} exists, and SDS did not write it. Move it, or use --folder.")


def _batch_line(words: Sequence[str]) -> str:
    return " ".join(f'"{_batch_word(word)}"' for word in words)


def _batch_word(word: str) -> str:
    """The user's folder goes by its variable, which is right in any code page."""
    home = os.environ.get("USERPROFILE")
    if home and word.startswith(f"{home}\\"):
        return "%USERPROFILE%" + _batch_word(word.removeprefix(home))
    # cmd expands % even in quotes, and a program reads a final backslash as an escape.
    return re.sub(r"(\\+)$", r"\1\1", word.replace("%", "%%"))


def _batch(*commands: str) -> str:
    lines = [
        "@echo off",
        f"rem {_MARK}",
        "chcp 65001 >nul",  # cmd reads the lines after this one as UTF-8
        f"cd /d {_batch_line([str(Path.cwd())])}",
        *commands,
    ]
    return "\r\n".join(lines) + "\r\n"


def _script(*commands: str) -> str:
    lines = ["#!/bin/sh", f"# {_MARK}", f"cd {shlex.quote(str(Path.cwd()))}", *commands]
    return "\n".join(lines) + "\n"


def _desktop_entry(name: str, command: Sequence[str], **more: str) -> str:
    def quoted(word: str) -> str:
        return '"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%") + '"'

    keys = {"Type": "Application", "Name": name, **more, "Path": str(Path.cwd())}
    keys["Exec"] = " ".join(map(quoted, command))
    lines = [f"{key}={value}".replace("\\", "\\\\") for key, value in keys.items()]
    return "\n".join([f"# {_MARK}", "[Desktop Entry]", *lines]) + "\n"
