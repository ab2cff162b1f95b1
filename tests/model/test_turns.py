"""Initiative, the order of turns, deployment and victory."""

import pytest

from sds.battle.orders import DeployOrder
from tests.model.builders import FORCE, armies, board
from tests.model.pieces import Piece
from tests.model.table import Game, IllegalOrderError, Table


def sides(blue, red, **position):
    forces = [[Piece(at=(x, y)) for x in range(count)] for count, y in ((blue, 2), (red, 22))]
    return Table(*forces, phase="firing", rounds=2, **position)


def queue(table):
    return "".join(name[0] for name in table.game.battle(0).turn_queue)


@pytest.mark.parametrize(
    ("dice", "order"), [("Blue 6, Red 7", "BR"), ("7, 6", "RB"), ("a tie 8, 8, again 9, 3", "RB")]
)
def test_the_loser_of_initiative_moves_first(dice, order):
    table = sides(1, 1)
    table.end_round(dice)
    assert queue(table) == order


@pytest.mark.parametrize(
    ("blue", "red", "edition", "order"),
    [
        (2, 2, "total_warfare", "BRBR"),
        (4, 3, "total_warfare", "BRBRBBR"),
        (4, 3, "core", "BBRBRBR"),
        (1, 3, "total_warfare", "BRRR"),
        (2, 5, "total_warfare", "BRRBRRR"),
    ],
)
def test_the_spare_turns_of_the_larger_side_are_spread(blue, red, edition, order):
    assert queue(sides(blue, red, edition=edition)) == order


@pytest.mark.parametrize(("edition", "order"), [("total_warfare", "BR"), ("core", "R")])
def test_under_core_rules_a_unit_that_cannot_move_has_no_turn_to(edition, order):
    table = Table(Piece("Vedette", vehicle={"immobilized": True}), rounds=2, edition=edition)
    table.end_round("initiative 5, 9")
    assert queue(table) == order


def test_a_unit_acts_only_in_its_side_s_turn_and_once():
    table = sides(2, 2)
    table.fire(1)
    for number in (1, 2):
        with pytest.raises(IllegalOrderError, match="may not act"):
            table.fire(number)
    table.fire(3)
    assert table.actors == [2]


def test_a_new_round_forgets_how_a_unit_moved_and_twisted():
    table = Table(rounds=2)
    table.move(1, "forward*5")
    table.end_phase()
    table.fire(1, aim=2)
    table.end_round("initiative 5, 9")
    table.move(1)
    assert (table[1].moved.gait, table[1].moved.target_modifier, table[1].at.aim) == ("none", 0, 3)


def test_a_side_chooses_when_its_ejected_pilot_takes_a_turn():
    table = Table([Piece(), Piece(at=(6, 2))], rounds=2)
    assert table.move(1, "eject") == ["1 is out: pilot ejected"]
    table.end_round("initiative 5, 9")
    assert (table.actors, queue(table), table[1].removal.cause) == ([2, 4], "BBR", "ejected")
    table.move(2)
    assert table.actors == [4]


def test_a_side_deploys_within_three_hexes_of_its_edge_on_ground_that_is_free():
    game = Game.start(board(*["...."] * 8), armies(FORCE[:2], FORCE[:2]), seed=1)
    while game.side != 0:
        game.pass_turn()
    zone = game.turn().actors[0].deployable
    assert sorted(zone) == [(x, y) for x in range(4) for y in range(3)]
    game.play(1, DeployOrder(zone[5], 3))
    assert set(zone) - set(game.offer(2).deployable) == {zone[5]}


def test_the_last_side_standing_wins_at_the_end_of_the_round():
    table = Table("Flea", Piece("Atlas", at=(4, 0)), rounds=5)
    table.wait()
    table.move(2, "flee")
    table.end_round()
    assert (table.game.over, table.game.score(0), table.game.score(1)) == (True, 1, 0)


@pytest.mark.parametrize(
    ("red", "score"), [("Scorpion", 0.5), ("Manticore", 0.5), ("Raven", 1), ("Griffin", 0)]
)
def test_after_the_last_round_a_lead_of_a_tenth_in_battle_value_wins(red, score):
    table = Table(red=red)
    table.end_round()
    assert (table.game.over, table.game.score(0)) == (True, score)


def test_damage_to_armour_weapons_or_legs_lowers_battle_value():
    assert Table()[1].battle_value == 1041
    for piece in (Piece(armor={"CT": 0}), Piece(broken="RT AC/20"), Piece(broken="LL hip")):
        assert 500 < Table(piece)[1].battle_value < 1000
