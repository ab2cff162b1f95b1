"""Moves, fire and physical attacks, given as orders."""

import pytest

from sds.battle.hexes import Hex
from sds.battle.moves import occupancy, reach
from sds.battle.orders import DeployOrder, FireOrder, MoveOrder, Shot, StrikeOrder
from sds.battle.state import Phase, Rules
from sds.battle.words import Blow, Edition, Gait, Kind, Part, Step
from sds.model.events import Fall, Hit, Kill, Loss, Source
from sds.model.game import Game
from sds.model.initiative import alternate
from sds.model.state import IllegalOrderError
from tests.model.builders import (
    ATLAS,
    FORCE,
    HATCHETMAN,
    HUNCHBACK,
    PEGASUS,
    SCORPION,
    VEDETTE,
    Loaded,
    armies,
    duel,
    happened,
    opening,
)

AHEAD, LEFT = Step.FORWARD, Step.LEFT


def shot_with(game, name):
    """The first shot on offer with a weapon of this name."""
    turn = game.turn()
    (actor,) = turn.actors
    weapons = {weapon.id: weapon.name for weapon in turn.battle.by_id[actor.unit].weapons}
    return next(option for option in actor.shots if weapons[option.shot.weapon] == name)


@pytest.mark.parametrize(
    ("counts", "first", "front_loaded", "order"),
    [
        ((2, 2), 1, False, "1010"),
        ((4, 3), 0, False, "0101001"),
        ((4, 3), 0, True, "0010101"),
        ((1, 3), 1, False, "1110"),
        ((0, 2), 0, False, "11"),
    ],
)
def test_the_loser_of_initiative_goes_first_and_spare_turns_are_spread(
    counts, first, front_loaded, order
):
    assert "".join(str(go.side) for go in alternate(counts, first, front_loaded)) == order


@pytest.mark.parametrize("name", FORCE)
def test_a_move_that_the_planner_can_find_is_legal_and_has_the_modifiers_it_expects(name):
    game = Game.start(opening().board, armies([name], [name]), seed=1)
    while game.state.phase is Phase.DEPLOYMENT:
        (actor,) = game.turn().actors
        game.play(actor.unit, DeployOrder(actor.deployable[len(actor.deployable) // 2], 3))
    while game.side != 0:
        game.pass_turn()
    battle = game.battle(0)
    (unit,) = battle.friends
    moves = reach(battle.board, unit, occupancy(battle.board, unit, battle.enemies))
    assert len(moves.poses) > 20
    for index in range(0, len(moves.poses), 3):
        trial, pose = game.copy(), moves.poses[index]
        trial.state.dice = Loaded(usual=12)
        trial.play(unit.id, moves.order(index))
        moved = trial.state.units[unit.id]
        assert (moved.at.hex, moved.at.facing) == (battle.board.hex_at(pose["hex"]), pose["facing"])
        modifiers = moved.moved.attacker_modifier, moved.moved.target_modifier
        assert modifiers == (pose["attack"], pose["defence"])


@pytest.mark.parametrize(
    ("order", "words", "legal_steps"),
    [
        (MoveOrder((AHEAD,) * 4), "an enemy holds", 3),
        (MoveOrder((LEFT,) * 7), "too few movement points", 6),
        (MoveOrder((Step.BACKWARD,) * 3), "off the board", 2),
        (MoveOrder((Step.STAND,)), "cannot stand", 0),
        (MoveOrder((Step.UNJAM,)), "no step 'unjam'", 0),
        (MoveOrder((Step.FLEE,)), "cannot flee", 0),
        (MoveOrder((AHEAD,), Hex(0, 0)), "steps end in", 1),
        (MoveOrder(destination=Hex(4, 4), jump=True), "cannot jump", 0),
        (MoveOrder(destination=Hex(0, 13)), "cannot reach", 0),
        (MoveOrder((AHEAD,), unload=2), "no order with unload", 0),
        (MoveOrder((AHEAD,) * 4, ram=2), "not an enemy that has moved", 0),
        (FireOrder(), "not an order for the movement phase", 0),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(order, words, legal_steps):
    game = duel(HUNCHBACK)
    before = game.state.units[1].at
    with pytest.raises(IllegalOrderError, match=words) as refusal:
        game.play(1, order)
    assert refusal.value.legal_steps == legal_steps
    assert (game.state.units[1].at, game.side, game.events) == (before, 0, [])


def test_a_stunned_crew_drives_no_faster_than_a_cruise():
    game = duel(VEDETTE, gap=10)
    game.state.units[1].disable(stunned_rounds=1)
    with pytest.raises(IllegalOrderError, match="step 6: it has too few"):
        game.play(1, MoveOrder((AHEAD,) * 6))


def test_a_move_may_name_only_its_destination():
    game = duel(HUNCHBACK)
    game.play(1, MoveOrder(destination=Hex(4, 4), facing=2))
    unit = game.state.units[1]
    assert (unit.at.hex, unit.at.facing, unit.moved.gait) == (Hex(4, 4), 2, Gait.WALK)


def test_a_mek_that_falls_entering_water_may_stand_in_the_same_turn():
    game = duel(HUNCHBACK, ground=["." * 9] * 3 + ["~" * 9] + ["." * 9] * 9)
    game.state.dice = Loaded(3)
    game.play(1, MoveOrder((AHEAD, LEFT)))
    (unit,) = game.turn().battle.friends
    assert (unit.at.prone, unit.at.hex, unit.mobility.spent) == (True, Hex(4, 3), 3)
    game.play(1, MoveOrder((Step.STAND,)))
    assert (game.side, game.state.units[1].at.prone) == (1, False)
    assert game.state.units[1].moved.gait is Gait.RUN


def test_a_mek_that_turns_at_a_run_on_pavement_can_skid():
    game = duel(HUNCHBACK, gap=10, ground="p")
    game.state.dice = Loaded(2)
    game.play(1, MoveOrder((AHEAD,) * 4 + (LEFT, AHEAD)))
    unit = game.state.units[1]
    assert (happened(game, Fall), unit.at.hex) == ([Fall(1, "a skid")], Hex(4, 8))
    assert sum(hit.damage for hit in happened(game, Hit) if hit.source is Source.SKID) == 6
    assert (unit.moved.attacker_modifier, unit.moved.target_modifier, game.side) == (3, 3, 1)


def test_a_hovercraft_can_slip_off_the_board():
    game = duel(PEGASUS)
    game.state.dice = Loaded(2)
    game.play(1, MoveOrder((LEFT,) * 3 + (AHEAD,) * 2 + (LEFT,) * 2 + (AHEAD, LEFT)))
    assert happened(game, Kill) == [Kill(1, Loss.SKIDDED_OFF, None)]


def test_a_side_chooses_when_its_ejected_pilot_takes_a_turn():
    game = Game.start(duel(ATLAS).state.board, armies([HUNCHBACK, ATLAS], [HUNCHBACK]), 1)
    while game.state.phase is Phase.DEPLOYMENT:
        (actor, *_) = game.turn().actors
        game.play(actor.unit, DeployOrder(actor.deployable[len(actor.deployable) // 2], 3))
    while game.side != 0:
        game.pass_turn()
    game.play(1, MoveOrder((Step.EJECT,)))
    while game.state.round == 1 or game.side != 0:
        game.pass_turn()
    turn = game.turn()
    assert [turn.battle.by_id[actor.unit].kind for actor in turn.actors] == [Kind.MEK, Kind.PILOT]
    assert turn.battle.turn_queue.count("Blue") == 2
    game.play(2, MoveOrder())
    while game.side != 0:
        game.pass_turn()
    assert [actor.unit for actor in game.turn().actors] == [4]


def test_fire_is_simultaneous_and_spends_ammunition_and_makes_heat():
    game = duel(HUNCHBACK, gap=3, phase=Phase.FIRING)
    game.state.dice = Loaded(usual=12)
    for number in (1, 2):
        cannon = shot_with(game, "AC/20")
        assert cannon.to_hit == 4
        game.play(number, FireOrder(shots=(cannon.shot,)))
    assert happened(game, Kill) == [Kill(2, Loss.HEAD, 1), Kill(1, Loss.HEAD, 2)]
    assert (game.over, game.score(0)) == (True, 0.5)
    assert all((sum(u.wear.rounds), u.built_heat) == (9, 7) for u in game.state.units.values())


@pytest.mark.parametrize(("target", "missiles"), [(HUNCHBACK, 12), (ATLAS, 6)])
def test_an_anti_missile_system_thins_a_flight(target, missiles):
    game = duel(ATLAS, target, gap=7, phase=Phase.FIRING)
    game.state.dice = Loaded(12, 7)
    game.play(1, FireOrder(shots=(shot_with(game, "LRM 20").shot,)))
    game.pass_turn()
    hits = [hit.damage for hit in happened(game, Hit)]
    assert (sum(hits), max(hits)) == (missiles, 5)


def test_a_shot_that_was_not_offered_is_refused():
    game = duel(HUNCHBACK, gap=3, phase=Phase.FIRING)
    cannon = shot_with(game, "AC/20").shot
    for order in (
        FireOrder(shots=(Shot(99, 0, 2),)),
        FireOrder(shots=(cannon, cannon)),
        FireOrder(aim=0, shots=(cannon,)),
        FireOrder(spot=1),
    ):
        with pytest.raises(IllegalOrderError):
            game.play(1, order)
    assert not game.state.declared


def test_a_friend_can_spot_for_a_launcher_behind_a_hill():
    rows = ["." * 9] * 3 + ["...^^^..."] + ["." * 9] * 10
    game = Game.start(
        duel(ATLAS, ground=rows).state.board, armies([ATLAS, SCORPION], [HUNCHBACK]), 1
    )
    places = {1: Hex(4, 2), 2: Hex(0, 2), 3: Hex(4, 11)}
    while game.state.phase is Phase.DEPLOYMENT:
        number = game.turn().actors[0].unit
        game.play(number, DeployOrder(places[number], 3))
    while game.state.phase is not Phase.FIRING or game.side != 0:
        game.pass_turn()
    assert not game.offer(1).shots
    game.play(2, FireOrder(spot=3))
    (lobbed,) = game.offer(1).shots
    assert (lobbed.shot.indirect, lobbed.to_hit) == (True, 4 + 2 + 1)


@pytest.mark.parametrize(
    ("edition", "kick", "punch"), [(Edition.TOTAL_WARFARE, 3, 5), (Edition.CORE, 4, 4)]
)
def test_the_edition_sets_the_numbers_of_kicks_and_punches(edition, kick, punch):
    game = duel(HATCHETMAN, gap=1, phase=Phase.PHYSICAL, rules=Rules(edition=edition))
    offered = {s.kind: (s.to_hit, s.damage) for s in game.offer(1).strikes}
    assert (offered[Blow.KICK_LEFT], offered[Blow.PUNCH_LEFT]) == ((kick, 9), (punch, 5))
    assert offered[Blow.CLUB] == (4, 9)


@pytest.mark.parametrize(("roll", "fallen"), [(12, 2), (2, 1)])
def test_a_kick_unbalances_its_target_and_a_miss_the_kicker(roll, fallen):
    game = duel(HUNCHBACK, gap=1, phase=Phase.PHYSICAL)
    game.state.dice = Loaded(roll, 2, *[7] * 2, 3, 4)
    kick = next(strike for strike in game.offer(1).strikes if strike.kind is Blow.KICK_LEFT)
    game.play(1, StrikeOrder((kick,)))
    game.pass_turn()
    assert [fall.unit for fall in happened(game, Fall)] == [fallen]


def test_an_arm_that_has_fired_cannot_punch():
    game = duel(HUNCHBACK, gap=1, phase=Phase.FIRING)
    game.state.dice = Loaded(usual=2)
    arms = {w.id: w.location for w in game.turn().battle.by_id[1].weapons}
    laser = next(o.shot for o in game.offer(1).shots if arms[o.shot.weapon] is Part.LEFT_ARM)
    game.play(1, FireOrder(shots=(laser,)))
    game.pass_turn()
    kinds = {strike.kind for strike in game.offer(1).strikes}
    assert (Blow.PUNCH_LEFT in kinds, Blow.PUNCH_RIGHT in kinds) == (False, True)
