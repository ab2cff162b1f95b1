"""The options that the player's own starter would give Java, chiefly for memory."""

import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.installation.official_launcher import LauncherGame, launcher_game_at
from sds.rosters.text import read_text

_RENDERERS = {"NO_DIRECT3D": "-Dsun.java2d.d3d=false", "OPENGL": "-Dsun.java2d.opengl=true"}


@dataclass(frozen=True)
class JavaOptions:
    words: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    """Where they were read."""


def players_options(home: Path, title: str) -> JavaOptions:
    """Return those of the release's options file, and over them those set in the launcher."""
    found = {}
    if (file := home / f"{title}.l4j.ini").is_file():
        words = _split(read_text(file), file, comment="#")
        found[file] = [_expanded(word, home) for word in words]
    if (game := launcher_game_at(home)) and game.options:
        found[game.options_file] = _from_launcher(game, title)
    return JavaOptions(tuple(word for words in found.values() for word in words), tuple(found))


def _from_launcher(game: LauncherGame, title: str) -> list[str]:
    heap = game.options.get(f"{title.lower()}HeapMb")
    words = [
        heap and f"-Xmx{heap}m",
        _RENDERERS.get(str(game.options.get("renderer"))),
        game.user_folder and f"-Dmegamek.userDir={game.user_folder}",
        *_split(str(game.options.get("extraJvmArguments", "")), game.options_file),
    ]
    return [word for word in words if word]


def _split(text: str, file: Path, comment: str = "") -> list[str]:
    """Only double quotes group words. A backslash and an apostrophe are part of a path."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters, words.quotes, words.escape = True, comment, '"', ""
    try:
        return list(words)
    except ValueError:
        raise SdsError(f"{file} has a quotation mark that is never closed.") from None


def _expanded(word: str, home: Path) -> str:
    """Fill in `%NAME%`, as the Windows starter does."""
    known = {**os.environ, "EXEDIR": str(home)}
    return re.sub(r"%(\w+)%", lambda name: known.get(name[1].upper(), name[0]), word)
