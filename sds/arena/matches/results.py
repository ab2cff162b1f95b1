"""A match's folder: its terms, a line a game as each ends, the recordings and a CSV."""

import csv
import io
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from statistics import median
from typing import Any

from filelock import FileLock, Timeout

from sds.arena.matches.contenders import PARTNERS
from sds.arena.matches.fixtures import Fixture
from sds.arena.matches.match import Engine, Match
from sds.battle.words import Edition
from sds.errors import SdsError
from sds.files import write_whole
from sds.formations import classify
from sds.formations.corpus import shipped_corpus
from sds.megamek.cache import sha256_of
from sds.outputs import Output, begins_with
from sds.wire.recording import RECORDING, SUFFIX

FORMAT, VERSION = "sds-arena", 3
"""Version 2 has only duels, and no conduct."""
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_LARGEST_FILE = 256 << 20
_TABLE = Output("a match's table", begins_with(r"number,score,ending,|\n\Z"))
_LISTS = {
    "misses.txt": Output("a match's list of misses", begins_with(r"\d+ x ")),
    "mishaps.txt": Output("a match's list of mishaps", begins_with(r"(Shots|Moves|Units) .*: ")),
}


@dataclass(frozen=True)
class Conduct:
    """How far a side looked as if it meant to fight. A unit counts while it can move and shoot."""

    first_shot: int  # the first round in which it had a shot, or 0
    reversals: int  # moves that turned back on the last, with no shot after either
    could_fight: int  # its units, summed over the rounds in which one of them had a shot
    idle: int  # of those, the ones that had none
    in_formation: int  # its formations that held, summed over the rounds
    scattered: int  # of those, the ones with two units out of supporting range


@dataclass(frozen=True)
class SideResult:
    """What one bot had left, and how its turns went."""

    units: int = 0
    battle_value: int = 0
    move_seconds: tuple[float, ...] = ()
    activations: int = 0
    fallbacks: dict[str, int] = field(default_factory=dict)
    conduct: Conduct | None = None


@dataclass(frozen=True)
class GameStatistics:
    """What a game cost both sides together."""

    damage: int  # points of armour and structure gone, with all that was on a lost location
    falls: int
    explosions: int  # of ammunition, or of a weapon such as a Gauss rifle
    head_kills: int  # heads and cockpits destroyed with the pilot inside


@dataclass(frozen=True)
class GameResult:
    """One game. `ending` is "destroyed", "rounds", "objectives", "hang" or "crash", and `score`
    is the first bot's.

    `stalls` has a line for each attempt that was given up. When every attempt was, for no fault
    of a bridged bot, the ending is "void" and there is no score.
    """

    number: int
    score: float | None
    ending: str
    rounds: int
    board: str
    edge: str
    formation: str
    opening: str
    units: tuple[str, ...]
    sides: tuple[SideResult, SideResult]
    seconds: float
    stalls: tuple[str, ...] = ()
    memory_mb: int = 0
    megamek: str = ""
    toll: GameStatistics | None = None
    model: int | None = None  # its version. The first did not give one


Played = tuple[GameResult, dict[int, bytes]]
"""A result, with the recording of each side that has one."""


def blank_result(game: Fixture) -> GameResult:
    """The result of a game that has yet to be played."""
    verdict = classify([shipped_corpus().units[name].facts for name in game.lances[0]])
    return GameResult(
        game.number,
        None,
        "void",
        0,
        " + ".join(sheet.partition("x17 ")[2] for sheet in game.sheets),
        game.edges[0],
        verdict.formation.name if verdict.formation else "",
        verdict.tactic.value,
        tuple(name for lance in game.lances for name in lance),
        (SideResult(), SideResult()),
        0.0,
    )


class Results:
    """The results in one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._terms, self._games = folder / "match.json", folder / "games.jsonl"

    @property
    def exists(self) -> bool:
        return self._terms.is_file()

    def match(self) -> Match:
        if not self.exists:
            raise SdsError(f"{self.folder} holds no arena results. `sds arena --out` writes them.")
        try:
            stored = json.loads(_text(self._terms))
            if stored["format"] == FORMAT and stored["version"] > VERSION:
                raise SdsError(
                    f"{self.folder} holds results of format {stored['version']}, and this SDS "
                    f"reads up to format {VERSION}. Upgrade SDS to open them."
                )
            match = Match(**stored["match"])
            force = tuple(tuple(lance) for lance in match.force)
            engine, edition = Engine(match.engine), Edition(match.edition)
            return replace(match, force=force, engine=engine, edition=edition)
        except (ValueError, KeyError, TypeError) as error:
            raise SdsError(f"{self._terms} is damaged ({error!r}).") from error

    def games(self) -> list[GameResult]:
        """The games in order of number. A line that a kill cut short is played again."""
        found = {}
        for place, line in enumerate(_text(self._games).splitlines(), start=1):
            try:
                game = _game(json.loads(line))
            except json.JSONDecodeError:
                continue
            except (KeyError, TypeError) as error:
                raise SdsError(f"{self._games}, line {place}, is damaged ({error!r}).") from error
            found[game.number] = game
        return [found[number] for number in sorted(found)]

    def recording(self, number: int, side: int = 0) -> Path:
        return self.folder / "recordings" / f"{number:04}{'b' * side}{SUFFIX}"

    def recordings(self) -> list[Path]:
        """The first bot's recordings, as far as they are still there."""
        return [file for game in self.games() if (file := self.recording(game.number)).exists()]

    @contextmanager
    def adding(self, match: Match) -> Iterator[None]:
        """Hold the folder for one match, new or resumed."""
        self.check_folder()
        (self.folder / "recordings").mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.folder / ".lock").acquire(timeout=0)
        except Timeout:
            raise SdsError(f"Another `sds arena` is writing to {self.folder}.") from None
        with held:
            old = asdict(self.match() if self._terms.exists() else match)
            old |= {name: str(old[name]) for name in ("engine", "edition")}
            if changed := [f"{k} {v!r}" for k, v in old.items() if getattr(match, k) != v]:
                raise SdsError(
                    f"{self.folder} holds another match, with {', '.join(changed)}. "
                    "Resume it on its own terms, or choose another --out."
                )
            weights = _weights_of(match)
            if self.games() and json.loads(_text(self._terms)).get("weights", weights) != weights:
                raise SdsError(
                    f"{self.folder} holds games that were played before a weights file of theirs "
                    "changed. Choose another --out."
                )
            # A match of an older format is written again too, since its new games are of this one.
            stored = {
                "format": FORMAT,
                "version": VERSION,
                "match": asdict(match),
                "weights": weights,
            }
            write_whole(self._terms, f"{json.dumps(stored, indent=2)}\n".encode())
            yield

    def add(self, game: GameResult, recordings: dict[int, bytes]) -> None:
        for side, content in recordings.items():
            RECORDING.write(self.recording(game.number, side), content)
        with self._games.open("ab+") as file:
            file.seek(max(file.tell() - 1, 0))
            cut_short = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * cut_short + json.dumps(asdict(game)).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def write_csv(self) -> Path:
        path = self.folder / "games.csv"
        rows = [_as_text(_row(game)) for game in self.games()]
        text = io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]) if rows else [])
        writer.writeheader()
        writer.writerows(rows)
        _TABLE.write(path, text.getvalue())
        return path

    def write_list(self, name: str, lines: Iterable[str]) -> Path:
        """Write misses.txt or mishaps.txt."""
        _LISTS[name].write(self.folder / name, "".join(f"{line}\n" for line in lines))
        return self.folder / name

    def check_folder(self) -> None:
        """Refuse a folder in which any other file has a name that a match writes."""
        kinds = {"games.csv": _TABLE, ".lock": Output("a lock", lambda _: False), **_LISTS}
        if self.exists:
            self.match()
        else:
            kinds |= dict.fromkeys(
                (self._terms.name, self._games.name), Output("part of a match", lambda _: False)
            )
        for name, kind in kinds.items():
            kind.check(self.folder / name)


def _weights_of(match: Match) -> list[str | None]:
    """The hash of each weights file that the match names, as far as it is on this computer."""
    named = zip((match.bot, match.against), match.contenders, strict=True)
    files = (bot.detail for name, bot in named if bot.kind == "sds" and name not in PARTNERS)
    return [sha256_of(Path(file)) for file in files if file]


def _text(path: Path) -> str:
    if not path.exists():
        return ""
    if path.stat().st_size > _LARGEST_FILE:
        raise SdsError(f"{path} is over {_LARGEST_FILE >> 20} MiB, too large for arena results.")
    raw = path.read_bytes()
    return raw.decode(json.detect_encoding(raw), "replace")


def _game(stored: dict[str, Any]) -> GameResult:
    sides = tuple(
        replace(
            SideResult(**side),
            move_seconds=tuple(side["move_seconds"]),
            conduct=Conduct(**side["conduct"]) if side.get("conduct") else None,
        )
        for side in stored["sides"]
    )
    lists: dict[str, Any] = {name: tuple(stored[name]) for name in ("units", "stalls")}
    lists["sides"] = sides
    lists["toll"] = GameStatistics(**stored["toll"]) if stored.get("toll") else None
    return GameResult(**stored | lists)


def _as_text(row: dict[str, object]) -> dict[str, object]:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return {
        column: f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
        for column, cell in row.items()
    }


def _row(game: GameResult) -> dict[str, object]:
    row = {name: value for name, value in asdict(game).items() if name not in ("sides", "toll")}
    row |= {"units": "; ".join(game.units), "stalls": len(game.stalls)}
    for name, side in zip(("bot", "against"), game.sides, strict=True):
        row |= {
            f"{name}_units": side.units,
            f"{name}_battle_value": side.battle_value,
            f"{name}_median_move": median(side.move_seconds) if side.move_seconds else "",
            f"{name}_activations": side.activations,
            f"{name}_fallbacks": sum(side.fallbacks.values()),
        }
    row |= {count.name: getattr(game.toll, count.name, "") for count in fields(GameStatistics)}
    return row | {
        f"{name}_{count.name}": getattr(side.conduct, count.name, "")
        for name, side in zip(("bot", "against"), game.sides, strict=True)
        for count in fields(Conduct)
    }
