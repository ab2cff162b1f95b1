"""Reads what happened to a unit from two sightings of it: hits, falls, explosions and its end."""

from sds.battle.internals import FATAL_ENGINE_HITS
from sds.phrases import series
from sds.wire.v1.battle_pb2 import Location, Unit
from sds.wire.v1.internals_pb2 import Component

_PARTS = {
    "HD": "head",
    "CT": "centre torso",
    "RT": "right torso",
    "LT": "left torso",
    "RA": "right arm",
    "LA": "left arm",
    "RL": "right leg",
    "LL": "left leg",
    "FR": "front",
    "RS": "right side",
    "LS": "left side",
    "RR": "rear",
    "TU": "turret",
    "RO": "rotor",
}
_VITAL_PARTS = ("HD", "CT")
_SIDE_TORSOS = ("LT", "RT")
_EXPLOSION_WOUNDS = 2
_FATAL_WOUNDS = 6
_THIN = 15
"""A vital location with no more points than this can be destroyed by one or two hits."""


def part_name(name: str) -> str:
    return _PARTS.get(name, name)


def points(unit: Unit) -> int:
    """All the armour and structure that a unit has."""
    return sum(map(_points, unit.locations))


def mishaps(before: Unit, after: Unit, *, moving: bool) -> list[str]:
    """What befell a unit that is still in play, in words that follow its name, the worst first."""
    lost = [part_name(name) for name in _parts_lost(before, after)]
    told = []
    if exploded := explosion(before, after):
        told.append(f"suffers an explosion of its {exploded}")
    if lost:
        told.append(f"loses its {series(lost)}")
    if after.stance.prone and before.HasField("stance") and not before.stance.prone:
        told.append("falls" if points(after) < points(before) else "goes prone")
    elif before.stance.prone and moving and points(after) < points(before):
        told.append("falls as it tries to stand")
    if after.crew.unconscious and not before.crew.unconscious:
        told.append("has its pilot knocked out")
    if "shut_down" in after.traits and "shut_down" not in before.traits:
        told.append("shuts down")
    if criticals := _criticals(before, after):
        told.append(f"takes a critical hit to its {series(criticals)}")
    return told


def hits(before: Unit, after: Unit) -> list[str]:
    """The damage to each location, such as "10 to the left arm", the heaviest first."""
    found = []
    for old, new in zip(before.locations, after.locations, strict=False):
        if (damage := _points(old) - _points(new)) > 0:
            behind = new.structure and new.rear_armor < old.rear_armor and new.armor == old.armor
            found.append((damage, f"{'rear ' if behind else ''}{part_name(new.name)}"))
    return [f"{damage} to the {part}" for damage, part in sorted(found, key=lambda f: -f[0])]


def explosion(before: Unit, after: Unit) -> str:
    """What has exploded inside a unit, or "". An explosion always wounds a Mek's pilot twice."""
    wounded = after.crew.hits - before.crew.hits >= _EXPLOSION_WOUNDS
    if not before.HasField("internals"):
        emptied = _explosive_slots(after) < _explosive_slots(before)
        return "ammunition" if wounded and emptied else ""
    spare = 0 if wounded else 1  # a bin's last round may have been fired before it was hit
    for old, new in _struck(before, after):
        if old.explosion and old.kind == "bin" and old.amount > spare and not new.amount:
            return "ammunition"
        if old.explosion and old.kind == "weapon" and not old.hits and wounded:
            return old.name
    return ""


def fatal_wound(before: Unit, wreck: Unit) -> str:
    """What put a unit out of the game, such as "its head was destroyed", or "" if nothing shows."""
    if not wreck.locations:
        return ""
    lost = _parts_lost(before, wreck)
    if exploded := explosion(before, wreck):
        return f"its {exploded} exploded"
    if vital := [name for name in lost if wreck.kind != "mek" or name in _VITAL_PARTS]:
        troops = wreck.kind in ("infantry", "battle_armor")
        return "its last troopers fell" if troops else f"its {part_name(vital[0])} was destroyed"
    ejected = wreck.removal.cause == "ejected"  # which destroys the cockpit too
    if not ejected and any(new.kind == "cockpit" for _, new in _struck(before, wreck)):
        return "its cockpit was hit"
    if any(name in _VITAL_PARTS for name in wreck.internals.breached):
        return "it flooded"
    if _engine_hits(wreck) >= FATAL_ENGINE_HITS:
        sides = [part_name(name) for name in lost if name in _SIDE_TORSOS and _holds_engine(before)]
        return "its engine was destroyed" + (f" with its {series(sides)}" if sides else "")
    if wreck.crew.hits >= _FATAL_WOUNDS:
        return "its crew was killed"
    return ""


def weak_spot(unit: Unit) -> str:
    """How near its end a unit was when last seen, for a recording that does not show its wreck."""
    if unit.engine_hits == FATAL_ENGINE_HITS - 1:
        return "Its engine had been hit twice before."
    vital = [
        part
        for part in unit.locations
        if (unit.kind == "vehicle" or part.name in _VITAL_PARTS) and part.armor < part.full_armor
    ]
    thinnest = min(vital, key=lambda part: part.armor + part.structure, default=None)
    if thinnest and (left := thinnest.armor + thinnest.structure) <= _THIN:
        return f"Its {part_name(thinnest.name)} had been down to {left} point{'s' * (left != 1)}."
    return ""


def _points(part: Location) -> int:
    return part.armor + part.rear_armor + part.structure


def _parts_lost(before: Unit, after: Unit) -> list[str]:
    pairs = zip(before.locations, after.locations, strict=False)
    return [new.name for old, new in pairs if old.structure and not new.structure]


def _struck(before: Unit, after: Unit) -> list[tuple[Component, Component]]:
    pairs = zip(before.internals.components, after.internals.components, strict=False)
    return [(old, new) for old, new in pairs if new.hits > old.hits]


def _criticals(before: Unit, after: Unit) -> list[str]:
    """What has been hit inside the locations that remain."""
    if not before.HasField("internals"):
        counts = {
            "engine": after.engine_hits - before.engine_hits,
            "gyro": after.gyro_hits - before.gyro_hits,
        }
        return [name for name, more in counts.items() if more > 0]
    standing = {part.name for part in after.locations if part.structure}
    struck = (new for _, new in _struck(before, after) if new.location in standing)
    return list(dict.fromkeys(new.name or new.kind.replace("_", " ") for new in struck))


def _explosive_slots(unit: Unit) -> int:
    return sum(part.explosive_slots for part in unit.locations)


def _holds_engine(unit: Unit) -> bool:
    """Whether its engine reaches into the side torsos, as an XL engine does."""
    return any(part.engine_slots for part in unit.locations if part.name in _SIDE_TORSOS)


def _engine_hits(wreck: Unit) -> int:
    slots_hit = sum(part.hits for part in wreck.internals.components if part.kind == "engine")
    return max(wreck.engine_hits, slots_hit)
