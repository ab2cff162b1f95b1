"""Says in one line what a unit was told to do."""

from collections import Counter
from collections.abc import Mapping

from sds.battle.hexes import FACING_NAMES, Hex
from sds.battle.words import BACKWARD_STEPS, WAYS
from sds.wire.v1 import battle_pb2, bot_pb2

_FALLBACKS = {
    "deadline": "the service was too slow",
    "unavailable": "the service could not be reached",
    "illegal": "the service's answer was not legal",
    "unsupported": "SDS does not play this kind of unit",
}
_STRIKES = {
    "kick": "kicks",
    "punch": "punches",
    "club": "clubs",
    "push": "pushes",
    "brush": "brushes at",
}
_SPECIAL_STEPS = {
    "flee": "leaves the field",
    "eject": "ejects",
    "prone": "drops prone",
    "unjam": "unjams its weapons",
    "shake": "swerves to shake off troops",
}

_Units = Mapping[int, battle_pb2.Unit]


def describe(activation: bot_pb2.Activation) -> str:
    """One line, such as "Atlas AS7-D moves to 0712, facing NE". It is empty for a review.

    Names are as players wrote them, so the caller escapes the line for where it is shown.
    """
    request = activation.request
    if request.phase == bot_pb2.PHASE_REVIEW:
        return ""
    units = {unit.id: unit for unit in request.battle.units}
    actor = acting_unit(activation)
    who = "a unit" if actor is None else _unit_name(actor, units)
    refused = "; ".join(_refusal(rejection, units) for rejection in request.rejected)
    aside = f" (MegaMek refused: {refused})" if refused else ""
    if activation.fallback:
        cause = _FALLBACKS.get(activation.fallback, activation.fallback)
        return f"Princess plays {who}: {cause}{aside}"
    return f"{who} {describe_order(request, activation.response)}{aside}"


def _refusal(rejection: bot_pb2.Rejection, units: _Units) -> str:
    """Such as "moves to 0712, facing NE, at step 3, forward"."""
    move, legal = rejection.move, rejection.legal_steps
    words = _move(units.get(rejection.unit, battle_pb2.Unit()), move)
    words += _errand(move, units)
    return (
        f"{words}, at step {legal + 1}, {move.steps[legal]}" if legal < len(move.steps) else words
    )


def _errand(move: bot_pb2.MoveOrder, units: _Units) -> str:
    """What a move ends with, such as ", to ram Atlas AS7-D"."""
    verbs = {"ram": "ram", "load": "take on", "unload": "put down"}
    given = ((verbs[field.name], unit) for field, unit in move.ListFields() if field.name in verbs)
    return "".join(f", to {verb} {_unit_name(unit, units)}" for verb, unit in given)


def acting_unit(activation: bot_pb2.Activation) -> int | None:
    """The unit whose turn it was, where the recording tells."""
    if activation.response.WhichOneof("order") and not activation.fallback:
        return activation.response.unit
    actors = activation.request.actors
    return actors[0].unit if len(actors) == 1 else None


def describe_order(request: bot_pb2.ActivateRequest, response: bot_pb2.ActivateResponse) -> str:
    """The order alone, such as "moves to 0712, facing NE"."""
    units = {unit.id: unit for unit in request.battle.units}
    unit = units.get(response.unit, battle_pb2.Unit())
    match response.WhichOneof("order"):
        case "deploy":
            return f"deploys in {where(response.deploy.hex, response.deploy.facing)}"
        case "move":
            return _move(unit, response.move) + _errand(response.move, units)
        case "fire":
            return _fire(unit, response.fire, units)
        case "strike":
            return _strike(response.strike, units)
    return "does nothing"


def trace(stance: battle_pb2.Stance, move: bot_pb2.MoveOrder) -> tuple[list[Hex], int]:
    """The hexes of a move from its start to its end, and the facing it ends with."""
    path, facing = [Hex(stance.hex.x, stance.hex.y)], stance.facing % 6
    if not move.steps and move.HasField("destination"):
        end = Hex(move.destination.x, move.destination.y)
        return path if end == path[0] else [*path, end], move.facing % 6
    for step in move.steps:
        if step in ("left", "right"):
            facing = (facing + (1 if step == "right" else -1)) % 6
        elif step in WAYS:
            path.append(path[-1].step((facing + WAYS.index(step)) % 6))
    return path, facing


def target_name(target: bot_pb2.Target, units: _Units) -> str:
    """A unit's name, or words for a hex or a building."""
    if target.HasField("hex"):
        return f"hex {Hex(target.hex.x, target.hex.y)}"
    if target.HasField("building"):
        return f"the building in {Hex(target.building.x, target.building.y)}"
    return _unit_name(target.unit, units)


def _unit_name(unit: int, units: _Units) -> str:
    return units[unit].name if unit in units else f"unit {unit}"


def where(place: battle_pb2.Hex | Hex, facing: int) -> str:
    """A hex and a facing, such as "0712, facing NE"."""
    return f"{Hex(place.x, place.y)}, facing {FACING_NAMES[facing % 6]}"


def _move(unit: battle_pb2.Unit, move: bot_pb2.MoveOrder) -> str:
    path, facing = trace(unit.stance, move)
    deeds = ["stands up"] if "stand" in move.steps else []
    if len(path) > 1:
        backs = bool(move.steps) and set(move.steps) & set(WAYS) <= BACKWARD_STEPS
        verb = "jumps" if move.jump else "backs" if backs else "moves"
        deeds.append(f"{verb} to {where(path[-1], facing)}")
    elif facing != unit.stance.facing:
        deeds.append(f"turns to face {FACING_NAMES[facing]}")
    deeds += [words for step, words in _SPECIAL_STEPS.items() if step in move.steps]
    return " and ".join(deeds) or f"stays in {path[0]}"


def _fire(unit: battle_pb2.Unit, fire: bot_pb2.FireOrder, units: _Units) -> str:
    names = {weapon.id: weapon.name for weapon in unit.weapons}
    volleys: dict[str, Counter[str]] = {}
    for shot in fire.shots:
        at = f"{'indirectly ' if shot.indirect else ''}at {target_name(shot.target, units)}"
        volleys.setdefault(at, Counter())[names.get(shot.weapon, f"weapon {shot.weapon}")] += 1
    deeds = [
        f"fires {', '.join(name if n == 1 else f'{n} x {name}' for name, n in fired.items())} {at}"
        for at, fired in volleys.items()
    ]
    if fire.HasField("spot"):
        deeds.append(f"spots {_unit_name(fire.spot, units)}")
    return " and ".join(deeds) or "holds its fire"


def _strike(order: bot_pb2.StrikeOrder, units: _Units) -> str:
    blows = Counter(
        f"{_STRIKES.get(strike.kind.partition('_')[0], 'strikes')} "
        f"{_unit_name(strike.target, units)}"
        for strike in order.strikes
    )
    said = (blow if count == 1 else f"{blow} twice" for blow, count in blows.items())
    return " and ".join(said) or "makes no physical attack"
