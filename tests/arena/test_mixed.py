"""`sds arena --mixed`: the forces that it draws, and how the referee counts them."""

from contextlib import closing

from sds.arena.engines.game import play
from sds.arena.engines.stage import Stage
from sds.arena.matches.fixtures import CITIES, fixture
from sds.arena.matches.match import Match
from sds.formations.corpus import shipped_corpus

KINDS = ["Mek", "Mek", "Tank", "Tank", "VTOL", "BattleArmor", "Infantry", "Infantry"]


def test_each_pair_draws_a_fresh_mixed_force_and_every_other_is_in_a_city():
    units, drawn = shipped_corpus().units, {}
    for pool in ("test", "fit"):
        games = [fixture(Match(pool=pool, mixed=True), number) for number in range(40)]
        forces = [tuple(name for lance in game.lances for name in lance) for game in games]
        assert all([units[name].facts.unit_type for name in force] == KINDS for force in forces)
        assert (forces[::2] == forces[1::2], len(set(forces))) == (True, 20)
        assert sum(game.sheets[0] in CITIES[pool] for game in games) == 20
        drawn[pool] = {name for force in forces for name in force[2:]}
    assert not drawn["test"] & drawn["fit"]


def test_mixed_forces_cannot_also_be_named(sds):
    assert "--mixed draws the units" in sds("arena", "--mixed", "--vehicles", 1).err


def test_the_referee_counts_and_times_troops(megamek):
    """Nobody moves, and small arms do not reach across the board, so all of them last the round."""
    troops = ("Foot Platoon (Rifle)", "Kage Light Battle Armor C(Sqd5)")
    with closing(Stage(megamek)) as stage:
        result, _ = play(stage, Match("stand", "stand", rounds=1, force=(troops,)), 0, 180)
    assert result.ending == "rounds"
    assert all((side.units, len(side.move_seconds)) == (2, 2) for side in result.sides)
    assert all(side.battle_value > 0 for side in result.sides)
