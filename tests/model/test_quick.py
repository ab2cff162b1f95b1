"""The quick policy plays by the rules, and plays sensibly."""

import pytest

from sds.battle.state import Phase, Rules
from sds.battle.unit import Moved
from sds.battle.words import Edition
from sds.model.events import Attack, Kill
from sds.model.game import Game
from sds.model.quick.play import USUAL
from tests.model.builders import FORCE, HUNCHBACK, VEDETTE, armies, board, happened, opening
from tests.model.designs import designs
from tests.model.pieces import Piece
from tests.model.table import Table

PERILOUS = board(
    *["........"] * 2, ".sif..pp", "mi.vs.pp", ".fmis~~p", "w^.w.~.p", *["........"] * 2
)


SUPPORT = [designs()[name] for name in ("Warrior", "Rifles", "Jumpers", "Elementals")]


@pytest.mark.parametrize("force", [FORCE, (*FORCE[3:], *SUPPORT)])
@pytest.mark.parametrize("edition", Edition)
@pytest.mark.parametrize("field", [PERILOUS, opening().board])
def test_it_fights_to_an_end_with_no_move_refused(field, edition, force):
    for seed in range(10):
        game = Game.start(field, armies(force, force), seed, Rules(edition=edition))
        assert game.play_quickly() == 0
        gone = {unit.id for unit in game.battle(0).units if not unit.in_play}
        assert game.over
        assert sorted(gone) == sorted(kill.unit for kill in happened(game, Kill)) != []


def test_a_copy_leaves_the_game_and_its_ice_alone():
    game = Game.start(PERILOUS, armies(FORCE, FORCE), 1)
    twins = [game.copy(seed) for seed in (*range(10), 0)]
    for twin in twins:
        twin.play_quickly()
    assert twins[0].events == twins[-1].events != twins[1].events
    assert any(twin.position.board is not PERILOUS for twin in twins)
    assert (game.position.board, game.phase, game.events) == (PERILOUS, Phase.DEPLOYMENT, [])


def test_it_beats_a_side_that_passes_and_leaves_that_side_its_turns():
    game = Game.start(opening().board, armies([HUNCHBACK], [HUNCHBACK]), 1)
    while (game.play_quickly((USUAL, None)), game.over) == (0, False):
        assert game.side == 1
        game.pass_turn()
    assert game.score(0) == 1
    assert {attack.unit for attack in happened(game, Attack)} == {1}


def test_a_tank_finds_the_way_round_a_lake():
    lake = board(*["........."] * 4, *["~~~~~~~~."] * 3, "^^^^^^^^.", *["........."] * 4)
    game = Game.start(lake, armies([VEDETTE], [VEDETTE]), 1)
    game.play_quickly()
    assert happened(game, Attack)


def test_it_holds_the_guns_that_would_shut_it_down():
    table = Table("Hunchback", gap=2, phase="firing")
    table.game.position.unit(1).heat = 22
    table.game.play_quickly((USUAL, None))
    hot = len(table.game.turn().declared)
    table = Table("Hunchback", gap=2, phase="firing")
    table.game.play_quickly((USUAL, None))
    assert hot < len(table.game.turn().declared) == 4


TOWN = board(
    *["........."] * 3,
    *["..b...b..", ".........", "b...b..w.", "......~.."] * 3,
    *["........."] * 3,
)
OTHERS = ("Gunners", "Thumper", "Gorgon", "Pandion", "Turret", "Maxim", "Falcon", "Rifles")
MARKSMEN = ("Spotter", "Kintaro", "Booster", "Elementals", "Rifles", "Mechanized")


def test_it_makes_use_of_every_kind_of_unit_and_attack():
    forces = ([designs()[name] for name in names] for names in (OTHERS, MARKSMEN))
    start, means, losses, riders = Game.start(TOWN, armies(*forces), 0), set(), set(), set()
    for seed in range(20):
        game = start.copy(seed)
        assert game.play_quickly() == 0
        means |= {attack.means for attack in happened(game, Attack)}
        losses |= {kill.cause for kill in happened(game, Kill)}
        riders |= {attack.unit for attack in happened(game, Attack)} & {len(OTHERS)}
    assert means >= {"Thumper", "LB 20-X AC", "TAG", "Narc", "Streak SRM 4"}
    assert ("building collapsed" in losses, riders) == (True, {len(OTHERS)})


def test_its_troops_go_for_the_legs_of_a_mek_that_they_can_reach():
    table = Table("Elementals", Piece(done=True, moved=Moved()), gap=3)
    table.game.play_quickly((USUAL, None))
    assert table.place(1) == table.place(2)
