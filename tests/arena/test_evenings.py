"""Evening games, which are the arena's standard, and the counts of what looks foolish."""

import json
import shutil
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from sds.arena.checks.conduct import conduct_of
from sds.arena.matches.fixtures import Fixture, fixture
from sds.arena.matches.match import Match
from sds.arena.matches.results import Conduct, Results, SideResult, blank_result
from sds.arena.matches.statistics import figures
from sds.formations.corpus import shipped_corpus
from tests.planner.builders import battle, foe, mek, plain
from tests.test_released_files import assert_holds

EVENING = Match(evening=True)
RELEASED = Path(__file__).parents[1] / "fixtures" / "77a6401" / "arena"
LANCE = Fixture(0, (("Atlas AS7-D",) * 4, ("Atlas AS7-D",)), (), 1, ("N", "S"), opposed=True)


def units_of(game, side):
    forces = game.forces(side, game.lances).values()
    return [shipped_corpus().units[name] for force in forces for name in force]


def value_of(game, side):
    return sum(unit.bv for unit in units_of(game, side))


def test_each_side_has_five_to_eight_units_of_even_value_on_two_to_four_sheets():
    games = [fixture(EVENING, number) for number in range(0, 120, 2)]
    assert {len(units_of(game, side)) for game in games for side in (0, 1)} == {5, 6, 7, 8}
    assert {len(game.sheets) for game in games} == {2, 3, 4}
    assert {len(game.forces(0, game.lances)) for game in games} == {1, 2}
    assert all(0.97 <= value_of(game, 1) / value_of(game, 0) <= 1.03 for game in games)


def test_the_bots_of_a_pair_swap_forces_and_edges():
    one, other = fixture(EVENING, 6), fixture(EVENING, 7)
    assert units_of(one, 0) == units_of(other, 1) != units_of(one, 1) == units_of(other, 0)
    assert (one.sheets, one.edges) == (other.sheets, other.edges[::-1])


def test_the_stronger_force_stays_with_the_opponent():
    games = [fixture(replace(EVENING, extra_value=30), number) for number in range(8)]
    assert all(1.26 <= value_of(game, 1) / value_of(game, 0) <= 1.34 for game in games)


def test_both_sides_have_a_lance_of_the_opening_that_is_named():
    games = [fixture(replace(EVENING, opening="flank"), number) for number in range(8)]
    assert {blank_result(game).opening for game in games} == {"flank"}


@pytest.fixture
def begun(sds, monkeypatch):
    """The terms on which `sds arena` would begin or resume a match."""
    monkeypatch.setattr("sds.cli.commands.arena._model_jobs", lambda *_: {})

    def begin(*options):
        assert sds("arena", "--engine", "model", *options).status == 0
        return Results(Path("arena")).match()

    return begin


@pytest.mark.parametrize(
    ("options", "evening"),
    [((), True), (("--sheets", 6), True), (("--duel",), False), (("--lances", 2), False)],
)
def test_a_match_is_of_evening_games_unless_it_asks_for_a_duel(begun, options, evening):
    assert begun(*options).evening is evening


def test_a_match_of_the_release_opens_whole_and_resumes_as_duels(begun, tmp_path):
    results = Results(Path(shutil.copytree(RELEASED, tmp_path / "arena")))
    match, games = begun("--rounds", 4), results.games()
    assert_holds(asdict(match), json.loads((RELEASED / "match.json").read_bytes())["match"])
    lines = (RELEASED / "games.jsonl").read_bytes().splitlines()
    assert_holds([asdict(game) for game in games], [json.loads(line) for line in lines])
    assert [fixture(match, game.number).lances for game in games] == [(g.units,) for g in games]


def test_options_of_the_other_kind_of_game_are_refused(sds):
    assert "--evening draws both" in sds("arena", "--evening", "--extra", 2).err
    assert "In a duel, use --extra" in sds("arena", "--duel", "--extra-value", 30).err


def test_conduct_counts_reversals_idle_units_and_a_scattered_formation():
    def after(number, pacer, shooter):
        ours = mek(1, 1, pacer), mek(2, 3, shooter), mek(3, 5, 2), mek(4, 7, 2)
        return battle(plain(16, 34), *ours, foe(5, 3, 30), round=number)

    rounds = [after(1, 2, 2), after(2, 6, 6), after(3, 2, 7), after(4, 6, 26)]
    assert conduct_of(rounds, LANCE, 0, 0) == Conduct(
        first_shot=4, reversals=2, could_fight=4, idle=3, in_formation=4, scattered=1
    )
    assert conduct_of(rounds, LANCE, 1, 0) == Conduct(4, 0, 1, 0, 0, 0)


def test_conduct_is_stored_and_printed(tmp_path):
    sides = SideResult(conduct=Conduct(3, 5, 40, 10, 20, 2)), SideResult()
    game, results = replace(blank_result(fixture(EVENING, 0)), sides=sides), Results(tmp_path)
    with results.adding(EVENING):
        results.add(game, {})
    assert dict(figures(EVENING, results.games()))["Conduct of sds"] == (
        "5.0 reversals a game with no shot; first shot in round 3; 25% of units idle in a fight; "
        "formations scattered in 10% of rounds"
    )
