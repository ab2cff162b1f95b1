"""The orders that the bot weighed in a turn, with each unit that they name known by its id."""

import math
import re
from collections.abc import Iterator, Sequence

from sds.report.scene import Json
from sds.report.sides import ReportNames, hex_of, is_enemy
from sds.wire.v1 import bot_pb2

_PLACES = 4
_STANDING_STILL = re.compile(r"\bstand in (?=\d)")  # as recordings of 0.1.0 have it


def choices_in(turn: bot_pb2.Activation, names: ReportNames) -> list[Json]:
    """The chosen order, then the runners-up. `targets` has the ids that are certain."""
    shown: list[Json] = []
    for rank, choice in enumerate(turn.response.reasons.choices):
        label, targets = _label(turn, choice, rank, names)
        if any(label == earlier["summary"].partition(" (another")[0] for earlier in shown):
            label += " (another way)"
        shown.append(
            {
                "summary": label,
                "score": number(choice.score),
                "terms": [[term.name, number(term.value)] for term in choice.terms],
                "path": [[place.x, place.y] for place in choice.path],
                "facing": choice.facing % 6,
                "targets": targets,
            }
        )
    return shown


def number(value: float) -> float:
    return round(value, _PLACES) if math.isfinite(value) else 0.0


def _label(
    turn: bot_pb2.Activation, choice: bot_pb2.Choice, rank: int, names: ReportNames
) -> tuple[str, list[int]]:
    """A recording of 0.1.0 has no `targets`. The order then gives those of the chosen one, and a
    runner-up's are among the units that could be attacked."""
    known: Iterator[int] = iter(choice.targets or (() if rank else _named_by(turn.response)))
    found: list[Sequence[int]] = []

    def narrow(bearers: Sequence[int]) -> Sequence[int]:
        if (named := next(known, -1)) in bearers:
            found.append([named])
        else:
            possible = _possible(turn, rival_s_primary=rank > 0 and not found)
            found.append([unit for unit in bearers if unit in possible] or bearers)
        return found[-1]

    label = names.reworded(_STANDING_STILL.sub("stay in ", choice.summary), narrow)
    return label, [meant[0] for meant in found if len(meant) == 1]


def _named_by(order: bot_pb2.ActivateResponse) -> list[int]:
    fire, move = order.fire, order.move
    attacked = [shot.target.unit for shot in fire.shots if shot.target.HasField("unit")]
    attacked += [strike.target for strike in order.strike.strikes]
    others = [fire.spot] * fire.HasField("spot") + [move.ram] * move.HasField("ram")
    riders = [move.load] * move.HasField("load") + [move.unload] * move.HasField("unload")
    return [*dict.fromkeys(attacked), *others, *riders]


def _possible(turn: bot_pb2.Activation, rival_s_primary: bool) -> set[int]:
    request, response = turn.request, turn.response
    if response.HasField("move"):
        foes = (unit.id for unit in request.battle.units if is_enemy(unit) and hex_of(unit))
        return {*_named_by(response)} if not response.move.HasField("ram") else {*foes}
    possible = set()
    for actor in (actor for actor in request.actors if actor.unit == response.unit):
        possible |= {option.shot.target.unit for option in (*actor.shots, *actor.flipped_shots)}
        possible |= {strike.target for strike in actor.strikes}
        kind = next(unit.kind for unit in request.battle.units if unit.id == actor.unit)
        # SDS weighs one volley at each primary target, unless it has two sets of weapons.
        one_each = kind in ("mek", "vehicle", "vtol") and not actor.flipped_shots
        if rival_s_primary and one_each and response.fire.shots:
            possible.discard(response.fire.shots[0].target.unit)
    return possible
