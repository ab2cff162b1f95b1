"""The games of a census, and how to play one."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Match
from sds.megamek.data.sheets import GeneratedSheet, stock_sheets
from sds.megamek.running.bots import bot_options
from sds.megamek.running.jvm import Jvm
from sds.megamek.running.server import LOOPBACK, Server, open_server
from tools.census.boards import VariedSheet
from tools.census.classes import Entry, UnitClass

_SIDES = (("North", "N"), ("South", "S"))
_UNITS_A_CENSUS_GAME, _UNITS_A_SIDE, _LANCE = 16, 6, 4
_CENSUS_ROUNDS, _RANDOM_ROUNDS = 5, 8
_WIDTH, _HEIGHT = 16, 20
_TARGETS = (
    "Atlas AS7-D",
    "Behemoth Heavy Tank (Standard)",
    "Awesome AWS-8Q",
    "Foot Platoon (Rifle)",
)
_SECONDS_A_ROUND = 240

Classes = Mapping[UnitClass, Sequence[str]]


@dataclass(frozen=True)
class Game:
    name: str
    sheet: str | GeneratedSheet
    sides: tuple[Sequence[Entry], ...]
    """SDS plays each. If there is only one, it faces some targets that do nothing."""
    rounds: int
    options: Mapping[str, bool] = field(default_factory=dict)
    conditions: Mapping[str, str] = field(default_factory=dict)


def census_games(classes: Classes, draw: int) -> Iterator[Game]:
    """Games that field one design of each class. The next draw takes another, if there is one."""
    entries = [
        Entry(random.Random(str(of)).sample(designs, len(designs))[draw % len(designs)], of)
        for of, designs in classes.items()
    ]
    random.Random(draw).shuffle(entries)
    games = -(-len(entries) // _UNITS_A_CENSUS_GAME)
    for number in range(games):
        sheet = VariedSheet(games * draw + number, _WIDTH, _HEIGHT, harsh=number % 3 == 2)
        yield Game(f"census-{draw}-{number}", sheet, (entries[number::games],), _CENSUS_ROUNDS)


def random_games(jvm: Jvm, classes: Classes, games: int, seed: int) -> Iterator[Game]:
    """Games on MegaMek's own mapsheets, under the arena's random options. Half of the units are
    drawn by design and half by class, since most designs are of a few classes."""
    catalogue = [Entry(design, of) for of, designs in classes.items() for design in designs]
    sheets = stock_sheets(jvm.installation)
    for number in range(games):
        dice = random.Random(f"{seed} {number}")
        rare = [
            Entry(dice.choice(classes[of]), of) for of in dice.sample(list(classes), _UNITS_A_SIDE)
        ]
        units = list(chain(rare, dice.sample(catalogue, _UNITS_A_SIDE)))
        rules = fixture(Match(seed=seed, random_options=True), number)
        yield Game(
            f"random-{seed}-{number}",
            dice.choice(sheets),
            (units[::2], units[1::2]),
            _RANDOM_ROUNDS,
            rules.options,
            rules.conditions,
        )


def play(jvm: Jvm, service: str, game: Game, folder: Path) -> list[Path]:
    """Play a game, and return the recording of each side that SDS played. It raises an
    `SdsError` if the game stops."""
    recordings = [folder / f"{game.name}-{name}.sdsrec" for name, _ in _SIDES[: len(game.sides)]]
    with open_server(jvm) as server:
        server.set_board(game.sheet)
        server.end_after(game.rounds)
        server.set_options(allow_illegal_units=True, indirect_fire=True, **game.options)
        server.set_conditions(**game.conditions)
        bots = []
        for team, (name, edge) in enumerate(_SIDES):
            if team == len(game.sides):
                server.seat_dummy(name)
                server.place(name, team=team + 1, edge=edge)
                server.add_force(name, name, _TARGETS)
                continue
            options = bot_options(jvm, service).recording(str(recordings[team]))
            bots.append(jvm.bridge.bot.SdsBot(name, LOOPBACK, server.port, options))
            server.seat(bots[-1])
            server.place(name, team=team + 1, edge=edge)
            units = [entry.load(jvm) for entry in game.sides[team]]
            for first in range(0, len(units), _LANCE):
                force = f"{name} {first // _LANCE + 1}"
                server.game.lobby().addForce(name, force, units[first : first + _LANCE])
        server.start()
        while not (state := server.state()).ended:
            _await_next_round(server, state.round)
        for bot in bots:
            bot.awaitEnd(float(_SECONDS_A_ROUND))
    return recordings


def _await_next_round(server: Server, now: int) -> None:
    server.wait_until(lambda state: state.ended or state.round > now, _SECONDS_A_ROUND)
