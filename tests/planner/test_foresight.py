"""Looking to next round, and playing for the chance of winning."""

from dataclasses import replace

from sds.battle.hexes import Hex
from sds.battle.state import Actor, Phase, Rules, Settings, Turn
from sds.planner.briefing import Briefing
from sds.planner.foreseeing import runways
from sds.planner.weights import Weights
from sds.tactics.command import Command
from sds.tactics.memory import Memory
from tests.planner.builders import battle, board, foe, mek, plain

NORTH, SOUTH = 0, 3


def briefing_for(*units, **changes):
    state = battle(plain(), *units, **changes)
    turn = Turn(Phase.MOVEMENT, state, (Actor(1),))
    return Briefing(turn, Command(state, Settings(), Memory()), Weights.load())


def test_a_mek_that_faces_a_wall_has_less_room_to_run_unless_it_can_jump():
    corridor = board("^^^", *["^.^"] * 9)
    end = corridor.index(Hex(1, 1))
    on_foot = runways.best_modifiers(corridor, mek(1, 1, 1, walk=4))[end]
    assert (on_foot[SOUTH], on_foot[NORTH]) == (2, 1)  # six hexes, or three after turning round
    assert runways.best_modifiers(corridor, mek(1, 1, 1, jump=5))[end, NORTH] > 2


def test_it_shuns_gambles_when_ahead_and_takes_them_when_behind():
    ours, theirs = mek(1, 1, 1), foe(8, 9, 9)
    ahead = briefing_for(ours, mek(2, 2, 2), theirs)
    behind = briefing_for(ours, theirs, foe(9, 8, 8))
    assert ahead.prudence > briefing_for(ours, theirs).prudence == 1 > behind.prudence


def test_it_does_not_think_itself_ahead_while_enemies_may_be_hidden():
    seen = briefing_for(mek(1, 1, 1), mek(2, 2, 2), foe(8, 9, 9), rules=Rules(double_blind=True))
    assert seen.chance == 0.5


def test_a_fast_unit_is_worth_more_than_its_lame_twin():
    fast = mek(1, 1, 1, walk=7)
    lame = replace(fast, mobility=mek(1, 1, 1, walk=1).mobility)
    appraise = briefing_for(fast).appraise
    assert appraise(fast).worth.whole > appraise(lame).worth.whole
