"""Charges, deaths from above and pushes, with the dice loaded."""

from dataclasses import replace

import pytest

from sds.battle.hexes import Hex
from sds.battle.orders import FireOrder, MoveOrder, StrikeOrder
from sds.battle.state import Phase
from sds.battle.words import Blow, Step
from sds.model.events import Attack, Fall, Hit, Kill, Loss, Source
from sds.model.state import Go, IllegalOrderError
from tests.model.builders import ATLAS, HATCHETMAN, HUNCHBACK, VEDETTE, Loaded, duel, happened

CHARGE = MoveOrder((Step.FORWARD,) * 4, ram=2)
DROP = MoveOrder(destination=Hex(4, 6), facing=3, jump=True, ram=2)
CLIFF_BEHIND = ["." * 9] * 7 + ["v" * 9] * 3


def rammed(ours, order, *totals, theirs=ATLAS, ground="."):
    """Unit 2 stands still, unit 1 rams it, and nobody shoots or strikes."""
    game = duel(ours, theirs, ground=ground)
    game.state.queue = (Go(1), Go(0))
    game.play(2, MoveOrder())
    game.play(1, order)
    assert game.state.units[1].at.hex == Hex(4, 5)
    assert [go.side for go in game.state.queue] == [1], "a unit that rams does not fire"
    game.state.dice = Loaded(*totals)
    game.play(2, FireOrder())
    while not game.over:
        game.pass_turn()
    return game


def blows(game, unit):
    hits = happened(game, Hit)
    return sum(hit.damage for hit in hits if hit.unit == unit and hit.source is Source.BLOW)


def places(game):
    return [unit.at.hex for unit in game.state.units.values()]


def test_a_charge_harms_both_and_drives_the_target_back():
    game = rammed(HUNCHBACK, CHARGE, 6)
    assert happened(game, Attack) == [Attack(1, 2, "charge", 6, 6)]
    assert (blows(game, 2), blows(game, 1)) == (15, 10)
    assert (places(game), happened(game, Fall)) == ([Hex(4, 6), Hex(4, 7)], [])


def test_a_charge_that_misses_goes_past_to_one_side():
    game = rammed(HUNCHBACK, CHARGE, 5)
    assert (places(game), happened(game, Hit)) == ([Hex(3, 5), Hex(4, 6)], [])


def test_a_charge_off_a_cliff_drops_the_target():
    game = rammed(HUNCHBACK, CHARGE, 6, ground=CLIFF_BEHIND)
    assert happened(game, Fall) == [Fall(2, "a drop")]
    assert sum(hit.damage for hit in happened(game, Hit) if hit.source is Source.FALL) == 40


def test_a_death_from_above_takes_the_target_s_hex():
    game = rammed(HATCHETMAN, DROP, 8)
    assert happened(game, Attack) == [Attack(1, 2, "death from above", 8, 8)]
    assert (blows(game, 2), blows(game, 1), places(game)) == (14, 9, [Hex(4, 6), Hex(4, 7)])
    assert happened(game, Fall) == [Fall(1, "its own death from above")]


def test_a_death_from_above_that_misses_is_a_fall_of_two_levels():
    game = rammed(HATCHETMAN, DROP, 7)
    assert happened(game, Fall) == [Fall(1, "a missed death from above")]
    assert [(hit.unit, hit.damage) for hit in happened(game, Hit)] == [(1, 5)] * 3


@pytest.mark.parametrize(
    ("theirs", "order", "words"),
    [
        (VEDETTE, CHARGE, "cannot ram"),
        (ATLAS, replace(CHARGE, steps=CHARGE.steps[:3]), "ends as it enters"),
        (ATLAS, replace(CHARGE, steps=(*CHARGE.steps, Step.LEFT)), "ends as it enters"),
        (ATLAS, DROP, "cannot jump"),
    ],
)
def test_a_ram_against_the_rules_is_refused(theirs, order, words):
    with pytest.raises(IllegalOrderError, match=words):
        rammed(HUNCHBACK, order, theirs=theirs)


def pushed(ground):
    game = duel(HUNCHBACK, ATLAS, gap=1, ground=ground, phase=Phase.PHYSICAL)
    (push,) = (strike for strike in game.offer(1).strikes if strike.kind is Blow.PUSH)
    game.state.dice = Loaded(push.to_hit)
    game.play(1, StrikeOrder((push,)))
    game.play(2, StrikeOrder())
    assert push.to_hit == 4
    return game


def test_a_push_moves_both_meks_unless_the_ground_is_in_the_way():
    assert places(pushed(".")) == [Hex(4, 3), Hex(4, 4)]
    assert places(pushed(["." * 9] * 4 + ["^" * 9] + ["." * 9] * 3)) == [Hex(4, 2), Hex(4, 3)]


def test_a_push_off_the_map_removes_the_target():
    assert happened(pushed(["." * 9] * 4), Kill) == [Kill(2, Loss.PUSHED_OFF, 1)]
