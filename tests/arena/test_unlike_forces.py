"""Matches in which each side has Meks of its own, and the check of `sds odds` against them."""

from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Match
from sds.formations.corpus import shipped_corpus
from tools.check_odds import findings


def test_each_side_keeps_its_own_meks_for_four_games():
    games = [fixture(Match(unlike=True), number) for number in range(40)]
    assert [game.lances for game in games] == [g.lances for g in games[::4] for _ in range(4)]
    assert len({game.lances for game in games}) == 10
    for game in games:
        ours, theirs = (game.forces(side, game.lances)["Alpha"] for side in (0, 1))
        assert (ours, theirs) == game.lances
        values = [sum(shipped_corpus().units[name].bv for name in f) for f in (ours, theirs)]
        assert max(values) <= 1.3 * min(values)


def test_unlike_forces_cannot_also_be_mixed(sds):
    assert "--unlike draws both sides' units" in sds("arena", "--unlike", "--mixed").err


def test_the_check_scores_each_predictor_on_the_same_games():
    foreseen = {"score": 0.9, "by_battle_value": 0.4}, [1.0, 1.0]
    a_toss_up = {"score": 0.5, "by_battle_value": 0.7}, [1.0, 0.0]
    assert findings([foreseen, a_toss_up]) == [
        "4 real games, of 2 pairings.",
        "`sds odds`: Brier score 0.130; its favourite 75%.",
        "Battle Value: Brier score 0.325; its favourite 25%.",
        "The gain is 0.195 (95% interval -1.774 to 2.164).",
    ]
