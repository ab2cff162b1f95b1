"""`sds arena --engine model`. Designs come from a recording, so that it needs no MegaMek."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from sds.arena.checks.comparison import compare
from sds.arena.engines.model_game import play_in_model, start_game
from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Engine, Match
from sds.arena.matches.materials import survey
from sds.arena.matches.results import GameStatistics, Results, blank_result
from sds.battle.state import Phase
from sds.megamek.data.stock import read_stock
from sds.service.server import running_service
from sds.wire.recording import read_recording
from sds.wire.v1 import battle_pb2
from tests.model.builders import FORCE, HATCHETMAN, HUNCHBACK, RECORDING

PAIR = Match("sds", "sds:level=3", rounds=3, force=((HUNCHBACK, HATCHETMAN),), engine=Engine.MODEL)


@pytest.fixture
def earlier(tmp_path):
    """A match of one recorded game."""
    results, match = Results(tmp_path / "earlier"), Match(force=(FORCE,))
    with results.adding(match):
        results.add(blank_result(fixture(match, 0)), {0: RECORDING.read_bytes()})
    return results.folder


@pytest.fixture
def arena(sds, earlier, tmp_path):
    (tmp_path / "pair.txt").write_text(f"{HUNCHBACK}\n{HATCHETMAN}\n")
    terms = ("--engine", "model", "--designs", earlier, "--force", "pair.txt", "--rounds", 3)
    return lambda *more: sds("arena", *terms, "--out", "match", *more)


def played(match, earlier, number=0):
    materials = survey(match, [number], None, earlier).playable[number]
    result, _ = play_in_model(match, number, materials, recorded=False)
    sides = tuple(replace(side, move_seconds=()) for side in result.sides)
    return replace(result, sides=sides, seconds=0)


def test_a_match_is_played_resumed_and_reported_as_the_models(arena, sds, earlier):
    results = Results(Path("match"))
    assert arena("--games", 1, "--workers", 1).status == 0
    (first,) = results.games()
    assert "sds against sds, in SDS's model" in arena("--games", 2, "--workers", 1).out
    assert [results.games()[0], len(results.games())] == [first, 2]
    assert first.toll == played(results.match(), earlier).toll
    assert not any(side.fallbacks for game in results.games() for side in game.sides)
    assert not read_recording(results.recording(1, side=1)).cut_off
    assert sds("report", "match", "-o", "match.html").status == 0
    assert "model, not on MegaMek" in Path("match.html").read_text("utf-8")
    assert sds("report", results.recording(0), "-o", "game.html").status == 0


def test_a_match_of_the_first_model_is_resumed_with_its_games_set_apart(arena):
    assert "nother version" not in "".join(arena("--games", 1, "--workers", 1)[1:])
    stored = Path("match/games.jsonl")
    first = json.loads(stored.read_text("utf-8"))
    del first["model"]
    stored.write_text(f"{json.dumps(first)}\n", "utf-8")
    ran = arena("--games", 2, "--workers", 1)
    assert "Another version of the model played 1 of this match's games" in ran.err
    assert "1 of 2 games, which scored" in ran.out


def test_the_same_terms_give_the_same_game_and_other_dice_another(earlier):
    assert played(PAIR, earlier) == played(PAIR, earlier) != played(replace(PAIR, dice=1), earlier)


def test_a_service_plays_the_game_that_the_planner_plays_in_process(earlier):
    with running_service() as address:
        assert played(replace(PAIR, bot=f"service:{address}"), earlier) == played(PAIR, earlier)


def test_the_turns_of_a_service_that_has_gone_are_passed_and_counted(earlier):
    with running_service() as address:
        pass
    gone, _ = played(replace(PAIR, bot=f"service:{address}", rounds=1), earlier).sides
    assert gone.fallbacks == {"unavailable": gone.activations}


def test_the_example_bot_plays_in_the_model(earlier):
    command = [sys.executable, "-u", "examples/simple_bot.py", "127.0.0.1:0"]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as bot:
        try:
            address = bot.stdout.readline().split()[-1]
            example, _ = played(replace(PAIR, bot=f"service:{address}"), earlier).sides
        finally:
            bot.kill()
    assert (example.activations >= 14, example.fallbacks) == (True, {})


@pytest.mark.parametrize("system", ["formation", "phased"])
def test_another_turn_order_sets_the_queue(earlier, system, monkeypatch):
    match = replace(PAIR, initiative=system)
    referee = match.turn_order(0)
    with monkeypatch.context() as patch:
        patch.setattr(Match, "turn_order", lambda *_: referee)
        game = start_game(match, 0, survey(match, [0], None, earlier).playable[0])
    while game.phase is Phase.DEPLOYMENT:
        game.pass_turn()
    (ruling,) = referee.rulings
    assert [[go.side, *sorted(go.units or ())] for go in game.position.queue] == ruling.turns != []
    assert not any(side.fallbacks for side in played(match, earlier).sides)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--against", "princess"), "the bot princess"),
        (("--bot", "stand"), "the bot stand"),
        (("--random-options",), "--random-options"),
        (("--audit",), "--audit"),
        (("--games", 4), "Game 2 needs the board"),
    ],
)
def test_what_the_model_cannot_play_is_named_before_a_folder_is_made(arena, options, words):
    refusal = arena(*options)
    assert (refusal.status != 0, words in refusal.err) == (True, True)
    assert not Path("match").exists()


def test_a_match_on_one_engine_is_not_resumed_on_the_other(arena):
    with Results(Path("match")).adding(Match("sds", "sds", rounds=3, force=PAIR.force)):
        pass
    assert "engine 'megamek'" in arena("--games", 2).err


def test_a_measure_agrees_within_a_tenth_or_within_the_real_interval():
    def games(*tolls):
        blank = blank_result(fixture(PAIR, 0))
        return [replace(blank, rounds=10, toll=GameStatistics(*toll)) for toll in tolls]

    real = games((1000, 10, 0, 1), (1000, 10, 2, 1))
    verdicts = {row.measure: row.agrees for row in compare(real, games(*[(1090, 12, 2, 1)] * 2))}
    assert [name for name, agrees in verdicts.items() if not agrees] == ["Falls a game"]


def test_megamek_gives_the_designs_that_a_real_game_shows_and_then_needs_no_java(
    megamek, monkeypatch
):
    sheet = "Map Set 2/16x17 Lake Area"
    stock = read_stock(megamek, FORCE, [sheet])
    real = next(read_recording(RECORDING).activations()).request.battle.units
    for name, shown in zip(FORCE, real, strict=False):
        unit = battle_pb2.Unit.FromString(stock.designs[name])
        for part in ("locations", "weapons", "internals", "mobility", "heat", "battle_value"):
            assert getattr(unit, part) == getattr(shown, part), (name, part)
    monkeypatch.setattr("sds.megamek.data.stock.launch", None)
    assert read_stock(megamek, FORCE, [sheet]) == stock


@pytest.mark.slow
def test_a_cluster_plays_the_games_that_one_process_plays(arena, earlier):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        assert arena("--games", 2, "--scheduler", cluster.scheduler_address).status == 0
    results = Results(Path("match"))
    tolls = [played(results.match(), earlier, number).toll for number in (0, 1)]
    assert [game.toll for game in results.games()] == tolls
