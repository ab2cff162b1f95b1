"""Trials: the rest of a round, played out many times."""

import numpy as np
import pytest

from sds.model.chance import chance_of, chances_after, sides_of
from sds.model.quick.trial import Opening, Trial
from tests.report.scenes import NORTH, SOUTH, deployed

NEAR = [("Hunchback", 4, 1, SOUTH)], [("Griffin", 4, 4, NORTH)]


def trial_of(game):
    return Trial(game.position.copy())


def test_a_trial_leaves_its_position_alone_and_repeats_itself():
    trial = trial_of(deployed(*NEAR))
    start, plays = trial.start(), trial.play(range(3), 4)
    assert plays.shape == (3, 4, 2)
    assert len(np.unique(plays["points"])) > 6
    assert (trial.start() == start).all()
    assert (trial.play(range(3), 4) == plays).all()


def test_a_move_changes_no_roll_of_a_fight_that_it_has_no_part_in():
    blue, red = (
        [("Hunchback", 4, 1, SOUTH), ("Vedette", 4, 26, SOUTH)],
        [("Vedette", 4, 3, NORTH), ("Hetzer", 4, 28, NORTH)],
    )
    game = deployed(blue, red)
    state = game.position.state
    for index in (1, 2, 3):
        state.units[index].done = True
    state.table.turn_count, state.table.turns[0].side = 1, 0
    trial = trial_of(game)
    options = trial.options(1)
    best, worst = (
        trial.play([0], 20, Opening(0, options, int(choice)))[0]["points"]
        for choice in (options.best, options.merits.argmin())
    )
    assert (best[:, 2] != worst[:, 2]).any()
    assert len(np.unique(best[:, [1, 3]])) > 3
    assert (best[:, [1, 3]] == worst[:, [1, 3]]).all()


def test_the_chance_from_tallies_is_the_chance_of_the_units_that_they_describe():
    game = deployed([*NEAR[0], ("Atlas", 2, 1, SOUTH)], [*NEAR[1], ("Manticore", 6, 4, NORTH)])
    sides, start = sides_of(game.battle(0)), trial_of(game).start()
    game.position.state.table.last_round = 2
    game.play_quickly()
    game.position.unit(2).prone = True
    end = trial_of(game).start()
    assert (end["points"] < start["points"]).any()
    reckoned = chances_after(sides, game.position.indices, start, end)
    assert reckoned == pytest.approx(chance_of(*sides_of(game.battle(0))))
