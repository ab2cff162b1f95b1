"""Reads what happened to a unit from two sightings of it: hits, falls, explosions and its end."""

from sds.battle.internals import FATAL_ENGINE_HITS
from sds.battle.words import Part
from sds.formations.wording import counted
from sds.phrases import series
from sds.report.anatomy import is_squad, locations, numbers, part_name, points, troopers
from sds.rules.pilots import FATAL_HITS
from sds.wire.v1.battle_pb2 import Unit
from sds.wire.v1.internals_pb2 import Component

EXPLOSION_WOUNDS = 2
_VITAL_PARTS = (Part.HEAD, Part.CENTER_TORSO)
_SIDE_TORSOS = (Part.LEFT_TORSO, Part.RIGHT_TORSO)
_VEHICLES = ("vehicle", "vtol")
_VEHICLE_HITS = {
    "engine_hit": "engine",
    "driver_hit": "driver",
    "commander_hit": "commander",
    "sensor_hits": "sensors",
}
_THIN = 15
"""A vital location with no more points than this can be destroyed by one or two hits."""


def damage_taken(before: Unit, after: Unit) -> str:
    """Words that follow a unit's name. A Mek's destroyed location takes with it all that it held,
    so the damage that was done is then not known."""
    damage = points(before) - points(after)
    if damage <= 0 or (before.kind == "mek" and _parts_lost(before, after)):
        return ""
    if before.kind == "infantry":
        return f"loses {counted(damage, 'trooper')}"
    return f"takes {damage} damage"


def mishaps(before: Unit, after: Unit, *, moving: bool) -> list[str]:
    """What else befell a unit that is still in play, in words that follow its name.

    `moving` says that no weapon phase lies between the two sightings.
    """
    if is_squad(before):
        fallen = troopers(before) - troopers(after)
        return [f"loses {counted(fallen, 'trooper')}"] * (fallen > 0 and before.kind != "infantry")
    told = []
    if exploded := explosion(before, after):
        told.append(f"suffers an explosion of its {exploded}")
    if lost := _parts_lost(before, after):
        told.append(f"loses its {series(part_name(before, name) for name in lost)}")
    flooded = [name for name in after.internals.breached if name not in before.internals.breached]
    if flooded:
        told.append(f"floods its {series(part_name(before, name) for name in flooded)}")
    told += _tumbles(before, after, moving)
    if before.kind in _VEHICLES:
        told += _breakdowns(before, after)
    if after.crew.unconscious and not before.crew.unconscious:
        told.append("has its pilot knocked out")
    if "shut_down" in after.traits and "shut_down" not in before.traits:
        told.append("shuts down")
    if criticals := _criticals(before, after):
        told.append(f"suffers a critical hit to its {series(criticals)}")
    return told


def hits(before: Unit, after: Unit) -> list[str]:
    """What each location has lost, such as "10 from the left arm", the most first."""
    found = []
    for old, new in zip(locations(before), locations(after), strict=False):
        if (damage := sum(numbers(old)) - sum(numbers(new))) > 0 and before.kind != "infantry":
            behind = new.structure and new.rear_armor < old.rear_armor and new.armor == old.armor
            which = "" if is_squad(before) else "the rear " if behind else "the "
            found.append((damage, which + part_name(before, new.name)))
    return [f"{damage} from {part}" for damage, part in sorted(found, key=lambda f: -f[0])]


def explosion(before: Unit, after: Unit) -> str:
    """What has exploded inside a unit, or "". An explosion always wounds a Mek's pilot twice."""
    wounded = after.crew.hits - before.crew.hits >= EXPLOSION_WOUNDS
    if not before.HasField("internals"):
        emptied = _explosive_slots(after) < _explosive_slots(before)
        return "ammunition" if wounded and emptied else ""
    for old, new in _struck(before, after):
        # A bin's last rounds may have been fired before it was hit.
        spare = 0 if wounded else _most_fired(before, old.ammunition)
        if old.explosion and old.kind == "bin" and old.amount > spare and not new.amount:
            return "ammunition"
        if old.explosion and old.kind == "weapon" and not old.hits and wounded:
            return old.name
    return ""


def fatal_wound(before: Unit, wreck: Unit) -> str:
    """What put a unit out of the game, such as "its head was destroyed", or "" if nothing shows."""
    if not wreck.locations:
        return ""
    if is_squad(before):
        return "" if troopers(wreck) else "its last troopers fell"
    lost = _parts_lost(before, wreck)
    if exploded := explosion(before, wreck):
        return f"its {exploded} exploded"
    if vital := [name for name in lost if _is_vital(before, name)]:
        return f"its {part_name(before, vital[0])} was destroyed"
    ejected = wreck.removal.cause == "ejected"  # which destroys the cockpit too
    if not ejected and any(new.kind == "cockpit" for _, new in _struck(before, wreck)):
        return "its cockpit was hit"
    if any(name in _VITAL_PARTS for name in wreck.internals.breached):
        return "it flooded"
    if _engine_hits(wreck) >= FATAL_ENGINE_HITS:
        sides = [name for name in lost if name in _SIDE_TORSOS and _holds_engine(before)]
        with_them = f" with its {series(part_name(before, n) for n in sides)}" if sides else ""
        return f"its engine was destroyed{with_them}"
    if wreck.crew.hits >= FATAL_HITS:
        return f"its {'pilot' if before.kind == 'mek' else 'crew'} was killed"
    return ""


def weak_spot(unit: Unit) -> str:
    """How near its end a unit was when last seen, for a recording that does not show its wreck."""
    if unit.engine_hits == FATAL_ENGINE_HITS - 1:
        return "Its engine had been hit twice before."
    vital = [p for p in unit.locations if _is_vital(unit, p.name) and p.armor < p.full_armor]
    thinnest = min(vital, key=lambda part: part.armor + part.structure, default=None)
    if thinnest and (left := thinnest.armor + thinnest.structure) <= _THIN:
        return f"Its {part_name(unit, thinnest.name)} had been down to {counted(left, 'point')}."
    return ""


def _is_vital(unit: Unit, name: str) -> bool:
    if unit.kind == "mek":
        return name in _VITAL_PARTS
    return name == "T" if unit.kind == "protomek" else not is_squad(unit)


def _tumbles(before: Unit, after: Unit, moving: bool) -> list[str]:
    hurt = points(after) < points(before)
    if not (after.stance.prone and before.HasField("stance")):
        return []
    if not before.stance.prone:
        return ["falls" if hurt else "goes prone"]
    tried = moving and not before.HasField("moved") and after.moved.gait not in ("", "none")
    return ["falls again"] * (tried and hurt)


def _breakdowns(before: Unit, after: Unit) -> list[str]:
    old, new, told = before.internals.vehicle, after.internals.vehicle, []
    if before.mobility.walk and not old.immobilized:
        if new.immobilized or not after.mobility.walk:
            told.append("is immobilised")
        elif new.lost_points > old.lost_points:
            told.append(f"is slowed to {counted(after.mobility.walk, 'cruising point')}")
    if new.stunned_rounds > old.stunned_rounds:
        told.append("has its crew stunned")
    stuck = new.turret_locked > old.turret_locked or new.turret_jammed > old.turret_jammed
    return told + ["has its turret stuck"] * (stuck and "turret" in before.traits)


def _parts_lost(before: Unit, after: Unit) -> list[str]:
    pairs = zip(locations(before), locations(after), strict=False)
    return [new.name for old, new in pairs if old.structure and not new.structure]


def _struck(before: Unit, after: Unit) -> list[tuple[Component, Component]]:
    if before.internals == after.internals:
        return []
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
    names = [new.name or new.kind.replace("_", " ") for new in struck]
    old, new = before.internals.vehicle, after.internals.vehicle
    names += [name for hit, name in _VEHICLE_HITS.items() if getattr(new, hit) > getattr(old, hit)]
    return list(dict.fromkeys(names))


def _most_fired(unit: Unit, munition: str) -> int:
    """The rounds that one volley can take."""
    return sum(
        max((load.rounds_fired for load in gun.loads if load.ammunition == munition), default=0)
        for gun in unit.weapons
    )


def _explosive_slots(unit: Unit) -> int:
    return sum(part.explosive_slots for part in unit.locations)


def _holds_engine(unit: Unit) -> bool:
    """Whether its engine reaches into the side torsos, as an XL engine does."""
    return any(part.engine_slots for part in unit.locations if part.name in _SIDE_TORSOS)


def _engine_hits(wreck: Unit) -> int:
    slots_hit = sum(part.hits for part in wreck.internals.components if part.kind == "engine")
    return max(wreck.engine_hits, slots_hit)
