from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sds.initiative import SYSTEMS, RefereedGame, RefereedUnit, Setup, muster, referee, saves

quick = settings(derandomize=True, max_examples=20, deadline=None, database=None)
rows = st.fixed_dictionaries(
    {
        "side": st.sampled_from("ABCD"),
        "unit": st.sampled_from(["Wasp", "Atlas", "Wasp #2"]),
        "formation": st.sampled_from(["One", "Two", "Three"]),
        "bonus": st.integers(-3, 5).map(str),
        "pilot": st.integers(1, 10).map(str),
        "gunner": st.integers(1, 10).map(str),
        "power": st.integers(1, 6).map(str),
        "weight": st.sampled_from(["20", "medium", "75", "assault"]),
        "drive": st.integers(1, 20).map(str),
        "keywords": st.sampled_from(["", "character", "psyker"]),
        "events": st.sampled_from(["", "critical", "damage=30"]),
    }
)
rosters = st.lists(rows, min_size=1, max_size=25).map(
    lambda listed: muster(RefereedUnit.from_row(row, "here") for row in listed)
)
seeds = st.integers(0, 2**32)


def due(system, unit):
    """How often a unit acts in a round."""
    if system == "segmented":
        return unit.drive + unit.gunner[0]
    if system == "phased":
        return 4 + ("psyker" in unit.keywords)
    return 1


@pytest.mark.parametrize("system", SYSTEMS)
@quick
@given(units=rosters, seed=seeds)
def test_each_unit_acts_as_often_as_it_should_and_a_seed_fixes_the_order(system, units, seed):
    round_ = referee(system, units, seed=seed)
    assert round_ == referee(system, units, seed=seed)
    expected = Counter({(unit.side, unit.name): due(system, unit) for unit in units})
    assert len(round_.order) == expected.total()
    if system != "point-and-move":
        assert Counter(s.side for s in round_.order) == Counter(s for s, _ in expected.elements())
    if system != "simultaneous":  # which names units only when it has their plots
        game = RefereedGame(Setup(system, units, seed), ["auto"])
        assert Counter((s.owner or s.side, s.unit) for s in game.rounds[0].order) == expected


@pytest.mark.parametrize("system", [name for name in SYSTEMS if name.startswith("formation")])
@quick
@given(units=rosters, seed=seeds, data=st.data())
def test_no_choice_of_passes_breaks_the_rule(system, units, seed, data):
    game = RefereedGame(Setup(system, units, seed))
    while game.question.options:
        game.answer(data.draw(st.sampled_from(game.question.options[-2:])))
    sizes = Counter((unit.side, unit.formation) for unit in units)
    for who, size in sizes.items():
        steps = [step for step in game.rounds[0].steps if step[:2] == who]
        assert len({step.unit for step in steps if step.kind == "act"}) == size
        assert [step.pass_number for step in steps] == list(range(1, len(steps) + 1))
        assert len(steps) <= max(sizes.values())
        for at, (one, other) in enumerate(pairwise(steps)):
            if one.kind == other.kind == "pass":
                assert sum(step.kind == "act" for step in steps[at:]) == 1


@pytest.mark.parametrize("system", SYSTEMS)
@settings(quick, max_examples=5)
@given(units=rosters, seed=seeds, data=st.data())
def test_a_saved_game_resumes_and_undo_restores(system, units, seed, data):
    game = RefereedGame(Setup(system, units, seed))
    for _ in range(8):
        before = game.rounds, game.question
        answer = data.draw(
            st.sampled_from(
                ["auto", *game.question.options] if game.question.topic != "plots" else [""]
            )
        )
        game.answer(answer)
        game.undo()
        assert (game.rounds, game.question) == before
        game.answer(answer)
    resumed = saves.load(saves.dump(game), "the save")
    assert (resumed.rounds, resumed.question) == (game.rounds, game.question)


@pytest.mark.parametrize("system", sorted(SYSTEMS.keys() - {"phased", "segmented"}))
def test_the_seed_matters_wherever_there_are_dice(system):
    row = {"formation": "One", "unit": "u", "pilot": "5", "weight": "50"}
    units = muster(RefereedUnit.from_row(row | {"side": side}, "here") for side in "ABCD")
    assert len({tuple(referee(system, units, seed=seed).order) for seed in range(10)}) > 1
