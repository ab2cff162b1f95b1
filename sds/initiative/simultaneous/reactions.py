"""Reaction arcs, and the fire that they allow during movement."""

from sds.battle.hexes import FACING_NAMES, Hex
from sds.initiative.errors import RuleError
from sds.initiative.names import Names
from sds.initiative.simultaneous.battlefield import Battlefield, reveal
from sds.initiative.simultaneous.paths import Mode
from sds.initiative.simultaneous.plots import Mek
from sds.initiative.simultaneous.terrain import hexsides_towards
from sds.initiative.table import Question

_PHASE = "reaction fire"
_ALL, _HOLD = "all", "hold"
_MOST_TARGETS = 2


def arc_names(arc: frozenset[int]) -> list[str]:
    """An arc's hexsides, clockwise."""
    first = next((side for side in arc if (side - 1) % 6 not in arc), 0)
    return [FACING_NAMES[(first + n) % 6] for n in range(len(arc))]


def is_twisted(mek: Mek) -> bool:
    """Whether the arc reaches outside the Mek's forward three hexsides."""
    return not mek.arc <= {(mek.facing + n) % 6 for n in (-1, 0, 1)}


def widen(mek: Mek, order: str) -> None:
    """Carry out A, AL or AR."""
    if order == "A":
        mek.arc = frozenset({mek.facing})
    else:
        way = 1 if order == "AR" else -1
        mek.arc |= {(side + way) % 6 for side in mek.arc}


def carry_arcs(meks: list[Mek], held: dict[tuple[str, str], frozenset[int]] | None) -> None:
    """Start with last turn's arcs. In a game's first round, the plots are taken at their word."""
    for mek in meks:
        before = mek.arc if held is None else held.get((mek.side, mek.name), frozenset())
        if mek.arc and not before:
            raise RuleError(
                f"{mek.place}: it had no reaction arc last turn, so it has none to keep. "
                "Set one up with A."
            )
        if mek.arc - before and mek.planned_hexes:
            raise RuleError(f"{mek.place}: an arc is expanded for free only by not moving.")
        mek.arc = mek.arc or before
        moves = [move for leg in mek.legs for move in leg]
        if mek.arc and [move.order for move in moves] in (["L"], ["R"]):
            mek.legs = [[moves[0]._replace(points=())]]
        elif moves and mek.mode is Mode.STAND:
            raise RuleError(
                f"{mek.place}: a Mek that stands spends no points. Its only free move is one "
                "facing change while it holds a reaction arc. Give it a mode and its mp."
            )


def react(field: Battlefield, target: Mek, origin: Hex) -> None:
    """Offer a shot to each enemy whose arc the target has just moved or turned in."""
    for mek in field.meks:
        if not mek.arc or mek.side == target.side or target.destroyed:
            continue
        if target not in mek.targets and len(mek.targets) == _MOST_TARGETS:
            continue
        covered = [h for h in (target.hex, origin) if hexsides_towards(mek.hex, h) & mek.arc]
        if not covered or not _sees(field, mek, covered[0]):
            continue
        distance = mek.hex.distance(covered[0])
        able = [name for name, reach in mek.weapons.items() if reach >= distance]
        if able and (weapons := _choose_weapons(field, mek, target, able)):
            _fire(field, mek, target, weapons, distance)


def _sees(field: Battlefield, mek: Mek, place: Hex) -> bool:
    reach = field.table.options.sight
    near = reach is None or mek.hex.distance(place) <= reach
    return near and field.ground.in_sight(mek.hex, place)


def _choose_weapons(field: Battlefield, mek: Mek, target: Mek, able: list[str]) -> list[str]:
    """The plot's next answer, of which the last stands from then on, unless the player differs."""
    answer = mek.on_reaction.pop(0) if len(mek.on_reaction) > 1 else [*mek.on_reaction, _ALL][0]
    planned = True
    if players := field.table.players:
        prompt = (
            f"{mek.name} may fire at {target.name}: {_ALL}, {_HOLD}, or some of {' + '.join(able)}."
        )
        if given := players(Question(mek.side, prompt, default=answer, topic="weapons")):
            answer, planned = given, False
    if answer.lower() in (_ALL, _HOLD):
        return able if answer.lower() == _ALL else []
    known = mek.carried if planned else able
    names = Names("unfired weapon in range", (("", name, name) for name in known))
    chosen = {names.find(name.strip(), mek.place) for name in answer.split("+")}
    return [name for name in able if name in chosen]


def _fire(field: Battlefield, mek: Mek, target: Mek, weapons: list[str], distance: int) -> None:
    if target not in mek.targets:
        mek.targets.append(target)
    for name in weapons:
        del mek.weapons[name]
    parts = {
        "gunnery": mek.gunnery,
        mek.mode.value: mek.attacker_modifier,
        f"target's {target.planned_hexes} planned hexes": target.target_modifier,
    }
    if target is not mek.targets[0]:
        parts["secondary target"] = 1
    sums = ", ".join(f"{why} {value:+}" for why, value in parts.items())
    reveal([mek, target])
    field.tell(
        _PHASE,
        f"fires {' + '.join(weapons)} at {target.name}, range {distance}: needs "
        f"{sum(parts.values())} ({sums}) before range, terrain and heat",
        mek,
        target,
    )
    field.take_damage(target, _PHASE)


def fire_phase_limit(mek: Mek) -> str | None:
    """What reaction fire leaves a Mek for the fire phase."""
    if not mek.targets or mek.destroyed:
        return None
    held = " + ".join(mek.weapons) or "only weapons that it has not fired"
    names = " or ".join(target.name for target in mek.targets)
    if len(mek.targets) == _MOST_TARGETS:
        return f"may fire {held}, and only at {names}"
    return f"may fire {held} at {names}, or at one other as a secondary target"
