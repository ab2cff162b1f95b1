"""Fitting weights from single moves."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from sds.arena.fitting import exploration as straying
from sds.arena.fitting import study as studying
from sds.arena.fitting.exploration import Exploration
from sds.arena.fitting.scrimmage import nth_ground
from sds.arena.fitting.search_space import UNFITTED
from sds.arena.fitting.study import Study
from sds.arena.matches.contenders import PARTNERS
from sds.planner.weights import Weights

START = Weights.load()


def concluded(study, effects, rounds=4000):
    """The study's weights, after made-up rounds in which some terms' strays paid more or less."""
    dice = np.random.default_rng(1)
    exploration = dice.normal(0, 0.2, (rounds, len(study.dimensions)))
    surprises = exploration @ [effects.get(each.name, 0) for each in study.dimensions]
    surprises += dice.normal(0, 0.3, rounds)
    rows = np.column_stack([exploration, exploration.sum(axis=1), np.ones(rounds), surprises])
    return study.conclusion(rows.T @ rows)


def test_a_term_whose_strays_paid_gains_weight_and_the_rest_keep_theirs():
    found = concluded(Study.of(["engage"], START), {"cover": 0.6, "keep_near": -0.5})
    shares = {name: found[name] / START[name] for name in START if START[name]}
    assert shares.pop("cover") == pytest.approx(1.6, abs=0.1)
    assert shares.pop("keep_near") == pytest.approx(0.5, abs=0.1)
    assert shares == pytest.approx(dict.fromkeys(shares, 1), abs=0.1)
    assert all(found[name] == START[name] for name in (*UNFITTED, "life", "enemy_whim"))


def test_a_few_rounds_move_a_weight_less_than_many_do():
    study = Study.of(["engage"], START)
    few, many = (concluded(study, {"cover": 2}, rounds)["cover"] for rounds in (20, 4000))
    assert START["cover"] < few < many


def test_a_study_cannot_take_a_tactic_s_character_away():
    study = Study.of(["flank"], START)
    found = concluded(study, {"flank.swing": -5})
    assert found.factors("flank")["swing"] == pytest.approx(1 / 1.6, abs=0.001)
    assert found["cover"] == START["cover"]


@pytest.mark.parametrize(("side", "sign"), [(0, 1), (1, -1)])
def test_a_stray_is_the_departure_from_the_average_choice(side, sign, monkeypatch):
    monkeypatch.setattr(straying, "_price_of_a_round", lambda _: 0.02)
    exploration, noted, taken = Exploration(np.random.default_rng(1)), [], []
    terms = {"cover": np.array([0.0, 0.1]), "facing": np.array([0.0, 0.0])}
    chooser = SimpleNamespace(stake=0.5, intent=SimpleNamespace(tactic="flank"))
    for _ in range(500):
        taken.append(np.argmax(terms["cover"] + exploration.of(side)(terms, chooser)))
        noted.append(exploration.take())
    cover = sign * np.array([strayed.by_weight["cover"] for strayed in noted])
    assert 0.6 < np.mean(taken) < 0.9
    assert np.array_equal(cover > 0, taken)
    assert cover.mean() == pytest.approx(0, abs=0.01)
    assert {(s.by_weight["flank.cover"] - s.total, s.by_weight["facing"]) for s in noted} == {
        (0, 0)
    }


def test_a_lesson_has_a_row_for_each_round_and_is_the_same_every_time(duel):
    study = Study.of(["engage"], START)
    gram, names = study.lesson([duel]), [each.name for each in study.dimensions]
    assert 1 <= gram[-2, -2] <= 12
    assert gram[names.index("fire_taken"), names.index("fire_taken")] > 0
    assert np.array_equal(gram, study.lesson([duel]))


def test_a_study_meets_every_partner_and_leaves_it_to_play_in_its_own_way(duel, monkeypatch):
    seated = []

    def seat(contender, side, recorded, weights=None, noise=None):
        seated.append((contender.tactic, weights, bool(noise)))

    monkeypatch.setattr(studying, "ModelPlayer", seat)
    monkeypatch.setattr(studying, "fair_chances", lambda *_: [0.5, 0.5])
    Study.of(["engage"], START).lesson([nth_ground([duel], number) for number in range(40)])
    learners = {("", START, True), ("engage", START, True)}
    assert set(seated) == learners | {(tactic, None, False) for tactic in PARTNERS.values()}


def test_the_command_studies_and_resumes_from_its_log(sds, earlier):
    few = ("tune", "--designs", earlier, "--generations", 0, "--trial", 0, "--workers", 1)
    first = sds(*few, "--study", 2)
    assert "the study: the new weights are kept without a trial" in first.out
    assert list(json.loads(Path("tuning.json").read_bytes())["scores"]) == ["study 0"]
    assert Weights.load(Path("weights.json"))["fire_taken"] != START["fire_taken"]
    assert sds(*few, "--study", 2).out == first.out
    assert "differs in --study" in sds(*few, "--study", 3).err
    assert "nothing to fit" in sds(*few).err
