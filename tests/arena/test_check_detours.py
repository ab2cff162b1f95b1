"""The tool that sets a detour beside not taking it."""

from dataclasses import replace

from sds.arena.fitting.scrimmage import grounds_for
from sds.tactics import situations
from sds.tactics.play import Trigger
from tools.check_detours import Sequel, finding, forks_in


def test_a_game_is_played_on_with_a_detour_and_without(earlier, monkeypatch):
    always = Trigger(lambda _: "it is told to", lambda _: 5, "")
    monkeypatch.setattr(situations, "_TRIGGERS", {"regroup": always})
    (ground,) = grounds_for("engage", 1, 1, None, earlier)
    two = replace(ground.materials, lances=(ground.materials.lances[0][:2],))
    fork = next(forks_in(replace(ground, materials=two)))
    assert (fork.playing.tactic, fork.game.round) == ("regroup", 2)
    taken = fork.mean_sequel(taken=True, replays=1)
    assert (
        taken == fork.mean_sequel(taken=True, replays=1) != fork.mean_sequel(taken=False, replays=1)
    )


def test_the_finding_gives_the_differences_with_their_intervals():
    pairs = [(Sequel(0.6, 4), Sequel(0.5, 9)), (Sequel(0.5, 2), Sequel(0.5, 9))] * 50
    assert finding("screen", pairs) == (
        "screen, 100 spells: damage a round to the friend 3.00 with it and 9.00 without "
        "(-6.2 to -5.8). Chance of winning: +4.0 to +6.0 points."
    )
