"""`sds tune` by self-play, its parts, and the opponents that it fits against."""

import json
import random
from dataclasses import replace
from pathlib import Path
from statistics import correlation, fmean, stdev

import numpy as np
import pytest

from sds.arena.engines.players import ModelPlayer
from sds.arena.fitting import scrimmage, self_play
from sds.arena.fitting.score_log import ScoreLog
from sds.arena.fitting.scrimmage import Entrant, head_to_head
from sds.arena.fitting.search_space import UNFITTED, space_of
from sds.arena.fitting.self_play import Effort, Tuner
from sds.arena.fitting.study import Study
from sds.arena.matches.contenders import PARTNERS, Contender, parse_contender
from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Match
from sds.arena.matches.sequential import Verdict, verdict
from sds.errors import SdsError
from sds.planner.terms import TERMS, under
from sds.planner.weights import Weights
from sds.tactics.plays import PLAYBOOK
from tests.model.pieces import Piece
from tests.model.table import Table


def in_turn(jobs):
    return (job() for job in jobs)


def backwards(jobs):
    return in_turn(jobs[::-1])


@pytest.fixture
def tuned(duel, tmp_path, monkeypatch):
    """Fits on a made-up game, which is won by having more of `cover` and less of `height`."""
    played = []

    def made_up(ground, first, second, third=None):
        played.append(ground.seed)
        ours, theirs = (np.log(e.weights["cover"] / e.weights["height"]) for e in (first, second))
        return 0.5 + 0.05 * (ours - theirs) + random.Random(ground.seed).gauss(0, 0.05)

    monkeypatch.setattr(self_play, "head_to_head", made_up)
    monkeypatch.setattr(self_play, "against_a_third", made_up)

    def fit(name, run=in_turn, advance=lambda _: None):
        log = ScoreLog(tmp_path / name, {})
        return Tuner("engage", [duel], Effort(4, 30, 60), 1, run, log, advance).fit(Weights.load())

    return fit, played


def test_the_search_finds_the_weights_that_matter_and_the_trial_stops_early(tuned):
    found, start = tuned[0]("log"), Weights.load()
    assert found.weights["cover"] > 1.5 * start["cover"]
    assert found.weights["height"] < start["height"] / 1.5
    assert (found.verdict, found.kept, found.pairs < 60) == (Verdict.STRONGER, True, True)
    assert all(found.weights[name] == start[name] for name in UNFITTED)


def test_a_run_that_was_stopped_ends_as_if_it_had_not_been_and_plays_no_pair_twice(tuned):
    fit, played = tuned

    def interrupt(_):
        if len(played) == 45:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit("stopped", advance=interrupt)
    resumed = fit("stopped")
    assert len(played) == len(set(played))
    assert resumed == fit("whole") == fit("in another order", backwards)


def test_a_trial_drops_weights_that_gain_on_sds_and_lose_more_to_partners(
    duel, tmp_path, monkeypatch
):
    monkeypatch.setattr(self_play, "head_to_head", lambda *_: 0.51)
    monkeypatch.setattr(self_play, "against_a_third", lambda *_: 0.4)
    log, study = ScoreLog(tmp_path / "log", {}), Study.of(["engage"], Weights.load())
    monkeypatch.setattr(Study, "conclusion", lambda study, _: study.start)
    found = Tuner("", [duel], Effort(0, 0, 10), 1, in_turn, log, lambda _: None).study(study, 0)
    assert (found.score, found.kept) == (pytest.approx(0.488), False)


def test_a_lost_worker_is_named(tuned):
    with pytest.raises(SdsError, match="worker was lost"):
        tuned[0]("log", lambda jobs: in_turn(jobs[1:]))


@pytest.mark.parametrize(("mean", "right"), [(0.5, Verdict.NO_STRONGER), (0.53, Verdict.STRONGER)])
def test_the_sequential_test_is_seldom_wrong(mean, right):
    dice, verdicts = np.random.default_rng(1), []
    for scores in dice.normal(mean, 0.06, (60, 400)).tolist():
        found = (verdict(scores[:count]) for count in range(4, len(scores), 4))
        verdicts.append(next(each for each in found if each is not Verdict.UNDECIDED))
    assert verdicts.count(right) >= 54


def test_every_weight_is_fitted_or_listed_as_not():
    start = Weights.load()
    fitted = {d.name for d in space_of("engage", start).dimensions}
    by_tactic = {name for name, term in TERMS.items() if term.by_tactic}
    assert fitted | by_tactic | set(UNFITTED) == {name for name in start if "." not in name}


@pytest.mark.parametrize("tactic", ["advance", "flank", "harass", "bombard", "entrench"])
@pytest.mark.parametrize("steps", [-50, 50])
def test_fitting_cannot_take_a_tactic_s_character_away(tactic, steps):
    space = space_of(tactic, Weights.load())
    factors = space.at(np.full(len(space.dimensions), steps)).factors(tactic)
    for name, designed in PLAYBOOK[tactic].weights.items():
        neutral = 0 if name in TERMS and TERMS[name].by_tactic else 1
        assert (factors[name] - neutral) / (designed - neutral) > 0.3


def test_equal_entrants_score_a_half_and_a_far_better_one_more(duel):
    strong, weak = Entrant(Contender("sds")), Entrant(Contender("sds", level=1))
    assert head_to_head(duel, strong, strong) == pytest.approx(0.5)
    pacifist = replace(weak, weights=Weights.load().changed({"heat_carried": 100}))
    assert head_to_head(duel, strong, pacifist) > 0.5


def with_luck_out_and_in(duel, monkeypatch, games):
    def scores():
        entrant = Entrant(replace(parse_contender("rusher"), level=2))
        grounds = (replace(duel, seed=str(seed)) for seed in range(games))
        return [scrimmage.scrimmage(ground, entrant, entrant) for ground in grounds]

    fair = scores()
    monkeypatch.setattr(scrimmage, "_luck", lambda *_: 0.0)
    return fair, scores()


def test_the_winners_are_those_from_whom_luck_is_taken(duel, monkeypatch):
    fair, raw = with_luck_out_and_in(duel, monkeypatch, 16)
    assert correlation(raw, [whole - less for whole, less in zip(raw, fair, strict=True)]) > 0.2


@pytest.mark.slow
def test_taking_luck_out_leaves_less_noise(duel, monkeypatch):
    """It is about a fifth less, which a dozen games cannot tell from none."""
    fair, raw = with_luck_out_and_in(duel, monkeypatch, 96)
    assert stdev(fair) < 0.9 * stdev(raw)
    assert abs(fmean(fair) - 0.5) < stdev(fair) / 3


def test_the_command_writes_weights_and_resumes_from_its_log(sds, earlier):
    few = ("--generations", 1, "--pairs", 4, "--trial", 4, "--workers", 1, "--tactic", "advance")
    first = sds("tune", "--designs", earlier, *few)
    assert (first.status, "advance: the new weights scored" in first.out) == (0, True)
    log, weights = (Path(name).read_text("utf-8") for name in ("tuning.json", "weights.json"))
    assert len(json.loads(log)["scores"]) == 4
    assert Weights.load(Path("weights.json"))["cover"] == Weights.load()["cover"]
    assert sds("tune", "--designs", earlier, *few).out == first.out
    assert Path("weights.json").read_text("utf-8") == weights
    assert "differs in --seed" in sds("tune", "--designs", earlier, *few, "--seed", 2).err


@pytest.mark.slow
def test_a_cluster_gives_the_scores_that_one_process_does(sds, earlier):
    distributed = pytest.importorskip("distributed")
    few = (
        "--designs",
        earlier,
        "--generations",
        1,
        "--pairs",
        4,
        "--trial",
        4,
        "--tactic",
        "flank",
    )
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        assert (
            sds("tune", *few, "--log", "far", "--scheduler", cluster.scheduler_address).status == 0
        )
    assert sds("tune", *few, "--log", "near", "--workers", 1).status == 0
    far, near = (json.loads(Path(name).read_bytes())["scores"] for name in ("far", "near"))
    assert far == near != {}


@pytest.mark.parametrize(
    ("options", "words"),
    [(("--tactic", "screen"), "not an opening"), (("--log", "weights.json"), "both name")],
)
def test_a_faulty_command_is_refused(sds, options, words):
    assert words in sds("tune", *options).err


@pytest.mark.parametrize(
    ("partner", "habit"), [("kiter", "standoff"), ("rusher", "kicks"), ("camper", "stillness")]
)
def test_a_partner_takes_its_habit_further_than_sds_and_owes_nothing_to_fitting(partner, habit):
    contender = parse_contender(partner)
    theirs = Weights.load(Path(contender.detail))
    assert contender.tactic == PARTNERS[partner]
    assert theirs.factors(contender.tactic)[habit] > PLAYBOOK[contender.tactic].weights[habit]
    assert under(theirs, contender.tactic)[habit] > 0
    stored = json.loads(Path(contender.detail).read_text("utf-8"))["weights"]
    played = [name for name in Weights.load() if name.partition(".")[0] not in PLAYBOOK]
    played += [f"{contender.tactic}.{name}" for name in Weights.load().factors(contender.tactic)]
    assert [name for name in played if name not in stored] == []


def test_the_second_side_gets_copies_of_alternate_units():
    def extra(number):
        game = fixture(Match(extra=2), number)
        assert game.forces(0, ["abcd"]) == {"Alpha": "abcd"}
        return "".join(game.forces(1, ["abcd"])["Bravo"])

    assert [extra(number) for number in range(5)] == ["ac", "ac", "bd", "bd", "ac"]


def test_luck_is_measured_in_a_game_with_artillery_and_tag():
    force = ["Thumper", Piece("Spotter", at=(5, 9))], ["Thumper", Piece("Spotter", at=(5, 13))]
    game = Table(*force, gap=18, phase="targeting", rounds=3).game.copy(seed=1)
    players = [ModelPlayer(Contender("sds"), side, recorded=False) for side in (0, 1)]
    chances = list(scrimmage.fair_chances(game, players, "luck"))
    assert chances[0] == 0.5
    assert len(chances) > 1
