"""Resolves a round's weapon fire. It is simultaneous: a unit that is destroyed still fires."""

from dataclasses import dataclass

from sds.battle.dice import cluster_result
from sds.battle.gunnery import (
    bracket,
    damage_on_hit,
    is_ahead,
    jam_number,
    side_facing,
    view_of,
)
from sds.battle.hexes import Hex
from sds.battle.internals import DeviceTrait
from sds.battle.orders import Shot
from sds.battle.state import Battle, Declared
from sds.battle.unit import Load, Unit, Weapon
from sds.battle.words import LoadTrait, Trait
from sds.model import damage
from sds.model.armament import traits_of
from sds.model.events import Attack, Source
from sds.model.hits import Harm, clusters, roll_impact
from sds.model.state import State

_HARMS = {
    DeviceTrait.ENERGY: Harm.ENERGY,
    DeviceTrait.BALLISTIC: Harm.BALLISTIC,
    DeviceTrait.MISSILE: Harm.MISSILE,
}
_STREAK_ROLL = 11
_ANTI_MISSILE_MODIFIER = -4
_SHOOTS_DOWN_ON = 3  # or less on one die, against a single missile
_ECM_RADIUS = 6
_HEAT_AN_INFERNO = 2
_MEAN_OF_A_DIE = 3.5


@dataclass(slots=True)
class _Firing:
    """A declared shot, between the units as they were before any damage."""

    attacker: Unit
    weapon: Weapon
    load: Load
    target: Unit
    to_hit: int
    indirect: bool
    harm: Harm
    defence: int | None = None  # the index of the anti-missile system that engages it

    @property
    def distance(self) -> int:
        return self.attacker.at.hex.distance(self.target.at.hex)

    @property
    def is_streak(self) -> bool:
        return LoadTrait.STREAK in self.load.traits


def resolve_fire(state: State, battle: Battle) -> None:
    """`battle` is either side's view of the moment after the last declaration."""
    firings = [
        _firing(state, battle, attack, attack.shot, battle.by_id[attack.target])
        for attack in state.declared
        if attack.shot and isinstance(attack.target, int)
    ]
    for unit in state.in_play():
        unit.fired_from = frozenset()
    # A Streak launcher spends nothing, and leaves its limb free to strike, unless it locks on.
    firings = [firing for firing in firings if firing.is_streak or _discharge(state, firing)]
    _assign_defences(state, firings)
    for firing in firings:
        state.attacker = firing.attacker.id
        _resolve(state, battle, firing)
    state.attacker = None


def _firing(state: State, battle: Battle, attack: Declared, shot: Shot, target: Unit) -> _Firing:
    attacker = battle.by_id[attack.attacker]
    weapon = next(weapon for weapon in attacker.weapons if weapon.id == shot.weapon)
    traits = traits_of(state.units[attacker.id].systems, weapon)
    harm = next((harm for trait, harm in _HARMS.items() if trait in traits), Harm.OTHER)
    load = weapon.loads[shot.load]
    return _Firing(attacker, weapon, load, target, attack.to_hit, shot.indirect, harm)


def _discharge(state: State, firing: _Firing) -> bool:
    """Spend a shot's ammunition and make its heat. False if other weapons have emptied the bins."""
    unit, load = state.units[firing.attacker.id], firing.load
    if load.rounds is not None:
        bins = unit.design.bins(firing.weapon.id, load.ammunition)
        if not unit.spend(bins, load.rounds_fired):
            return False
    unit.built_heat += load.heat
    unit.fired_from |= {firing.weapon.location}
    return True


def _assign_defences(state: State, firings: list[_Firing]) -> None:
    """Each anti-missile system takes on the most dangerous flight that comes from ahead."""
    for unit in state.in_play():
        for index in unit.systems.anti_missile_systems if not unit.shut_down else ():
            flights = [
                firing
                for firing in firings
                if firing.target.id == unit.id
                and firing.harm is Harm.MISSILE
                and firing.defence is None
                and is_ahead(firing.target, firing.attacker, unit.at.aim)
            ]
            if flights:
                max(flights, key=lambda f: damage_on_hit(f.load, f.distance)).defence = index


def _resolve(state: State, battle: Battle, firing: _Firing) -> None:
    attacker, target = state.units[firing.attacker.id], state.units[firing.target.id]
    roll = state.dice.two()
    state.note(Attack(attacker.id, target.id, firing.weapon.name, firing.to_hit, roll))
    if roll <= jam_number(firing.load):
        mount = attacker.design.pieces(firing.weapon.id)[0]
        attacker.wear_down(jammed=attacker.wear.jammed | {mount})
    hits = roll >= firing.to_hit
    if firing.is_streak and not (hits and _discharge(state, firing)):
        return
    defended = _defend(state, firing)
    if not hits:
        return
    struck = _projectiles(state, battle, firing, defended)
    if target.design.is_mek:
        target.outside_heat += _heat_given(state, firing.load, struck)
    covered = (
        view_of(battle, firing.attacker, firing.target).far_legs_covered and not firing.indirect
    )
    side = side_facing(firing.attacker, firing.target)
    each = round(firing.load.damage[bracket(firing.load, firing.distance) or 0])
    for cluster in clusters(each * struck, firing.load.group or each or 1):
        impact = roll_impact(state.dice, target, side, Source.WEAPON, firing.harm)
        if not (covered and impact.location in target.design.legs):
            damage.hit(state, target, impact, cluster)


def _defend(state: State, firing: _Firing) -> bool:
    """Fire the anti-missile system that a flight has drawn, if it still has rounds."""
    target = state.units[firing.target.id]
    bins = (
        None if firing.defence is None else target.systems.anti_missile_systems.get(firing.defence)
    )
    if firing.defence is None or bins is None:
        return False
    if bins:
        target.spend(bins, 1)
    target.built_heat += target.design.components[firing.defence].amount
    return True


def _projectiles(state: State, battle: Battle, firing: _Firing, defended: bool) -> int:
    """How many of a salvo that hits strike."""
    load = firing.load
    if load.projectiles == 1:
        return int(not defended or state.dice.one() > _SHOOTS_DOWN_ON)
    if firing.is_streak and not defended:
        return load.projectiles
    roll = _STREAK_ROLL if firing.is_streak else state.dice.two()
    unguided = LoadTrait.ARTEMIS in load.traits and (firing.indirect or _is_jammed(battle, firing))
    roll += 0 if unguided else load.cluster_modifier
    return round(cluster_result(load.projectiles, roll + _ANTI_MISSILE_MODIFIER * defended))


def _is_jammed(battle: Battle, firing: _Firing) -> bool:
    """Whether the shot passes within reach of an enemy's ECM, or its own stealth armour is on."""
    start, end, length = firing.attacker.at.hex, firing.target.at.hex, max(firing.distance, 1)
    line = [
        Hex(round(start.x + (end.x - start.x) * t), round(start.y + (end.y - start.y) * t))
        for t in (step / length for step in range(length + 1))
    ]
    return Trait.STEALTH in firing.attacker.traits or any(
        unit.at.hex.distance(place) <= _ECM_RADIUS
        for unit in (*battle.friends, *battle.enemies)
        if unit.allegiance is not firing.attacker.allegiance and Trait.ECM in unit.traits
        for place in line
    )


def _heat_given(state: State, load: Load, struck: int) -> int:
    """The wire gives the mean. That of a plasma weapon is of one die or two."""
    if LoadTrait.INFERNO in load.traits:
        return _HEAT_AN_INFERNO * struck
    dice, rest = divmod(load.target_heat, _MEAN_OF_A_DIE)
    return round(load.target_heat) if rest else sum(state.dice.one() for _ in range(int(dice)))
