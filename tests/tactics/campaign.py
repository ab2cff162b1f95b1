"""The force of tests/bridge/campaign-force.mul as a battle, with an ally and an enemy."""

from dataclasses import replace

from sds.battle.state import Battle, Player, Settings
from sds.battle.unit import Allegiance, Load, Mobility, Moved
from sds.battle.words import Kind, LoadTrait, Motive, Trait
from sds.planner.moving.routes import PATHFINDER
from sds.tactics.instructions import instruct
from sds.tactics.memory import Memory
from tests.planner.builders import LRM20, board, foe, mek, platoon, tank

THUMPER = Load(
    "Thumper", (17, 34, 357), (15, 15, 15), rounds=20, traits=frozenset({LoadTrait.ARTILLERY})
)
TALKING = Settings(talks=True)
_BUILDING = (11, 19)
GROUND = board(*("".join(".h"[(x, y) == _BUILDING] for x in range(16)) for y in range(34)))


def _own(unit, name, force, **changes):
    return replace(unit, name=name, force=force, owner="SDS", **changes)


def _ally(number, x, y, name):
    changes = {"allegiance": Allegiance.ALLY, "done": True, "moved": Moved()}
    return mek(number, x, y, name=name, owner="Ann", force="Command", **changes)


def _enemy(unit, name):
    changes = {"allegiance": Allegiance.ENEMY, "done": True, "moved": Moved()}
    return replace(unit, name=name, owner="Bob", force="", **changes)


UNITS = (
    _own(mek(1, 4, 8), "Hunchback HBK-4G", "Alpha"),
    _own(mek(2, 5, 8, tons=65), "Thunderbolt TDR-5S", "Alpha"),
    _own(mek(3, 6, 8, tons=35), "Panther PNT-9R", "Alpha"),
    _own(mek(4, 7, 8, tons=20, walk=8), "Locust LCT-1V", "Alpha"),
    _own(tank(5, 9, 8), "Vedette Medium Tank (Standard)", "Armor"),
    _own(tank(6, 10, 8), "Bulldog Medium Tank (Standard)", "Armor"),
    _own(
        tank(7, 11, 8, mode=Motive.HOVER, walk=8),
        "Maxim Heavy Hover Transport (Standard)",
        "Armor",
        can_load=(11, 12),
    ),
    _own(tank(8, 12, 8, guns=(LRM20,)), "LRM Carrier (Standard)", "Armor"),
    _own(
        tank(9, 2, 8, mode=Motive.VTOL, walk=8),
        "Strike Falcon Attack VTOL (Standard)",
        "Air",
        kind=Kind.VTOL,
    ),
    _own(tank(10, 0, 0), "Samurai SL-25", "Air", kind=Kind.AERO, stance=None),
    _own(
        platoon(11, 10, 6, jump=3),
        "IS Standard Battle Armor [Laser](Sqd4)",
        "Grunts",
        kind=Kind.BATTLE_ARMOR,
    ),
    _own(platoon(12, 13, 6), "Foot Platoon (Laser)", "Grunts"),
    _own(platoon(13, 0, 0), "Foot Platoon (SRM)", "Grunts", stance=None, carried_by=7),
    _own(
        tank(14, 8, 1), "Medium Laser Turret (Dual)", "Base", kind=Kind.TURRET, mobility=Mobility()
    ),
    _own(
        platoon(15, 0, 0, guns=(THUMPER,)),
        "Field Artillery (Thumper)",
        "Base",
        stance=None,
        traits=frozenset({Trait.OFF_BOARD}),
    ),
    _ally(16, 2, 14, "Marauder MAD-3R"),
    _ally(17, 3, 14, "Griffin GRF-1N"),
    _enemy(foe(21, 7, 30, tons=60), "Dragon DRG-1N"),
    _enemy(foe(22, 9, 31, tons=100), "Atlas AS7-D"),
    _enemy(tank(23, 7, 27, 0), "SRM Carrier (Standard)"),
    _enemy(foe(24, 3, 31, tons=35), "Jenner JR7-D"),
)
PLAYERS = (
    Player("Ann", Allegiance.ALLY, "N", 0),
    Player("SDS", Allegiance.OWN, "N", 1),
    Player("Bob", Allegiance.ENEMY, "S", 2),
)
CAMPAIGN = Battle(1, GROUND, UNITS, PLAYERS)


def tell(*texts, battle=CAMPAIGN, memory=None, settings=TALKING):
    """The reply to the last of some orders from Ann."""
    memory = memory or Memory()
    for text in texts:
        reply = instruct(text, battle, settings, memory, PATHFINDER, "Ann")
        memory = Memory.load(reply.memory.dump())
    return reply
