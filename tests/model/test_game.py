"""Whole games: their seeds, their copies, and how they stand to MegaMek's."""

import random
from dataclasses import replace

import pytest

from sds.arena.checks.fidelity import MEASURES, fidelity_of
from sds.arena.engines.model_game import play_out
from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.contenders import Contender
from sds.battle.internals import Build, Cockpit, Component, Device
from sds.battle.moves import occupancy, reach
from sds.battle.orders import DeployOrder, FireOrder, StrikeOrder
from sds.battle.state import Phase, Rules
from sds.battle.words import Edition, Kind, Part
from sds.model import coverage
from sds.model.events import Attack, Kill
from sds.model.game import Game
from sds.wire.boards import BoardCache
from sds.wire.questions import encode_turn
from sds.wire.recording import read_recording
from sds.wire.requests import decode_battle, decode_turn
from tests.model.builders import (
    FORCE,
    HUNCHBACK,
    RECORDING,
    armies,
    board,
    design,
    happened,
    opening,
    with_internals,
)
from tests.model.designs import designs

BRAWL = board(*["..w~..", ".pp...", "..~.w."] * 2)


def any_order(game, noise):
    """Any unit that may act, and any order that it is offered."""
    turn = game.turn()
    actor = noise.choice(turn.actors)
    battle, unit = turn.battle, turn.battle.by_id[actor.unit]
    if turn.phase is Phase.DEPLOYMENT:
        return unit.id, DeployOrder(noise.choice(actor.deployable), noise.randrange(6))
    if turn.phase is Phase.MOVEMENT:
        moves = reach(
            battle.board, unit, occupancy(battle.board, unit, battle.friends + battle.enemies)
        )
        return unit.id, moves.order(noise.randrange(len(moves.poses)))
    if turn.phase is Phase.PHYSICAL:
        return unit.id, StrikeOrder((noise.choice(actor.strikes),))
    shots = {o.shot.weapon: o.shot for o in actor.shots if unit.at.aim in o.aims}
    return unit.id, FireOrder(shots=tuple(shots.values()))


def play(game, noise=0, turns=10_000):
    chooser = random.Random(noise)
    for _ in range(turns):
        if not game.over:
            game.play(*any_order(game, chooser))
    return game


def brawl(seed, edition=Edition.TOTAL_WARFARE, rounds=12):
    return Game.start(BRAWL, armies(FORCE, FORCE), seed, Rules(edition=edition), rounds)


def test_sds_plays_whole_games_over_every_hazard_with_no_turn_passed():
    perilous = board("......", "......", ".sif..", "mi.vs.", ".fmis.", "......", "......")
    for seed in range(2):
        game = Game.start(perilous, armies(FORCE, FORCE), seed, last_round=5)
        players = [ModelPlayer(Contender("sds"), side, recorded=True) for side in (0, 1)]
        play_out(game, players)
        assert [player.fallbacks for player in players] == [{}, {}]
        boards = BoardCache()
        *_, last = (decode_battle(turn.request.battle, boards) for turn in players[0].record)
        assert [last.board[place] for place in map(perilous.hex_at, range(42))] == [
            game.position.board[place] for place in map(perilous.hex_at, range(42))
        ]


def test_sds_plays_a_mixed_force_with_no_turn_passed():
    force = [
        HUNCHBACK,
        *(designs()[name] for name in ("Warrior", "Rifles", "Jumpers", "Elementals")),
    ]
    game = Game.start(opening().board, armies(force, force), 1, last_round=6)
    players = [ModelPlayer(Contender("sds"), side, recorded=True) for side in (0, 1)]
    play_out(game, players)
    assert [player.fallbacks for player in players] == [{}, {}]
    assert {2, 5} <= {attack.unit for attack in happened(game, Attack)}


def test_one_seed_gives_one_game():
    first, again, other = (play(brawl(seed, rounds=4)).events for seed in (1, 1, 2))
    assert first == again != other


def test_a_copy_goes_its_own_way_with_the_same_dice_or_new_ones():
    game = play(brawl(1, rounds=4), turns=40)
    before, same, rerolled = encode_turn(game.turn()), game.copy(), game.copy(seed=9)
    play(same)
    assert encode_turn(game.turn()) == before
    assert same.events == play(game).events != play(rerolled).events


@pytest.mark.parametrize("edition", Edition)
@pytest.mark.parametrize("seed", range(3))
def test_any_offered_orders_play_to_an_end_in_which_every_loss_has_its_cause(seed, edition):
    game = play(brawl(seed, edition), seed)
    gone = {unit.id for unit in game.battle(0).units if not unit.in_play}
    assert game.over
    assert game.score(0) + game.score(1) == 1
    assert sorted(gone) == sorted(kill.unit for kill in happened(game, Kill)) != []


def test_a_turn_survives_the_wire_and_a_game_resumes_from_it():
    game, chooser, compared = brawl(3, rounds=5), random.Random(3), 0
    while not game.over:
        if game.side == 0 and game.phase is Phase.FIRING:
            request = encode_turn(game.turn())
            assert encode_turn(decode_turn(request)) == request
            resumed = Game.resume(decode_turn(request), seed=0).turn()
            assert resumed.actors == game.turn().actors
            assert resumed.battle.turn_queue == game.turn().battle.turn_queue
            compared += 1
        game.play(*any_order(game, chooser))
    assert compared > 10


def test_the_model_has_megameks_numbers_at_the_positions_of_a_real_game():
    found = fidelity_of([RECORDING])
    assert (found.uncovered, dict(found.misses)) == (0, {})
    assert all(found.compared[measure] for measure in MEASURES)


def test_a_real_position_is_played_to_an_end_in_the_real_order_of_turns():
    turns = (decode_turn(turn.request) for turn in read_recording(RECORDING).activations())
    turn = next(t for t in turns if t.phase is Phase.MOVEMENT and t.battle.round == 3)
    game = Game.resume(turn, seed=1, last_round=4)
    assert game.battle(0).turn_queue == turn.battle.turn_queue != ()
    assert play(game).round == 4


def test_a_resumed_game_still_lists_the_units_that_were_lost():
    game = brawl(0)
    while not (game.side == 0 and any(unit.removal for unit in game.battle(0).units)):
        play(game, turns=1)
    resumed = Game.resume(game.turn(), seed=0)
    for side in (0, 1):
        rosters = [[(u.id, u.removal) for u in g.battle(side).own] for g in (game, resumed)]
        assert rosters[0] == rosters[1]


def test_an_army_too_big_for_its_edge_is_named():
    with pytest.raises(coverage.UncoveredError, match="20 units on an edge too small"):
        Game.start(BRAWL, armies([HUNCHBACK] * 20, FORCE), 1)


def test_a_recording_without_critical_slots_is_named():
    recording = read_recording(RECORDING.parents[1] / "fixtures/b9e5b86/game.sdsrec")
    with pytest.raises(coverage.UncoveredError, match="critical slots were not recorded"):
        Game.resume(decode_turn(next(recording.activations()).request), seed=1)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda unit: replace(unit, kind=Kind.AERO), r"HBK-4G \(aero\)"),
        (lambda unit: with_internals(unit, traits=frozenset({Build.QUIRKS})), "quirks"),
        (lambda unit: with_internals(unit, cockpit=Cockpit("dual_cockpit")), "dual cockpit"),
        (lambda unit: replace(unit, locations=unit.locations[:3]), "unusual body"),
    ],
)
def test_a_unit_that_the_model_does_not_cover_is_named(change, words):
    with pytest.raises(coverage.UncoveredError, match=words):
        Game.start(BRAWL, armies([change(design(HUNCHBACK))], FORCE), 1)


def test_terrain_and_options_that_the_model_does_not_cover_are_all_named():
    rules = Rules(edition=Edition("next"), double_blind=True, conditions_modifier=2)
    with pytest.raises(coverage.UncoveredError) as refusal:
        Game.start(board(*["gq...."] * 6), armies(FORCE, FORCE), 1, rules)
    assert refusal.value.gaps == (
        "the terrain 'geyser'",
        "quicksand",
        "the edition 'next'",
        "double blind",
        "darkness or weather",
    )


def test_equipment_that_does_nothing_in_the_model_is_named():
    units, shield = opening().own, Component(Device.OTHER, Part.HEAD, 99, "Blue Shield", slots=1)
    assert coverage.left_out(BRAWL, Rules(), units) == []
    shielded = with_internals(units[0], components=(*units[0].internals.components, shield))
    assert coverage.left_out(BRAWL, Rules(), [shielded]) == [f"{HUNCHBACK}: Blue Shield"]
