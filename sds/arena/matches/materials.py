"""The designs and boards that a match in the model is played with, and what it cannot play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from sds.arena.matches.fixtures import NAMES, Fixture, fixture
from sds.arena.matches.match import Match
from sds.arena.matches.results import Results
from sds.battle.board import Board, Ground
from sds.battle.hexes import Hex
from sds.battle.state import Rules
from sds.errors import SdsError
from sds.megamek.data.stock import read_stock
from sds.megamek.installation.install import find_installation
from sds.model import coverage
from sds.model.setup import Army, muster
from sds.rules.state import SIDES
from sds.wire.boards import decode_board
from sds.wire.questions import encode_board
from sds.wire.recording import read_recording
from sds.wire.units import decode_unit
from sds.wire.v1 import battle_pb2, bot_pb2


@dataclass(frozen=True)
class Materials:
    """One game's board and lances, as serialised messages, so that any worker can be sent them."""

    board: bytes
    lances: tuple[tuple[bytes, ...], ...]

    def laid_out(self, game: Fixture) -> tuple[Board, list[Army]]:
        board = board_of(self.board)
        size = board.width, board.height
        lances = [
            [decode_unit(battle_pb2.Unit.FromString(raw), size) for raw in lance]
            for lance in self.lances
        ]
        return board, [Army(NAMES[s], game.edges[s], game.forces(s, lances)) for s in SIDES]


@dataclass(frozen=True)
class Survey:
    """The games that the model can play, and a line for each thing that it leaves out."""

    playable: dict[int, Materials]
    notes: list[str]


def rules_of(match: Match) -> Rules:
    return Rules(edition=match.edition, indirect_fire=True)


def survey(
    match: Match, numbers: Sequence[int], megamek: Path | None, source: Path | None
) -> Survey:
    """Gather each game's materials: from the recordings in `source`, or else from MegaMek.

    Raises unless the model can play some of the games.
    """
    games = [fixture(match, number) for number in numbers]
    gathered = _from_recordings(games, source) if source else _from_megamek(games, megamek)
    playable: dict[int, Materials] = {}
    barred: dict[str, list[int]] = {}
    idle: dict[str, None] = {}
    for game, materials in zip(games, gathered, strict=True):
        board, armies = materials.laid_out(game)
        try:
            position = muster(board, armies, rules_of(match))
        except coverage.UncoveredError as refusal:
            for gap in refusal.gaps:
                barred.setdefault(gap, []).append(game.number)
        else:
            playable[game.number] = materials
            units = (piece.design.unit for piece in position.pieces)
            idle |= dict.fromkeys(coverage.left_out(board, position.rules, units))
    if barred and not playable:
        raise SdsError(f"{coverage.UncoveredError(list(barred))} Play this with --engine megamek.")
    notes = [f"Not covered, so {_games(at)} not played: {gap}" for gap, at in barred.items()]
    notes += [f"Played without {name}" for name in idle]
    return Survey(playable, [*notes, coverage.SIMPLIFIED])


def _games(numbers: list[int]) -> str:
    return "1 game is" if len(numbers) == 1 else f"{len(numbers)} games are"


@lru_cache(maxsize=32)
def board_of(raw: bytes) -> Board:
    """The same object for the same board, so that what has been worked out on it is kept."""
    return decode_board(battle_pb2.Board.FromString(raw))


def _from_megamek(games: list[Fixture], megamek: Path | None) -> Iterable[Materials]:
    if not games:
        return
    stock = read_stock(
        find_installation(megamek),
        sorted({name for game in games for lance in game.lances for name in lance}),
        sorted({name for game in games for name in game.sheets}),
    )
    boards: dict[tuple[tuple[str, ...], int], bytes] = {}
    for game in games:
        if (game.sheets, game.across) not in boards:
            board = _joined([board_of(stock.sheets[name]) for name in game.sheets], game.across)
            boards[game.sheets, game.across] = encode_board(board).SerializeToString()
        yield _materials(game, boards[game.sheets, game.across], stock.designs)


def _joined(sheets: list[Board], across: int) -> Board:
    """Sheets of one size as one board, row by row."""
    width, height = sheets[0].width, sheets[0].height
    palette: dict[Ground, int] = {}
    hexes = []
    for y in range(height * len(sheets) // across):
        for x in range(width * across):
            ground = sheets[y // height * across + x // width][Hex(x % width, y % height)]
            hexes.append(palette.setdefault(ground, len(palette)))
    return Board(width * across, height * len(sheets) // across, tuple(palette), tuple(hexes))


def _from_recordings(games: list[Fixture], folder: Path) -> Iterable[Materials]:
    """Each recorded game of an earlier match gives its board and its undamaged designs."""
    results = Results(folder)
    earlier = results.match()
    boards: dict[tuple[tuple[str, ...], int], bytes] = {}
    designs: dict[str, bytes] = {}
    for result in results.games():
        game, file = fixture(earlier, result.number), results.recording(result.number)
        names = [name for lance in game.lances for name in lance]
        known = (game.sheets, game.across) in boards and designs.keys() >= set(names)
        if not known and file.exists() and not earlier.random_options and (battle := _start(file)):
            boards[game.sheets, game.across] = battle.board.SerializeToString()
            own = [unit for unit in battle.units if unit.allegiance == battle_pb2.ALLEGIANCE_OWN]
            designs |= {
                name: unit.SerializeToString() for name, unit in zip(names, own, strict=False)
            }
    for game in games:
        lacking = [name for lance in game.lances for name in lance if name not in designs]
        if (game.sheets, game.across) not in boards:
            lacking.append(f"the board {' + '.join(game.sheets)}")
        if lacking:
            raise SdsError(
                f"Game {game.number} needs {', '.join(lacking)}, which no recording in {folder} "
                "has. Ask for fewer games, or leave out --designs to read them from MegaMek."
            )
        yield _materials(game, boards[game.sheets, game.across], designs)


def _start(recording: Path) -> battle_pb2.Battle | None:
    turns = read_recording(recording).activations()
    return next(
        (t.request.battle for t in turns if t.request.phase == bot_pb2.PHASE_DEPLOYMENT), None
    )


def _materials(game: Fixture, board: bytes, designs: dict[str, bytes]) -> Materials:
    return Materials(board, tuple(tuple(designs[name] for name in lance) for lance in game.lances))
