"""What the model makes of equipment that the wire gives only by name, or does not list at all."""

import math
import re
from collections.abc import Iterator

from sds.battle.gunnery import is_missile
from sds.battle.internals import Component, Device, DeviceTrait, Internals
from sds.battle.unit import Load, Unit, Weapon
from sds.battle.words import Kind, LoadTrait, Motive, Part
from sds.rules.words import Gadget, Use

_GADGETS = {
    "MASC": Gadget.MASC,
    "Supercharger": Gadget.SUPERCHARGER,
    r"C3.*\(Slave\)": Gadget.C3_SLAVE,
    r"C3.*\(Master\)": Gadget.C3_MASTER,
    r".*\(C3I\)": Gadget.C3_PEER,
}
_USES = {
    LoadTrait.NARC: Use.NARC,
    LoadTrait.TAG: Use.TAG,
    LoadTrait.ARTILLERY: Use.ARTILLERY,
    LoadTrait.LEG_ATTACK: Use.LEG_ATTACK,
    LoadTrait.SWARM: Use.SWARM,
}
_TEARING = "Attack Swarmed Mek"
MECHANIZED = (Motive.TRACKED, Motive.WHEELED, Motive.HOVER)
_TONS_A_MECHANIZED_TROOPER, _TONS_ANOTHER_TROOPER = 1.0, 0.2
_UNLISTED = (Kind.INFANTRY, Kind.BATTLE_ARMOR, Kind.PROTOMEK, Kind.TURRET)
_POINTS_A_TROOPER, _MISSILE_POINTS_A_TROOPER = 10, 5
_PULSE_BONUS, _CLUSTER_BONUS = 2, 1
_BURSTS = (
    ("Heavy Flamer", 6, 6),
    ("ER Flamer", 2, 2),
    ("Flamer", 4, 3),
    ("Heavy Machine Gun|Machine Gun .Heavy", 3, 2),
    ("Light Machine Gun|Machine Gun .Light|ER Small Pulse", 1, 1),
    ("Machine Gun", 2, 1),
    ("Small X?-?Pulse|Micro Pulse|AP Gauss|Recoilless", 2, 2),
    ("Bearhunter|Firedrake", 3, 3),
    ("Grenade Launcher|Mortar", 0, 1),
)
"""By the first pattern that is in its name, the dice of a weapon that fires bursts at a platoon,
and those of battle armour's version."""


def gadget_of(component: Component) -> Gadget | None:
    return next((g for name, g in _GADGETS.items() if re.fullmatch(name, component.name)), None)


def use_of(weapon: Weapon, load: Load) -> Use:
    if weapon.name == _TEARING:
        return Use.TEARING
    return next((use for trait, use in _USES.items() if trait in load.traits), Use.FIRE)


def internals_of(unit: Unit, first_seen: Unit | None = None) -> Internals | None:
    """Those on the wire. Troops, ProtoMeks and turrets have none there, and are given their
    weapons and a bin for each munition."""
    if unit.kind not in _UNLISTED:
        return unit.internals
    seen = first_seen or unit
    components = (*_weapons(unit, seen), *_bins(unit, seen))
    return Internals(seen.mobility.walk, seen.crew.piloting, components)


def _weapons(unit: Unit, seen: Unit) -> Iterator[Component]:
    """A field gun needs a trooper for each ton. The guns weigh what the platoon does not."""
    working = {weapon.id for weapon in unit.weapons if weapon.loads}
    guns = [weapon for weapon in seen.weapons if weapon.location is Part.FIELD_GUNS]
    each = _TONS_A_MECHANIZED_TROOPER if seen.mobility.mode in MECHANIZED else _TONS_ANOTHER_TROOPER
    troopers = sum(at.full_structure for at in seen.locations if at.name is Part.TROOPERS)
    crew = max(seen.tons - each * troopers, 0) // max(len(guns), 1)
    for weapon in seen.weapons:
        yield Component(
            Device.WEAPON,
            weapon.location,
            weapon.id,
            weapon.name,
            disabled=weapon.id not in working,
            amount=int(min(crew * (guns.index(weapon) + 1), troopers)) if weapon in guns else 0,
            traits=frozenset(map(_family, weapon.loads[:1])),
        )


def _family(load: Load) -> DeviceTrait:
    if load.rounds is None:
        return DeviceTrait.ENERGY
    return DeviceTrait.MISSILE if is_missile(load) else DeviceTrait.BALLISTIC


def _bins(unit: Unit, seen: Unit) -> Iterator[Component]:
    left = {load.ammunition: load.rounds for weapon in unit.weapons for load in weapon.loads}
    fed = (load for weapon in seen.weapons for load in weapon.loads if load.rounds is not None)
    for name, load in {load.ammunition: load for load in fed}.items():
        a_round = round(max(load.damage) * load.projectiles / max(load.rounds_fired, 1))
        explosion = a_round * (unit.kind is Kind.TURRET and "Gauss" not in name)
        rounds = left.get(name) or 0
        yield Component(Device.BIN, Part.BODY, explosion=explosion, amount=rounds, ammunition=name)


def troopers_in(unit: Unit) -> int:
    return sum(at.structure for at in unit.locations if at.name is not Part.FIELD_GUNS)


def is_small_arm(unit: Unit, weapon: Weapon, load: Load) -> bool:
    """A platoon's rifles, or those that battle armour carries, do a part of a point each."""
    if weapon.location is Part.FIELD_GUNS or use_of(weapon, load) is not Use.FIRE:
        return False
    return unit.can.troops or (unit.can.squad and any(each % 1 for each in load.damage))


def against_platoon(unit: Unit, weapon: Weapon, load: Load, projectiles: int) -> tuple[int, int]:
    """The points and the dice that one weapon with so many projectiles does to a platoon."""
    suits = unit.kind is Kind.BATTLE_ARMOR
    for pattern, *dice in () if is_small_arm(unit, weapon, load) else _BURSTS:
        if dice[suits] and re.search(pattern, weapon.name):
            return 0, dice[suits]
    damage = max(load.damage) * projectiles
    if load.group > 1 and LoadTrait.JAMS not in load.traits:
        return math.ceil(damage / _MISSILE_POINTS_A_TROOPER), 0
    bonus = _PULSE_BONUS if "Pulse" in weapon.name else _CLUSTER_BONUS * (projectiles > 1)
    return math.ceil(damage / _POINTS_A_TROOPER) + bonus, 0
