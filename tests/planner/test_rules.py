"""The planner's tables follow the same rules that the audit checks against MegaMek."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sds.battle.dice import odds
from sds.battle.gunnery import (
    PAST_COVER,
    aims_of,
    bears,
    damage_on_hit,
    line_of_fire,
    side_facing,
)
from sds.battle.hexes import Hex
from sds.battle.state import Phase, Rules, Settings, Turn
from sds.battle.unit import Moved
from sds.battle.words import Gait, Kind, LoadTrait, Motive, Part, Trait
from sds.planner.briefing import Briefing
from sds.planner.foreseeing.scene import Scene
from sds.planner.moving import routes
from sds.planner.valuing.appraisal import appraise
from sds.planner.valuing.survival import AttackKind, HitSize
from sds.planner.weights import Weights
from sds.tactics.command import Command
from sds.tactics.memory import Memory
from tests.planner.builders import AC5, LRM20, MEDIUM_LASER, PPC, battle, board, foe, mek

GROUND = board(*["..w....-..W.", "....-...w...", ".w......~..."] * 6)
PLACES = st.tuples(st.integers(0, GROUND.width - 1), st.integers(0, GROUND.height - 1))
STATES = st.frozensets(st.sampled_from([Trait.STEALTH, Trait.STUCK]))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    places=st.lists(PLACES, min_size=2, max_size=2, unique=True),
    gun=st.sampled_from([MEDIUM_LASER, PPC, AC5, LRM20]),
    kind=st.sampled_from([Kind.MEK, Kind.VEHICLE, Kind.BATTLE_ARMOR]),
    traits=STATES,
    facing=st.integers(0, 5),
    modifiers=st.tuples(st.integers(0, 2), st.integers(0, 2)),
    prone=st.booleans(),
)
def test_a_planned_shot_needs_what_the_audited_rule_says(
    places, gun, kind, traits, facing, modifiers, prone
):
    attack, defence = modifiers
    moved, no_kicks = Moved(Gait.WALK, 1, attack, defence), frozenset({Trait.CANNOT_KICK})
    ours = mek(1, *places[0], facing, (gun,), heat=None, done=True, moved=moved, traits=no_kicks)
    theirs = foe(2, *places[1], kind=kind, traits=traits, moved=moved)
    theirs = replace(theirs, stance=replace(theirs.at, prone=prone))
    state = battle(GROUND, ours, theirs)
    command = Command(state, Settings(), Memory())
    briefing = Briefing(Turn(Phase.MOVEMENT, state), command, Weights.load())

    planned = Scene(briefing, [ours], {}, [theirs], 0.1).fire["dealt"].item()

    line = line_of_fire(state, ours, theirs)
    size = briefing.appraise(ours).fighter["hit_size"].item()
    rate = briefing.appraise(theirs).fighter["rate"][0, side_facing(ours, theirs), size]
    expected = odds(line.to_hit(gun)) * damage_on_hit(gun, line.distance) * rate
    expected *= PAST_COVER if line.legs_covered else 1
    expected *= any(bears(ours, ours.weapons[0], theirs, aim) for aim in aims_of(ours))
    assert planned == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("distance", "changes", "needs"),
    [
        (3, {}, 4),
        (3, {"kind": Kind.BATTLE_ARMOR}, 5),
        (3, {"traits": frozenset({Trait.STUCK})}, 2),
        (4, {"traits": frozenset({Trait.STEALTH})}, 7),
        (7, {"traits": frozenset({Trait.STEALTH})}, 10),
    ],
)
def test_a_medium_laser_s_number_counts_size_mud_and_stealth(distance, changes, needs):
    ours, theirs = mek(1, 0, 0), foe(2, 0, distance, **changes)
    line = line_of_fire(battle(board(*["."] * 9), ours, theirs), ours, theirs)
    assert line.to_hit(MEDIUM_LASER) == needs


def test_a_quad_s_front_legs_are_valued_as_legs():
    def rates(mode, stripped):
        unit = mek(1, 0, 0)
        parts = (replace(p, armor=0) if p.name is stripped else p for p in unit.locations)
        unit = replace(unit, locations=tuple(parts), mobility=replace(unit.mobility, mode=mode))
        return appraise(unit, Weights.load(), Rules()).worth.rates[:, HitSize.LARGE]

    quad, biped = (rates(mode, Part.LEFT_ARM) for mode in (Motive.QUAD, Motive.BIPED))
    assert quad[AttackKind.FRONT] > 1.05 * biped[AttackKind.FRONT]
    assert quad[AttackKind.KICK] > 1.2 * rates(Motive.QUAD, Part.LEFT_LEG)[AttackKind.KICK]


def test_the_edge_of_the_board_is_not_taken_for_a_rise():
    ground = board(*["......"] * 11, ".....-")
    field = routes.toward_cover(ground, mek(1, 0, 0))
    assert field[ground.index(Hex(0, 0))] == np.median(field) > field[ground.index(Hex(5, 10))]


@pytest.mark.parametrize(("defence", "hits"), [(None, 15.4), (Trait.ECM, 12.7), (Trait.AMS, 10.25)])
def test_ecm_and_anti_missile_systems_count_when_moving(defence, hits):
    artemis = replace(LRM20, cluster_modifier=2, traits=frozenset({LoadTrait.ARTEMIS}))
    ours = mek(1, 0, 0, guns=(artemis,), heat=None, done=True, moved=Moved())
    theirs = foe(2, 0, 7, traits=frozenset({defence} - {None}))
    state = battle(board(*["."] * 9), ours, theirs)
    command = Command(state, Settings(), Memory())
    briefing = Briefing(Turn(Phase.MOVEMENT, state), command, Weights.load())
    dealt = Scene(briefing, [ours], {}, [theirs], 0.1).fire["dealt"].item()
    assert dealt / briefing.appraise(theirs).rate / odds(4) == pytest.approx(hits, abs=0.1)
