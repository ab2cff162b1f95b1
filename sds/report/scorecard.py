"""How each objective stood as each round ended, in the judge's words."""

from contextlib import suppress
from dataclasses import dataclass, field

from sds.battle.objective import Objective
from sds.errors import SdsError
from sds.objectives import judge, wording
from sds.objectives.judge import Moment, Standing, Status
from sds.objectives.ledger import Ledger
from sds.report.sides import ReportNames, rename
from sds.tactics.memory import Memory
from sds.wire.boards import BoardCache
from sds.wire.recording import Recording
from sds.wire.requests import recorded_battle
from sds.wire.v1 import bot_pb2


@dataclass
class Scoreline:
    """One objective. `rounds` has each round in which its standing changed, with the words."""

    enemy: bool
    aim: str
    verdict: str = ""
    rounds: list[tuple[int, str]] = field(default_factory=list)
    areas: list[tuple[int, int, int]] = field(default_factory=list)
    """The middle and the radius of each place that it names."""


@dataclass
class Scorecard:
    """`score` is the judge's, for the bot's side, once a finished game has one."""

    lines: list[Scoreline] = field(default_factory=list)
    score: float | None = None


def scorecard(recording: Recording, names: ReportNames) -> Scorecard:
    lines: dict[str, Scoreline] = {}
    ledger, boards = Ledger(), BoardCache()
    standings: tuple[Standing, ...] = ()
    finished = recording.result in ("won", "lost", "drawn")
    last = max(recording.rounds(), default=0)
    for turn in recording.round_ends():
        with suppress(SdsError):  # another bot's memory
            kept = Memory.load(turn.response.memory or turn.request.memory).objectives
            ledger = ledger if kept == Ledger() else kept
        if not (turn.request.battle.round and (turn.request.battle.objectives or ledger.given)):
            continue
        rename(turn, names)
        if not (battle := recorded_battle(turn.request.battle, boards)):
            continue
        moment = Moment.ROUND_END if turn.request.phase == bot_pb2.PHASE_REVIEW else Moment.DURING
        over = finished and battle.round == last
        standings = judge.judge(battle, ledger, Moment.GAME_END if over else moment)
        for standing in (one for one in standings if not one.objective.is_round_limit):
            objective, progress = standing.objective, wording.progress(standing)
            holder = names.of_side(not objective.ours)
            line = lines.setdefault(objective.id, Scoreline(not objective.ours, ""))
            line.aim = f"{holder}: {wording.describe(objective, battle)}"
            line.verdict, line.areas = _verdict(holder, standing), _areas(objective)
            if not line.rounds or line.rounds[-1][1] != progress:
                line.rounds.append((battle.round, progress))
    return Scorecard([*lines.values()], judge.score(standings) if finished else None)


def _verdict(holder: str, standing: Standing) -> str:
    if standing.status is Status.OPEN:
        return "It was still open."
    return f"{holder} {standing.status} it in round {standing.round}."


def _areas(objective: Objective) -> list[tuple[int, int, int]]:
    areas = (area for leaf in judge.leaves(objective) for area in leaf.areas)
    return [(area.hex.x, area.hex.y, area.radius) for area in areas]
