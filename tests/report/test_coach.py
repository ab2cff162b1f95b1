"""The coach, on games in which the mistake and the luck are known."""

import json
import re
from dataclasses import replace

import pytest

from sds.battle.board import Ground
from sds.battle.hexes import Hex
from sds.battle.objective import Aim, Area, Objective
from sds.battle.orders import MoveOrder
from sds.battle.words import Step
from sds.model.chance import chance_by_battle_value, chance_of
from sds.report.coach import Coaching, Onlooker, Swing, case_of, coach
from sds.report.coach_advice import advice, route, summary
from sds.report.coach_moves import Case
from sds.report.coach_page import coach_card
from sds.report.coach_verdicts import MOST_MISTAKES, MOST_SUSPECTS, verdict_on
from sds.report.sides import names_in
from sds.wire.recording import read_recording, write_recording
from tests.fixtures.games import AGAINST_PRINCESS, FOUGHT_OUT
from tests.model.designs import designs
from tests.planner.builders import GROUNDS
from tests.report.games import FIRST_RELEASE, demo_start
from tests.report.scenes import FIELD, NORTH, POND, SOUTH, deployed, recorded

TURN_ABOUT = MoveOrder((Step.RIGHT,) * 3)
DUEL = [("Hunchback", 4, 10, SOUTH)], [("Hunchback", 4, 13, NORTH)]


def coaching_of(path):
    recording = read_recording(path)
    return coach(recording, names_in(recording))


def opening(recording, path, rounds, change=lambda turn: None):
    turns = [t for t in read_recording(recording).activations() if t.request.battle.round <= rounds]
    for turn in turns:
        change(turn)
    write_recording(path, turns)
    return path


def cases_in(path):
    onlooker = Onlooker()
    for turn in read_recording(path).activations():
        yield from (case_of(move, onlooker.stage) for move in onlooker.watch(turn)[1])


def test_a_turned_back_is_named_and_its_better_move_is_legal(tmp_path):
    game = deployed(*DUEL)
    before = game.copy()
    (mistake,) = coaching_of(recorded(tmp_path / "game.sdsrec", game, {2: TURN_ABOUT})).mistakes
    assert "It showed its back to the enemy" in advice(mistake)
    if before.side == 0:
        before.play(1, MoveOrder())
    before.play(2, mistake.case.moves.order(mistake.better))  # the model refuses an illegal move
    assert before.battle(0).by_id[2].at.hex == route(mistake.case, mistake.better)[-1]


def test_wading_is_blamed_on_the_water(tmp_path):
    mek = designs()["Hunchback"]
    clumsy = replace(mek, internals=replace(mek.internals, piloting=8))
    game = deployed(DUEL[0], [(clumsy, 4, 13, NORTH)], FIELD.with_ground(Hex(4, 12), POND))
    game.position.state.table.dice.loaded_total = 7  # so that it keeps its feet this time
    wade = MoveOrder((Step.FORWARD,))
    (mistake,) = coaching_of(recorded(tmp_path / "game.sdsrec", game, {2: wade})).mistakes
    assert advice(mistake).startswith("It went into the water, where it falls 42% of the time.")


def test_the_advice_says_what_the_better_move_risks(tmp_path):
    hill = FIELD.with_ground(Hex(4, 12), Ground(3))
    game = deployed([("Vedette", 4, 9, SOUTH)], [("Hunchback", 4, 13, NORTH)], hill)
    (mistake,) = coaching_of(recorded(tmp_path / "game.sdsrec", game, {})).mistakes
    assert advice(mistake).startswith("It had no shot")
    assert re.search(r"The risk is that it takes \d+ damage rather than 0", advice(mistake))


def test_a_unit_is_not_told_to_walk_to_the_hex_that_it_is_in(tmp_path):
    (case,) = cases_in(recorded(tmp_path / "game.sdsrec", deployed(*DUEL), {2: TURN_ABOUT}))
    at_home = (case.moves.poses["hex"] == FIELD.index(Hex(4, 13))).nonzero()[0]
    told = {summary(case, move) for move in at_home}
    assert {"stay in 0514", "stay in 0514 and turn to face S"} <= told
    assert all(words.startswith("stay in 0514") for words in told)


def test_a_cost_within_its_margin_is_no_mistake(tmp_path):
    (case,) = cases_in(recorded(tmp_path / "game.sdsrec", deployed(*DUEL), {2: TURN_ABOUT}))
    verdict = verdict_on(case)
    assert verdict.cost > verdict.margin > 0
    assert advice(replace(verdict, margin=verdict.cost)).startswith("SDS finds no move")


def test_a_move_costs_no_more_than_its_side_had_to_gain(tmp_path):
    atlases = [("Atlas", x, 13, NORTH) for x in (3, 4, 5)]
    game = deployed([("Flea", 4, 8, SOUTH)], atlases)
    path = recorded(tmp_path / "game.sdsrec", game, {2: TURN_ABOUT})
    coaching, verdict = coaching_of(path), verdict_on(next(cases_in(path)))
    assert (verdict.chance, verdict.cost) == pytest.approx((1, 0), abs=0.01)
    assert (coaching.moves_judged, coaching.mistakes) == (3, [])


def test_what_a_move_changes_is_choice_and_not_dice(tmp_path):
    game = deployed([("Scorpion", 4, 0, SOUTH)], [("Hunchback", 4, 29, NORTH)])
    game.position.unit(1).prone = True
    game.forget_views()
    rises = {1: MoveOrder((Step.STAND,))}  # a quad needs no roll, and nobody has a shot
    (swing,) = coaching_of(recorded(tmp_path / "game.sdsrec", game, rises)).swings
    assert swing.choice == pytest.approx(swing.after - swing.before)
    assert swing.choice > 0.2


def test_a_freak_loss_is_put_down_to_dice(tmp_path):
    def behead(turn):
        battle = turn.request.battle
        if battle.round == 2 and not turn.request.actors:
            battle.units[0].removal.round, battle.units[0].removal.cause = 2, "destroyed"

    plain = coaching_of(opening(FOUGHT_OUT, tmp_path / "plain.sdsrec", 2)).swings[-1]
    freak = coaching_of(opening(FOUGHT_OUT, tmp_path / "freak.sdsrec", 2, behead)).swings[-1]
    assert freak.choice == plain.choice is not None
    assert freak.after < plain.after - 0.1


def test_a_long_game_s_rounds_add_up_and_it_takes_no_more_trials_than_a_short(monkeypatch):
    tried, play = set(), Case.play
    monkeypatch.setattr(Case, "play", lambda case, *how: tried.add(case) or play(case, *how))
    coaching = coaching_of(AGAINST_PRINCESS)
    swings = coach_card(coaching)["swings"]
    assert [s["choice"] + s["dice"] for s in swings] == [s["after"] - s["before"] for s in swings]
    assert [s["before"] for s in swings[1:]] == [s["after"] for s in swings[:-1]]
    assert len(coaching.mistakes) <= MOST_MISTAKES < len(tried) <= MOST_SUSPECTS
    assert coaching.moves_judged > 50


@pytest.mark.parametrize(
    "design", ["Hetzer", "Pegasus", "Warrior", "Pandion", "Rifles", "Gunners", "Elementals", "Roc"]
)
def test_every_kind_of_ground_unit_is_judged(tmp_path, design):
    game = deployed([("Hunchback", 4, 10, SOUTH)], [(design, 4, 13, NORTH)])
    coaching = coaching_of(recorded(tmp_path / "game.sdsrec", game, {}))
    assert (coaching.moves_judged, coaching.limits) == (1, [])
    assert coaching.swings[0].choice is not None


def test_troops_in_a_building_are_judged(tmp_path):
    town = FIELD.with_ground(Hex(4, 13), GROUNDS["h"])
    game = deployed(DUEL[0], [("Rifles", 4, 13, NORTH)], town)
    coaching = coaching_of(recorded(tmp_path / "game.sdsrec", game, {}))
    assert (coaching.moves_judged, coaching.limits) == (1, [])


def test_an_enemy_that_marks_a_unit_and_fires_at_it_is_one_attacker(tmp_path):
    game = deployed([("Spotter", 4, 10, SOUTH)], DUEL[1])
    (case,) = cases_in(recorded(tmp_path / "game.sdsrec", game, {2: TURN_ABOUT}))
    tallies, _ = case.play(case.made, range(2), 1)
    assert set(tallies["attackers"][..., case.index].flat) == {1}


def test_a_chance_is_told_as_none_or_all_only_when_it_is():
    swings = [Swing(1, 0.999, 0.001, None), Swing(2, 0.001, 1, None)]
    told = coach_card(Coaching(swings))["swings"]
    assert [(swing["before"], swing["after"]) for swing in told] == [(99, 1), (1, 100)]


HILL = Objective("hill", Aim.TAKE, ours=False, areas=(Area(Hex(4, 20)),), round=1)
FAR_APART = [("Hunchback", 4, 0, SOUTH)], [("Hunchback", 4, 20, NORTH)]


def test_leaving_an_objective_is_a_mistake_only_where_there_is_one(tmp_path):
    advance = {2: MoveOrder((Step.FORWARD,) * 4)}
    plain = coaching_of(recorded(tmp_path / "a.sdsrec", deployed(*FAR_APART), advance))
    game = deployed(*FAR_APART, objectives=(HILL,))
    scenario = coaching_of(recorded(tmp_path / "b.sdsrec", game, advance))
    (mistake,) = scenario.mistakes
    assert plain.mistakes == []
    assert (plain.swings[0].after, scenario.swings[0].after) == (0.5, 1)
    assert "objectives: its side was to control 0521" in advice(mistake)
    assert "Better was to stay in 0521" in advice(mistake)


def test_no_advice_gives_up_ground_toward_an_objective(tmp_path):
    goal = replace(HILL, round=9, areas=(Area(Hex(4, 29)),))
    game = deployed(*DUEL, objectives=(goal,))
    sets_off = MoveOrder((*TURN_ABOUT.steps, Step.FORWARD))
    case = next(cases_in(recorded(tmp_path / "game.sdsrec", game, {2: sets_off})))
    assert max(route(case, rival)[-1].distance(Hex(4, 29)) for rival in case.rivals) <= 15


def test_the_chance_is_even_between_equals_and_follows_losses():
    lance = demo_start().units[:4]
    battered = [replace(unit, weapons=(), battle_value=300) for unit in lance]
    assert chance_of(lance, lance) == chance_by_battle_value(900, 900) == 0.5
    assert 0.5 < chance_of(lance, lance[:3]) < chance_of(lance, lance[:2]) < chance_of(lance, [])
    assert chance_of(battered, lance) == pytest.approx(1 - chance_of(lance, battered))
    assert chance_of(battered, lance) < 0.2


def test_it_judges_no_game_under_double_blind(sds, tmp_path):
    def blind(turn):
        turn.request.battle.rules.double_blind = True

    game = opening(FOUGHT_OUT, tmp_path / "game.sdsrec", 2, blind)
    coaching = coaching_of(game)
    assert (coaching.swings, coaching.mistakes) == ([], [])
    assert "Under double blind" in coaching.limits[0]
    assert "Under double blind" in sds("explain", game, "--round", 2, "--unit", "Hunchback").err


def test_it_names_a_unit_that_it_cannot_judge_and_judges_the_rest(sds, tmp_path):
    def airborne(turn):
        turn.request.battle.units[-1].kind = "aero"

    game = opening(FOUGHT_OUT, tmp_path / "game.sdsrec", 2, airborne)
    coaching = coaching_of(game)
    assert coaching.moves_judged == 6
    assert "cannot play Enforcer ENF-4R (aero)" in " ".join(coaching.limits)
    told = sds("explain", game, "--round", 2, "--unit", "Enforcer").out
    assert "because the model cannot play the unit" in told


def test_it_names_terrain_and_quirks_that_it_plays_without(tmp_path):
    def strange(turn):
        turn.request.battle.board.palette[0].terrains.add(name="nebula", level=1)
        turn.request.battle.units[0].internals.traits.append("quirks")

    coaching = coaching_of(opening(FOUGHT_OUT, tmp_path / "game.sdsrec", 1, strange))
    assert coaching.moves_judged == 4
    assert re.search("without .*nebula.*quirks", coaching.limits[0])


def test_a_first_release_recording_is_coached_with_the_usual_critical_slots(tmp_path):
    def bare(turn):
        for unit in turn.request.battle.units:
            unit.ClearField("internals")

    coaching = coaching_of(opening(FIRST_RELEASE, tmp_path / "game.sdsrec", 2))
    assert coaching.moves_judged == 7
    assert "usual ones were assumed" in coaching.limits[-1]
    known = coaching_of(opening(FOUGHT_OUT, tmp_path / "known.sdsrec", 5)).swings
    guessed = coaching_of(opening(FOUGHT_OUT, tmp_path / "bare.sdsrec", 5, bare)).swings
    assert [s.choice for s in guessed] == pytest.approx([s.choice for s in known], abs=0.04)


def test_explain_coaches_an_opponent_s_unit_as_the_report_does(sds, tmp_path):
    game = recorded(tmp_path / "game.sdsrec", deployed(*DUEL), {2: TURN_ABOUT})
    (mistake,) = coaching_of(game).mistakes
    (move,) = json.loads(sds("explain", game, "--round", 1, "--unit", 2, "--json").out)
    better, played = move["choices"]
    assert (move["coached"], move["why"]) == (True, advice(mistake))
    assert played["summary"].endswith(move["played"].partition(" move in ")[2])
    assert better["summary"] in move["why"]
    assert better["score"] - played["score"] == pytest.approx(mistake.cost)
    assert "played:" in sds("explain", game, "--round", 1, "--unit", 2).out


def test_explain_calls_a_near_tie_s_rival_what_its_table_does(sds):
    told = (sds("explain", FOUGHT_OUT, "--round", 1, "--unit", unit).out for unit in (1, 2, 3, 4))
    tie = next(out for out in told if "about as good" in out)
    assert "hoice 2" in tie or "Choices 2" in tie or "All are" in tie
    assert "2. runner-up: " in tie


def test_explain_says_when_princess_took_a_turn(sds, tmp_path):
    taken = []

    def too_slow(turn):
        if turn.response.HasField("move") and len(turn.request.actors) > 1 and not taken:
            taken.append(turn.response.unit)
            turn.ClearField("response")
            turn.fallback = "deadline"

    game = opening(FOUGHT_OUT, tmp_path / "game.sdsrec", 1, too_slow)
    out = sds("explain", game, "--round", 1, "--unit", *taken).out
    assert "Movement: Princess plays Phoenix Hawk PXH-1: the service was too slow" in out


def test_the_page_draws_a_better_move(show, tmp_path):
    page = show(recorded(tmp_path / "game.sdsrec", deployed(*DUEL), {2: TURN_ABOUT}), "--coach")
    assert "an estimate" in page.inner_text("#coach")
    assert re.search("judges the moves of Meks.*battle armour", page.inner_text("#judged"))
    page.locator("#mistakes button").first.click()
    assert "Better was to " in page.inner_text("#why")
    assert page.is_visible("#map .advice .body")


@pytest.mark.parametrize("width", [1280, 390])
def test_the_graph_has_a_scale_and_keeps_its_numbers_in_view(show, page, tmp_path, width):
    page.set_viewport_size({"width": width, "height": 800})
    show(opening(FOUGHT_OUT, tmp_path / "game.sdsrec", 4), "--coach")
    assert page.locator("#chance .round").count() == page.locator("#chance .dice").count() == 4
    assert page.locator("#chance .scale").all_text_contents()[3:] == [
        "\N{MINUS SIGN}10",
        "0",
        "+10",
    ]
    page.evaluate("document.getElementById('chance').scrollIntoView({block: 'center'})")
    place = page.locator("#swing").bounding_box()["y"]
    page.locator("#chance .round").nth(2).click()
    assert page.inner_text("#swing").startswith("Round 3: ")
    page.focus("#chosen-round button")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#swing").startswith("Round 4: from 37% to 27% (choice ")
    assert page.locator("#swing").bounding_box()["y"] == pytest.approx(place, abs=12)
