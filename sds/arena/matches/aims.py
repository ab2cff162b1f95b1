"""A game's objective: read from its words, put into Princess's settings, and judged afterwards."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from sds.arena.matches.fixtures import NAMES, Fixture
from sds.battle.board import Board, Ground
from sds.battle.objective import Aim, Objective
from sds.battle.state import Battle, Mission, Player
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Kind
from sds.formations.corpus import shipped_corpus
from sds.objectives import groups
from sds.objectives.judge import Moment, judge, score
from sds.objectives.ledger import Ledger, Statement
from sds.objectives.plan import plan_for
from sds.objectives.reading import read
from sds.wire.boards import BoardCache
from sds.wire.recording import read_recording
from sds.wire.requests import decode_battle
from sds.wire.v1 import bot_pb2

_SHEET_WIDTH, _SHEET_HEIGHT = 16, 17
_KINDS = {
    "Tank": Kind.VEHICLE,
    "VTOL": Kind.VTOL,
    "Infantry": Kind.INFANTRY,
    "BattleArmor": Kind.BATTLE_ARMOR,
    "ProtoMek": Kind.PROTOMEK,
}


def objective_in(words: str, battle: Battle, holder: int, watcher: int = 0) -> Objective:
    """What one side's words ask, all of which it must do, in a battle that `watcher` sees."""
    statement = Statement(words, NAMES[holder], holder == watcher)
    first, *others = read(statement, battle)
    if not others:
        return replace(first, id="game")
    return Objective("game", Aim.SEVERAL, first.ours, first.player, parts=(first, *others))


def as_a_mission(battle: Battle) -> Mission:
    """All that Princess's settings can say of a battle's objectives: an edge to leave by, from
    the round in which that counts, and priority targets."""
    edge, targets = "", set[int]()
    enemies = [unit for unit in groups.side(battle, ours=False) if groups.is_active(unit)]
    for demand in plan_for(battle, judge(battle, Ledger())).demands:
        objective = demand.objective
        if demand.kills and len(demand.units) < len(enemies):
            targets |= {unit.id for unit in demand.units}
        leaves = objective.kind in (Aim.REACH, Aim.STOP) and not demand.kills
        if leaves and battle.round >= objective.from_round:
            edge = objective.edge or "NEAREST"
    return Mission(destination_edge=edge, priority_targets=frozenset(targets))


def sketch(game: Fixture, watcher: int = 0, ids: Sequence[int] = ()) -> Battle:
    """A game before it is set up, in enough detail to read its objective. `ids` are the units'."""
    width, height = _SHEET_WIDTH * game.across, _SHEET_HEIGHT * len(game.sheets) // game.across
    board = Board(width, height, (Ground(),), (0,) * (width * height))
    numbers = iter(ids or count(1))
    sides = {side: Allegiance.OWN if side == watcher else Allegiance.ENEMY for side in (0, 1)}
    units = tuple(
        Unit(next(numbers), name, allegiance, NAMES[side], force, _kind_of(name))
        for side, allegiance in sides.items()
        for force, names in game.forces(side, game.lances).items()
        for name in names
    )
    players = tuple(Player(NAMES[side], of, game.edges[side]) for side, of in sides.items())
    battle = Battle(0, board, units, players)
    return replace(battle, objectives=(objective_in(game.objective, battle, game.holder, watcher),))


def recorded_score(recording: Path, game: Fixture, watcher: int) -> float | None:
    """The first side's score on the game's objective, from the recording that one side made."""
    boards, ledger = BoardCache(), Ledger()
    requests = [turn.request for turn in read_recording(recording).activations()]
    requests = [request for request in requests if request.HasField("battle")]
    battles = [decode_battle(request.battle, boards) for request in requests]
    objectives = (objective_in(game.objective, battles[0], game.holder, watcher),)
    for request, battle in zip(requests, battles, strict=True):
        moment = Moment.ROUND_END if request.phase == bot_pb2.PHASE_REVIEW else Moment.DURING
        moment = Moment.GAME_END if battle is battles[-1] else moment
        standings = judge(replace(battle, objectives=objectives), ledger, moment)
    points = score(standings)
    return points if points is None or watcher == 0 else 1 - points


def _kind_of(design: str) -> Kind:
    return _KINDS.get(shipped_corpus().units[design].facts.unit_type, Kind.MEK)
