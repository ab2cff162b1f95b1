"""Damage to a Mek: armour, structure, transfer, critical hits and explosions.

They share a file because each leads to the next, and an explosion leads back to the first.
"""

from dataclasses import replace

from sds.battle.hit_tables import INWARD, TORSOS
from sds.battle.internals import Armor, Build, Device
from sds.battle.words import Part
from sds.model import pilots, vehicles, wrecking
from sds.model.combatant import Combatant, changed
from sds.model.events import Critical, Explosion, Hit, Loss, Source
from sds.model.hits import Impact, against_armor
from sds.model.state import State

_CRITICALS = {8: 1, 9: 1, 10: 2, 11: 2, 12: 3}
"""How many critical hits each roll gives. Where a torso takes three, a limb is blown off."""
_BLOWS_OFF = 3
_HARDENED_MODIFIER = -2
_EXPLOSION_WOUNDS = 2
_CASE, _CASE_II = 1, 2
_CASE_II_SAVE = 8


def hit(state: State, unit: Combatant, impact: Impact, damage: int) -> None:
    """Apply one hit to any unit."""
    if damage <= 0:
        return
    state.note(Hit(unit.id, impact.location, damage, impact.source))
    glances = _glances_off(unit, impact, damage)
    if glances:
        impact = replace(impact, piercing=False)
    if not unit.design.is_mek:
        vehicles.hit(state, unit, impact, damage)
        return
    location: Part | None = impact.location
    piercing = impact.piercing
    while location and damage:
        if unit.structure[location]:
            damage = _strike(state, unit, location, impact, damage, piercing)
            piercing = False
        location = INWARD.get(location)
    if impact.location is Part.HEAD and not glances:
        pilots.wound(state, unit)


def _glances_off(unit: Combatant, impact: Impact, damage: int) -> bool:
    """Whether special armour makes nothing of a hit, which then neither pierces nor wounds."""
    points = _plating(unit, impact.location, impact)[impact.location]
    return points > 0 and not against_armor(
        unit.design.internals.armor, impact.harm, damage, points
    )


def _plating(unit: Combatant, location: Part, impact: Impact) -> dict[Part, int]:
    return unit.rear_armor if impact.rear and location in TORSOS else unit.armor


def _strike(
    state: State, unit: Combatant, location: Part, impact: Impact, damage: int, piercing: bool
) -> int:
    """Damage one location, and return what passes inward."""
    plating, armor, dealt = _plating(unit, location, impact), unit.design.internals.armor, damage
    if plating[location]:
        damage = against_armor(armor, impact.harm, damage, plating[location])
    stopped = min(damage, plating[location])
    plating[location] -= stopped
    # A hit that is softened staggers a Mek no less for it.
    unit.battered += dealt if stopped == damage else stopped * (2 if damage < dealt else 1)
    damage -= stopped
    rolls = piercing + (damage > 0)
    modifier = _HARDENED_MODIFIER * (armor is Armor.HARDENED and not damage)
    damage = _gut(unit, location, damage)
    wrecking.check_seals(state, unit, location, struck=True)
    for _ in range(rolls):
        _roll_criticals(state, unit, location, modifier)
    if not unit.structure[location]:
        wrecking.lose_location(state, unit, location)
    return damage


def _gut(unit: Combatant, location: Part, damage: int) -> int:
    """Take damage off a location's structure, and return what is left over."""
    taken = min(damage, unit.structure[location])
    unit.structure[location] -= taken
    unit.battered += taken
    return damage - taken


def _roll_criticals(state: State, unit: Combatant, location: Part, modifier: int = 0) -> None:
    count = _CRITICALS.get(state.dice.two() + modifier, 0)
    if not count or location in unit.wear.lost:
        return
    if count == _BLOWS_OFF and location not in TORSOS:
        state.note(Critical(unit.id, location, "blown off"))
        wrecking.blow_off(state, unit, location)
        return
    # Critical hits pass inward only from a location that had nothing to hit when the phase began.
    while location in INWARD and location not in unit.opened and not _slots(unit, location):
        location = INWARD[location]
    for _ in range(count):
        if slots := _slots(unit, location):
            unit.opened |= {location}
            _hit_slot(state, unit, state.dice.pick(slots))


def _slots(unit: Combatant, location: Part) -> list[int]:
    """The index of the component in each slot that can still be hit."""
    components, hits = unit.design.components, unit.wear.hits
    indices = unit.design.within(location)
    return [index for index in indices for _ in range(components[index].slots - hits[index])]


def _hit_slot(state: State, unit: Combatant, index: int) -> None:
    component, wear = unit.design.components[index], unit.wear
    if armored := wear.armored_slots[index]:
        unit.wear_down(armored_slots=changed(wear.armored_slots, index, armored - 1))
        return
    state.note(Critical(unit.id, component.location, component.name or component.kind))
    first_hit = not any(wear.hits[piece] for piece in unit.design.whole([index]))
    wrecking.break_component(state, unit, index)
    if first_hit:
        explode(state, unit, index)


def explode(state: State, unit: Combatant, index: int) -> None:
    """Set off a Mek's bin or weapon, if there is anything in it to explode."""
    component = unit.design.components[index]
    damage = component.explosion
    if component.kind is Device.BIN:
        damage *= unit.wear.rounds[index]
        unit.wear_down(rounds=changed(unit.wear.rounds, index, 0))
    if not damage:
        return
    if caps := state.rulebook.explosion_caps:
        bare, cased = caps
        damage = min(
            damage, cased if unit.design.locations[component.location].case_level else bare
        )
    state.note(Explosion(unit.id, component.location, component.name, damage))
    pilots.wound(state, unit, _EXPLOSION_WOUNDS)
    if Build.AUTO_EJECT in unit.design.internals.traits:
        pilots.eject(state, unit, Loss.EXPLOSION)
    state.note(Hit(unit.id, component.location, damage, Source.EXPLOSION))
    _burn_through(state, unit, component.location, damage)


def _burn_through(state: State, unit: Combatant, origin: Part, damage: int) -> None:
    """An explosion passes inward through the structure, until CASE vents it."""
    location: Part | None = origin
    while location and damage:
        case = unit.design.locations[location].case_level
        saved = False
        if case == _CASE_II:
            _vent(unit, location, damage - 1)
            damage, saved = 1, state.dice.makes(_CASE_II_SAVE)
        if unit.structure[location]:
            damage = _gut(unit, location, damage)
            if not saved:
                _roll_criticals(state, unit, location)
        if not unit.structure[location]:
            wrecking.lose_location(state, unit, location, Loss.EXPLOSION)
        location = None if case >= _CASE else INWARD.get(location)


def _vent(unit: Combatant, location: Part, damage: int) -> None:
    """CASE II blows out a torso's rear armour, or up to half of a limb's."""
    if location in TORSOS:
        unit.rear_armor[location] = max(unit.rear_armor[location] - damage, 0)
    else:
        half = (unit.design.locations[location].full_armor + 1) // 2
        unit.armor[location] = max(unit.armor[location] - min(damage, half), 0)
