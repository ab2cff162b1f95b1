"""What a recording shows of each unit: refused moves, dropped shots, and standing idle."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.planner.moving import routes
from sds.wire import narration
from sds.wire.boards import BoardCache
from sds.wire.recording import read_recording
from sds.wire.requests import decode_battle
from sds.wire.v1 import bot_pb2

_ROUNDS_TO_SET_OFF = 3
_DETOUR = 4  # hexes within which a nearer one is looked for


class Finding(StrEnum):
    REFUSED_MOVE = "refused moves"
    DROPPED_SHOT = "dropped shots"
    NOT_DECIDED = "turns that SDS did not decide"
    STOPPED = "games that stopped"
    IDLE = "units that could have gone toward the fight, and neither moved nor attacked"
    FOUGHT_IN_PLACE = "units that fought where they stood"
    UNARMED = "units that stayed out of it, having no weapon"
    FIXED = "units that had no way to come nearer"
    LOST_EARLY = "units that were lost within three rounds, unmoved"
    NO_PLACE = "units that the board had no legal hex for"


FAULTS = (
    Finding.REFUSED_MOVE,
    Finding.DROPPED_SHOT,
    Finding.NOT_DECIDED,
    Finding.STOPPED,
    Finding.IDLE,
)


class Found(NamedTuple):
    finding: Finding
    account: str


def findings(recording: Path) -> Iterator[Found]:
    boards, attackers = BoardCache(), set()
    sightings: dict[int, list[tuple[Battle, Unit]]] = defaultdict(list)
    for turn in read_recording(recording).activations():
        request, response = turn.request, turn.response
        account = f"{recording.stem}, round {request.battle.round}: {narration.describe(turn)}"
        yield from [Found(Finding.REFUSED_MOVE, account)] * len(request.rejected)
        yield from [Found(Finding.DROPPED_SHOT, account)] * turn.dropped
        if turn.fallback:
            homeless = request.phase == bot_pb2.PHASE_DEPLOYMENT and not request.actors
            if homeless:
                left = (
                    u.name
                    for u in decode_battle(request.battle, boards).own
                    if not u.stance and u.in_play
                )
                account = f"{recording.stem}: one of {', '.join(left)}"
            yield Found(Finding.NO_PLACE if homeless else Finding.NOT_DECIDED, account)
        if response.fire.shots or response.strike.strikes:
            attackers.add(response.unit)
        if request.phase in (bot_pb2.PHASE_MOVEMENT, bot_pb2.PHASE_REVIEW):
            battle = decode_battle(request.battle, boards)
            for unit in battle.own:
                if unit.fights and (unit.on_board or unit.carried_by is not None):
                    sightings[unit.id].append((battle, unit))
    for number, seen in sightings.items():
        (_, unit), places = seen[0], {each.stance and each.at.hex for _, each in seen}
        if len(places) == 1 and unit.stance:
            finding = Finding.FOUGHT_IN_PLACE if number in attackers else _excuse(seen)
            yield Found(finding, f"{recording.stem}: {unit.name} in {unit.at.hex}")


def _excuse(seen: list[tuple[Battle, Unit]]) -> Finding:
    """Why a unit that never attacked never left its hex either."""
    (first, unit), (last, _) = seen[0], seen[-1]
    if not (unit.armed or unit.can.kicks):
        return Finding.UNARMED
    if last.round - first.round < _ROUNDS_TO_SET_OFF - 1:
        return Finding.LOST_EARLY
    able = {battle.round for battle, then in seen if _could_come_nearer(battle, then)}
    return Finding.IDLE if len(able) >= _ROUNDS_TO_SET_OFF else Finding.FIXED


def _could_come_nearer(battle: Battle, unit: Unit) -> bool:
    """Whether it can get to a hex that is nearer an enemy, or with none in sight to any hex."""
    here, foes = unit.at.hex, [enemy.at.hex for enemy in battle.combatants]
    places = map(battle.board.hex_at, range(len(battle.board.hexes)))
    nearby = (place for place in places if 0 < place.distance(here) <= _DETOUR)
    return any(
        (not foes or min(map(place.distance, foes)) < min(map(here.distance, foes)))
        and routes.can_reach(battle, unit, place)
        for place in nearby
    )
