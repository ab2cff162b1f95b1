"""Matches in which each side has Meks of its own, and the check of `sds odds` against them."""

from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Match
from sds.formations.corpus import shipped_corpus


def test_each_side_keeps_its_own_meks_for_four_games():
    games = [fixture(Match(unlike=True), number) for number in range(40)]
    assert [game.lances for game in games] == [g.lances for g in games[::4] for _ in range(4)]
    assert len({game.lances for game in games}) == 10
    for game in games:
        ours, theirs = (game.forces(side, game.lances)["Alpha"] for side in (0, 1))
        assert (ours, theirs) == game.lances
        values = [sum(shipped_corpus().units[name].bv for name in f) for f in (ours, theirs)]
        assert max(values) <= 1.3 * min(values)


def test_unlike_forces_cannot_also_have_vehicles_added(sds):
    assert "--unlike draws both sides' units" in sds("arena", "--unlike", "--vehicles", "1").err


def test_half_of_the_unlike_forces_are_mixed_when_that_is_asked():
    units = shipped_corpus().units
    games = [fixture(Match(unlike=True, mixed=True), number) for number in range(0, 8, 2)]
    others = [
        sum(units[name].facts.unit_type != "Mek" for name in force)
        for game in games
        for force in game.lances
    ]
    assert others == [3, 3, 3, 3, 0, 0, 0, 0]
