"""Rams, pushes and hazards that both MegaMek and the model play for one round, with steady dice.

`tests/bridge/test_scenes.py` plays them in MegaMek, and keeps its answers in `ANSWERS`.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path

from sds.battle.words import Part, Trait
from tests.model.pieces import NORTH, SOUTH, Piece

ANSWERS = Path(__file__).with_name("megamek_answers.json")
SIZE = (8, 11)
DICE = [(2, 1), (3, 6), (4, 2), (5, 4), (6, 3), (7, 6), (8, 1), (9, 5), (10, 4), (11, 6)]
"""What two dice always roll, and what one die does."""
ARMOR = 99
"""Enough everywhere that no critical slot is picked, which each game does in its own way."""
PLATES = [*Part, "CTr", "RTr", "LTr"]
ICE = "water:1 ice:1"


@dataclass(frozen=True)
class Scene:
    """The first unit gives the order, once the others, its enemies, have stood still."""

    units: tuple[Piece, ...]
    terrain: dict = field(default_factory=dict)
    steps: str = ""
    jump: tuple[int, int] | None = None
    rams: bool = False
    pushes: bool = False


def _unit(design, row, facing, **state):
    return Piece(design, (4, row), facing, armor=dict.fromkeys(PLATES, ARMOR), **state)


def _pair(ours, start, theirs, row, facing=NORTH, **state):
    return _unit(ours, start, SOUTH), _unit(theirs, row, facing, **state)


def charge(terrain=None, ours="Hunchback", theirs="Griffin", row=6, hexes=3, **target):
    units = _pair(ours, row - hexes, theirs, row, **target)
    return Scene(units, terrain or {}, steps="forward " * hexes, rams=True)


def drop(terrain=None, ours="Griffin", theirs="Hunchback", row=6, **target):
    return Scene(
        _pair(ours, row - 3, theirs, row, **target), terrain or {}, jump=(4, row), rams=True
    )


def push(terrain=None, row=6, **target):
    return Scene(_pair("Hunchback", row - 1, "Griffin", row, **target), terrain or {}, pushes=True)


def cross(ground, ours="Hunchback", steps="forward forward", row=3):
    return Scene(_pair(ours, 2, "Hunchback", 10), {(4, row): ground}, steps=steps)


def land(ground, row=3):
    """A Mek that starts hot shows any heat that it gains."""
    jumper, bystander = _pair("Griffin", 2, "Hunchback", 10)
    return Scene((replace(jumper, heat=4), bystander), {(4, row): ground}, jump=(4, 3))


def _crowded(scene):
    return replace(scene, units=(*scene.units, _unit("Hunchback", 7, NORTH)))


def _warm(scene):
    return replace(scene, units=(replace(scene.units[0], heat=13), *scene.units[1:]))


_RING = dict.fromkeys([(3, 5), (5, 5), (3, 6), (5, 6), (4, 7)], "level:3")
SCENES = {
    "charge": charge(),
    "charge of seven hexes": charge(ours="Griffin", theirs="Atlas", row=8, hexes=7),
    "charge at a flank": charge(facing=2),
    "charge from behind": charge(facing=SOUTH),
    "charge at a poor pilot": charge(piloting=7),
    "charge at a quad": charge(theirs="Scorpion"),
    "charge into woods": charge({(4, 6): "woods:1 foliage_elev:2"}),
    "charge into water": charge({(4, 6): "water:1"}, hexes=1),
    "charge uphill": charge({6: "level:1", 7: "level:1"}),
    "charge downhill": charge({6: "level:-1", 7: "level:-1"}),
    "charge against a wall": charge({7: "level:3"}),
    "charge off a cliff": charge({7: "level:-2"}),
    "charge off the map": charge(row=10),
    "charge with higher ground to the left": charge({(5, 5): "level:1"}),
    "charge with higher ground to the right": charge({(3, 5): "level:1"}),
    "charge down a lane": charge({(3, 5): "level:3", (5, 5): "level:3"}),
    "charge toward another Mek": _crowded(charge()),
    "charge by a tank": charge(ours="Vedette"),
    "charge by a tank at a tank": charge(ours="Vedette", theirs="Manticore"),
    "charge by a tank at a tank before water": charge({7: "water:1"}, "Vedette", "Manticore"),
    "charge by a tank at a tank before a cliff": charge({7: "level:-2"}, "Vedette", "Manticore"),
    "death from above": drop(),
    "death from above at a flank": drop(facing=2),
    "death from above from behind": drop(facing=SOUTH),
    "death from above at a poor pilot": drop(piloting=8),
    "death from above at a Mek that is down": drop(prone=True, heat=20),  # too hot to stand
    "death from above at a tank's flank": drop(theirs="Manticore", facing=2),
    "death from above with talons": drop(ours="Eyrie"),
    "death from above into woods": drop({(4, 6): "woods:2 foliage_elev:2"}),
    "death from above into water": drop({(4, 6): "water:1"}),
    "death from above into swamp": drop({(4, 6): "swamp:1"}),
    "death from above before a wall": drop({(4, 7): "level:3"}),
    "death from above before a slope": drop({(4, 7): "level:-1"}),
    "death from above before a cliff": drop({(4, 7): "level:-2"}),
    "death from above in a pit": drop(_RING),
    "death from above at the map's edge": drop(row=10),
    "push": push(),
    "push at a flank": push(facing=2),
    "push at a poor pilot": push(piloting=7),
    "push out of woods": push({(4, 6): "woods:1 foliage_elev:2"}),
    "push up two levels": push({7: "level:2"}),
    "push against a wall": push({7: "level:3"}),
    "push down one level": push({7: "level:-1"}),
    "push off a cliff": push({7: "level:-3"}),
    "push off a cliff into water": push({7: "level:-2 water:1"}),
    "push off the map": push(row=10),
    "push into water": push({7: "water:1"}, piloting=7),
    "push into deep water": push({7: "water:2"}),
    "push into swamp": push({7: "swamp:1"}),
    "push into rubble": push({7: "rubble:1"}),
    "push onto ice": push({7: ICE}),
    "push onto magma crust": push({7: "magma:1"}),
    "push toward another Mek": _crowded(push()),
    **{
        f"{name} {verb} {ground}": cross(ground, design)
        for name, verb, design, grounds in (
            ("a Mek", "crosses", "Hunchback", ("swamp:1", "mud:1", "snow:2", "tundra:1", ICE)),
            ("a tank", "crosses", "Vedette", ("swamp:1", "mud:1", "snow:2", ICE, "magma:1")),
            ("a hovercraft", "crosses", "Pegasus", ("swamp:1", ICE, "magma:1", "fire:1")),
        )
        for ground in grounds
    },
    **{
        f"a Mek lands in {ground}": land(ground)
        for ground in ("swamp:1", "snow:2", ICE, "ice:1", "magma:1", "water:1", "rubble:1")
    },
    "a Mek crosses fire": _warm(cross("fire:1")),
    "a Mek stops in fire": _warm(cross("fire:1", steps="forward")),
    "a Mek jumps out of fire": _warm(land("fire:1", row=2)),
    "a Mek crosses magma crust": _warm(cross("magma:1")),
    "a Mek stops on magma crust": _warm(cross("magma:1", steps="forward")),
    "a Mek stands in liquid magma": _warm(cross("magma:2", steps="", row=2)),
    "a Mek turns on ice": cross("ice:1", steps="forward left forward"),
    "a Mek crosses ice over deep water": cross("water:2 ice:1"),
    "a Mek wades into deep water": cross("water:2", steps="forward"),
    "a Mek wades into rapids": cross("water:1 rapids:1", steps="forward"),
    "a tank turns on ice": cross("ice:1", "Vedette", "forward left forward"),
    "a tank crosses fire": cross("fire:1", "Vedette"),
    "a tank stops in fire": cross("fire:1", "Vedette", "forward"),
}


def outcome(units, west=0):
    """What became of a scene's units, on a board where its first column is `west`."""
    return " | ".join(_fate(unit, west) for unit in units)


def _fate(unit, west):
    if unit.removal:
        return unit.removal.cause
    at = unit.at
    words = [f"({at.hex.x - west},{at.hex.y}) facing {at.facing}"]
    counts = {"depth": -at.elevation, "wounds": unit.crew.hits}
    counts |= {"heat": unit.heat.level} if unit.heat else {"cruise": unit.mobility.walk}
    for part in unit.locations:
        counts[part.name] = ARMOR - part.armor
        counts[f"{part.name}r"] = ARMOR - part.rear_armor if part.full_rear_armor else 0
    states = {"prone": at.prone, "stuck": Trait.STUCK in unit.traits}
    words += [name for name, holds in states.items() if holds]
    return ", ".join([*words, *(f"{name} {count}" for name, count in counts.items() if count)])
