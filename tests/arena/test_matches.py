"""Short real matches, and what happens when a process is killed in the middle of one."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

from sds.arena.matches.results import Results

ROOT = Path(__file__).parents[2]
SHORT = ("--duel", "--against", "stand", "--rounds", "2", "--pool", "fit")
pytestmark = pytest.mark.megamek


@pytest.fixture
def start():
    started = []

    def run(*arguments):
        command = [sys.executable, "-u", *map(str, arguments)]
        started.append(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True))
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.wait()


def await_games(results, count, arena):
    while len(results.games()) < count:
        assert arena.poll() is None
        time.sleep(0.05)


@pytest.mark.slow
def test_a_killed_match_of_the_example_bot_resumes_where_it_stopped(start, tmp_path):
    address = start("examples/simple_bot.py", "127.0.0.1:0").stdout.readline().split()[-1]
    match = ("-m", "sds", "arena", "--bot", f"service:{address}", "--no-fallbacks", *SHORT)
    command, results = (*match, "--games", 3, "--workers", 1, "--out", tmp_path), Results(tmp_path)
    arena = start(*command)
    await_games(results, 1, arena)
    arena.kill()
    before = results.games()

    assert "Score, 95% interval" in start(*command).communicate(timeout=400)[0]
    games = results.games()
    assert [game.number for game in games] == [0, 1, 2]
    assert games[: len(before)] == before
    assert all(game.sides[0].activations >= 12 and not game.sides[0].fallbacks for game in games)
    assert len((tmp_path / "games.csv").read_text().splitlines()) == 4


@pytest.mark.slow
def test_a_cluster_finishes_the_match_when_a_worker_is_killed(start, tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": False}
    with distributed.LocalCluster(n_workers=0, protocol="tcp", **local) as cluster:
        address, results = cluster.scheduler_address, Results(tmp_path)
        worker = ("-m", "dask", "worker", address, "--host", "127.0.0.1", "--nthreads", 1)
        quiet = ("--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        workers = [start(*worker, *quiet) for _ in range(2)]
        cluster.wait_for_workers(2)
        match = ("--games", 8, "--out", tmp_path, "--scheduler", address)
        arena = start("-m", "sds", "arena", *SHORT, *match)
        await_games(results, 2, arena)
        workers[0].kill()
        assert arena.wait(600) == 0
    assert [game.number for game in results.games()] == list(range(8))
    assert all(game.sides[0].activations >= 12 for game in results.games())
