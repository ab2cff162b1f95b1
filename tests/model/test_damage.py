"""What hits do, with the dice loaded."""

from dataclasses import replace

import pytest

from sds.battle.hexes import Hex
from sds.battle.hit_tables import Side
from sds.battle.internals import Armor, Build, Device
from sds.battle.state import Rules
from sds.battle.words import Edition, Part, Trait
from sds.model import damage, heat, ratings, rounds, wrecking
from sds.model.events import Explosion, Fall, Kill, Loss, Shutdown, Source
from sds.model.hits import Harm, Impact, roll_impact
from sds.model.view import view_of
from tests.model.builders import (
    ATLAS,
    HATCHETMAN,
    HUNCHBACK,
    PEGASUS,
    SCORPION,
    VEDETTE,
    Loaded,
    design,
    duel,
    happened,
    with_internals,
)


def target(unit, *totals, usual=7, nth=0, **position):
    game = duel(unit, **position)
    game.state.dice = Loaded(*totals, usual=usual, nth=nth)
    return game, game.state, game.state.units[1]


def strike(state, unit, location, points, **impact):
    damage.hit(state, unit, Impact(location, Source.WEAPON, **impact), points)


def break_parts(state, unit, kind, location=None, times=1):
    for _ in range(times):
        wrecking.break_component(state, unit, unit.design.find(kind, location)[0])


def test_damage_passes_through_armour_and_structure_to_the_torso():
    _, state, hunchback = target(HUNCHBACK)
    strike(state, hunchback, Part.LEFT_ARM, 16 + 8 + 5)
    assert (hunchback.structure[Part.LEFT_ARM], hunchback.armor[Part.LEFT_TORSO]) == (0, 20 - 5)
    armed = [w.location for w in view_of(state, hunchback, 0).weapons if w.loads]
    assert Part.LEFT_ARM not in armed
    assert Part.RIGHT_ARM in armed


def test_a_hit_from_behind_strikes_rear_armour():
    _, state, hunchback = target(HUNCHBACK)
    strike(state, hunchback, Part.CENTER_TORSO, 6, rear=True)
    assert hunchback.armor[Part.CENTER_TORSO] == 26
    assert (hunchback.rear_armor[Part.CENTER_TORSO], hunchback.structure[Part.CENTER_TORSO]) == (
        0,
        15,
    )


def test_a_head_hit_wounds_the_pilot_and_a_big_one_kills():
    game, state, hunchback = target(HUNCHBACK, 2)
    strike(state, hunchback, Part.HEAD, 1)
    assert (hunchback.pilot_hits, hunchback.unconscious) == (1, True)
    strike(state, hunchback, Part.HEAD, 11)
    assert happened(game, Kill) == [Kill(1, Loss.HEAD, None)]


def test_a_side_torso_takes_its_arm_and_kills_only_with_an_xl_engine():
    for name, loss in ((HUNCHBACK, None), (ATLAS, Loss.ENGINE)):
        _, state, unit = target(name)
        side = Part.RIGHT_TORSO
        strike(state, unit, side, unit.armor[side] + unit.structure[side])
        assert (unit.structure[Part.RIGHT_ARM], unit.loss) == (0, loss)


def test_a_critical_hit_on_a_bin_blows_the_mek_up():
    game, state, hunchback = target(HUNCHBACK, 8, nth=-1)
    strike(state, hunchback, Part.LEFT_TORSO, 1, piercing=True)
    assert [explosion.damage for explosion in happened(game, Explosion)] == [5 * 20]
    assert (hunchback.loss, hunchback.structure[Part.CENTER_TORSO]) == (Loss.EXPLOSION, 0)
    assert [(pilot.side, pilot.stance.hex) for pilot in state.pilots] == [(0, Hex(4, 1))]


@pytest.mark.parametrize(("case", "torso_left"), [(1, 0), (2, 11)])
def test_case_keeps_an_explosion_from_the_centre(case, torso_left):
    plain = with_internals(design(HUNCHBACK), traits=frozenset({Build.FUSION}))
    cased = replace(plain, locations=tuple(replace(at, case_level=case) for at in plain.locations))
    _, state, unit = target(cased)
    damage.explode(state, unit, unit.systems.live_bins[0])
    assert (unit.structure[Part.LEFT_TORSO], unit.structure[Part.CENTER_TORSO]) == (torso_left, 16)
    assert (unit.loss, unit.pilot_hits) == (None, 2)


def test_core_rules_cap_an_explosion():
    game, state, unit = target(HUNCHBACK, rules=Rules(edition=Edition.CORE))
    damage.explode(state, unit, unit.systems.live_bins[0])
    assert happened(game, Explosion)[0].damage == 20


@pytest.mark.parametrize(
    ("broken", "walk", "run", "piloting"),
    [([Device.FOOT], 3, 5, 6), ([Device.HIP], 2, 3, 7), ([Device.HIP, Device.FOOT], 2, 3, 7)],
)
def test_leg_actuators_cost_speed_and_balance(broken, walk, run, piloting):
    _, state, unit = target(HUNCHBACK)
    for kind in broken:
        break_parts(state, unit, kind, Part.LEFT_LEG)
    assert (ratings.walk_of(unit), ratings.run_of(unit)) == (walk, run)
    assert ratings.piloting_of(unit) == piloting


@pytest.mark.parametrize(("name", "walk"), [(HUNCHBACK, 1), (SCORPION, 5)])
def test_a_lost_leg_brings_a_mek_down(name, walk):
    game, state, unit = target(name)
    wrecking.lose_location(state, unit, Part.LEFT_LEG)
    rounds.end_phase(state)
    assert happened(game, Fall) == [Fall(1, "a lost leg")]
    assert (unit.at.prone, ratings.walk_of(unit)) == (True, walk)


@pytest.mark.parametrize(
    ("points", "roll", "falls"), [(19, 2, False), (20, 5, True), (20, 6, False)]
)
def test_twenty_points_in_a_phase_call_for_a_piloting_roll(points, roll, falls):
    _, state, unit = target(HUNCHBACK, roll)
    strike(state, unit, Part.CENTER_TORSO, points)
    rounds.end_phase(state)
    assert unit.at.prone == falls


def test_engine_hits_make_heat_and_the_third_kills():
    _, state, unit = target(HUNCHBACK)
    break_parts(state, unit, Device.ENGINE, times=2)
    assert (ratings.idle_heat_of(unit), unit.loss) == (10, None)
    break_parts(state, unit, Device.ENGINE)
    assert unit.loss is Loss.ENGINE


def test_a_hot_mek_shuts_down_falls_and_starts_again():
    game, state, unit = target(HUNCHBACK, 3)
    unit.built_heat = 13 + 14
    rounds.end_round(state)
    assert (unit.heat, happened(game, Shutdown), unit.at.prone) == (14, [Shutdown(1)], True)
    assert Trait.IMMOBILE in view_of(state, unit, 0).traits
    rounds.end_round(state)
    assert (unit.heat, unit.shut_down) == (1, False)


def test_heat_can_set_off_ammunition():
    game, state, unit = target(HUNCHBACK, 12, 3)
    unit.built_heat = 13 + 19
    heat.resolve_heat(state, unit)
    assert (len(happened(game, Explosion)), unit.loss) == (1, Loss.EXPLOSION)


def test_a_leg_without_armour_floods_in_water():
    _, state, unit = target(HATCHETMAN, ground="~")
    strike(state, unit, Part.LEFT_LEG, unit.armor[Part.LEFT_LEG])
    assert (unit.wear.flooded, ratings.walk_of(unit)) == ({Part.LEFT_LEG}, 2)


@pytest.mark.parametrize(
    ("armor", "harm", "lost"),
    [
        (Armor.HARDENED, Harm.ENERGY, 5),
        (Armor.REFLECTIVE, Harm.ENERGY, 5),
        (Armor.REFLECTIVE, Harm.BALLISTIC, 10),
        (Armor.REFLECTIVE, Harm.PHYSICAL, 20),
        (Armor.REACTIVE, Harm.MISSILE, 5),
        (Armor.FERRO_LAMELLOR, Harm.BALLISTIC, 8),
    ],
)
def test_special_armour(armor, harm, lost):
    _, state, unit = target(with_internals(design(HUNCHBACK), armor=armor))
    strike(state, unit, Part.CENTER_TORSO, 10, harm=harm)
    shown = {at.name: at.armor for at in view_of(state, unit, 0).locations}
    assert shown[Part.CENTER_TORSO] == 26 - lost


@pytest.mark.parametrize(
    ("name", "side", "walk"),
    [(VEDETTE, Side.FRONT, 5), (VEDETTE, Side.LEFT, 4), (PEGASUS, Side.LEFT, 0)],
)
def test_motive_damage_is_worse_from_the_side_and_for_a_hovercraft(name, side, walk):
    _, state, unit = target(name, 3, 7)
    damage.hit(state, unit, roll_impact(state.dice, unit, side, Source.WEAPON), 1)
    assert ratings.walk_of(unit) == walk


def test_a_vehicle_is_lost_with_any_location_or_its_fuel():
    _, state, unit = target(VEDETTE, usual=2)
    strike(state, unit, Part.REAR, unit.armor[Part.REAR] + unit.structure[Part.REAR])
    assert unit.loss is Loss.HULL
    _, state, unit = target(VEDETTE, 12)
    strike(state, unit, Part.REAR, 1, piercing=True)
    assert unit.loss is Loss.FUEL


def test_a_critical_hit_with_nothing_to_act_on_passes_to_the_next():
    _, state, unit = target(VEDETTE, 6)  # its side has neither cargo nor a weapon
    strike(state, unit, Part.LEFT_SIDE, 1, piercing=True)
    assert unit.wear.vehicle.stunned_rounds == 2
