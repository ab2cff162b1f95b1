"""How SDS plays for objectives, in the planner and in the model."""

from dataclasses import replace

import pytest

from sds.arena.matches.aims import as_a_mission, objective_in, sketch
from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Match
from sds.arena.matches.scenarios import SCENARIOS
from sds.battle.hexes import Hex
from sds.battle.objective import Aim, Objective
from sds.battle.state import Phase, Settings, Turn
from sds.battle.unit import Allegiance
from sds.battle.words import Step, Trait
from sds.model.game import Game
from sds.planner.briefing import Briefing
from sds.planner.weights import Weights
from sds.tactics.command import Command
from sds.tactics.memory import Memory, Orders
from tests.model import builders as model
from tests.planner.builders import PPC, battle, fire, foe, march, mek, move, plain, tank

MAY_FLEE = frozenset({Trait.MAY_FLEE})


def aiming(words, *units, holder=0, round=1):
    state = battle(plain(), *units, round=round)
    return replace(state, objectives=(objective_in(words, state, holder),))


def tactics(state, memory=None):
    command = Command(state, Settings(), memory or Memory())
    return [command.intent(unit).tactic for unit in state.own]


def test_a_convoy_runs_and_the_rest_escort_it_unless_a_player_says_otherwise():
    units = mek(1, 3, 1), tank(2, 5, 1, force="Convoy", guns=()), foe(3, 8, 15)
    state = aiming("get Convoy off the far edge", *units)
    assert tactics(state) == ["screen", "withdraw"]
    assert tactics(state, Memory(force_orders={"Convoy": Orders("entrench")}))[1] == "entrench"
    assert "runs for the edge" in move(state).forces[1].cause


def test_an_ally_escorts_the_players_convoy():
    truck = tank(2, 5, 1, force="Convoy", allegiance=Allegiance.ALLY)
    state = aiming("get Convoy off the far edge", mek(1, 3, 1), truck, foe(3, 8, 15))
    assert Command(state, Settings(), Memory()).intent(state.own[0]).ward is truck


def test_a_unit_that_cannot_arrive_in_time_fights():
    units = mek(1, 3, 1, walk=2), mek(2, 5, 1, walk=8), foe(3, 8, 15)
    assert tactics(aiming("get 1 unit off the far edge by round 4", *units)) == [
        "screen",
        "withdraw",
    ]


@pytest.mark.parametrize(("round", "leaves"), [(5, False), (6, True)])
def test_a_rearguard_leaves_only_when_that_counts(round, leaves):
    units = mek(1, 8, 0, traits=MAY_FLEE), foe(2, 8, 15)
    state = aiming("withdraw north from round 6", *units, round=round)
    assert (Step.FLEE in move(state).activation.order.steps) == leaves


def test_it_takes_the_places_that_score_whoever_named_them():
    units = mek(1, 7, 0), mek(2, 9, 0), foe(3, 8, 16)
    state, _, _ = march(aiming("hold 0305 and 1405", *units, holder=1), 2)
    assert state.by_id[1].at.hex.distance(Hex(2, 4)) <= 1
    assert state.by_id[2].at.hex.distance(Hex(13, 4)) <= 1


def test_it_refuses_a_fight_that_it_need_not_win():
    units = mek(1, 8, 5), foe(2, 8, 13)

    def gap(state):
        return march(state, 2)[0].by_id[1].at.hex.distance(Hex(8, 13))

    assert gap(battle(plain(), *units)) < 8 < gap(aiming("survive until round 8", *units))


def test_it_gets_between_a_runner_and_its_edge():
    units = mek(1, 2, 1), foe(2, 12, 14, walk=6)
    state, _, _ = march(aiming("get 1 unit off the north edge", *units, holder=1), 2)
    assert state.by_id[1].at.hex.x >= 9
    assert state.by_id[1].at.hex.y < 14


def test_it_passes_over_an_easier_shot_for_the_unit_that_decides_the_game():
    units = mek(1, 8, 2, guns=(PPC,)), foe(2, 8, 7), foe(3, 9, 12, name="Atlas")
    assert fire(battle(plain(), *units)).order.shots[0].target == 2
    assert fire(aiming("kill the Atlas", *units)).order.shots[0].target == 3


def test_a_withdrawing_enemy_is_spared_unless_the_objective_is_its_death():
    units = mek(1, 8, 2), foe(2, 8, 5, name="Atlas", traits=frozenset({Trait.WITHDRAWING}))
    assert not fire(aiming("kill 1 unit", *units)).order.shots
    assert fire(aiming("kill the Atlas", *units)).order.shots


def test_the_sides_chance_is_that_of_meeting_the_objective():
    def chance(words, round):
        state = aiming(words, mek(1, 8, 2, tons=40), foe(2, 8, 12, tons=80), round=round)
        command = Command(state, Settings(), Memory())
        return Briefing(Turn(Phase.MOVEMENT, state), command, Weights.load()).chance

    assert chance("survive until round 20", 20) > 0.9 > chance("survive until round 20", 1)
    assert chance("escape south by round 20", 20) == 0


def test_a_round_limit_alone_changes_nothing():
    state = battle(plain(), mek(1, 8, 2), foe(2, 8, 12))
    limit = Objective("a", Aim.DESTROY, source="options", whole_side=True, round=3)
    limited = replace(state, objectives=(limit, replace(limit, id="b", ours=False)))
    assert move(limited).activation == move(state).activation


def test_the_model_ends_a_game_when_its_objective_is_decided():
    game = Game.start(model.board(*["." * 8] * 12), model.armies([model.ATLAS], [model.ATLAS]), 1)
    game.play_for((objective_in("survive until round 3", game.battle(0), holder=1),))
    assert [game.battle(side).objectives[0].ours for side in (0, 1)] == [False, True]
    twin = game.copy()
    while not game.over:
        game.pass_turn()
    assert (game.round, game.score(0), game.score(1)) == (3, 0, 1)
    assert twin.referee.score is None


@pytest.mark.parametrize("kind", SCENARIOS)
def test_each_scenario_is_played_from_both_sides(kind):
    first, second = (fixture(Match(scenario=kind), number) for number in (4, 5))
    assert first.forces(0, first.lances) == second.forces(1, second.lances)
    assert (first.edges, first.sheets) == (second.edges[::-1], second.sheets)
    assert [sketch(game).objectives[0].ours for game in (first, second)] == [True, False]


def test_princess_is_told_an_edge_and_some_targets():
    convoy, rearguard = (fixture(Match(scenario=kind), 0) for kind in ("convoy", "withdrawal"))
    trucks = {unit.id for unit in sketch(convoy).units if unit.force == "Convoy"}
    assert as_a_mission(sketch(convoy)).destination_edge == "E"
    assert as_a_mission(sketch(convoy, watcher=1)).priority_targets == trucks
    edges = [as_a_mission(replace(sketch(rearguard), round=n)).destination_edge for n in (5, 6)]
    assert edges == ["", "S"]


@pytest.mark.parametrize(
    "words", ["get 1 unit off the far edge by round 6", "reach 0106 by round 4"]
)
def test_the_quick_policy_pursues_an_objective(words):
    unarmed = replace(model.design(model.VEDETTE), weapons=())
    armies = model.armies([unarmed], [unarmed])
    game = Game.start(model.board(*["." * 16] * 14), armies, 1)
    game.play_for((objective_in(words, game.battle(0), holder=0),))
    assert game.play_quickly() == 0
    assert game.remains(1).units == 1
    assert game.score(0) == 1
