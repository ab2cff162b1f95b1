"""The coach, on games in which the mistake and the luck are known."""

import json
from dataclasses import replace

import pytest

from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.contenders import Contender
from sds.battle.hexes import FACINGS, HALF_TURN
from sds.battle.moves import occupancy, reach
from sds.battle.poses import Pace
from sds.battle.sight import bearing_to, nearest_facing
from sds.battle.state import Phase
from sds.model.chance import chance_by_battle_value, chance_of
from sds.report.coach import coach
from sds.report.sides import is_enemy, names_in
from sds.wire.recording import read_recording, write_recording
from tests.fixtures.games import FOUGHT_OUT
from tests.report.games import FIRST_RELEASE, demo_start, mirror_game


class Blunderer(ModelPlayer):
    """Plays as SDS does, but once walks up to an enemy and turns its back."""

    def __init__(self):
        super().__init__(Contender("sds"), 1, False)
        self.blunder = self.before = None

    def take_turn(self, game):
        turn = game.turn()
        if self.blunder or turn.phase is not Phase.MOVEMENT or turn.battle.round < 2:
            return super().take_turn(game)
        battle = turn.battle
        board, unit = battle.board, battle.by_id[turn.actors[0].unit]
        moves = reach(board, unit, occupancy(board, unit, battle.units))
        for index, pose in enumerate(moves.poses):
            place = board.hex_at(pose["hex"])
            for enemy in battle.enemies:
                away = (nearest_facing(bearing_to(place, enemy.at.hex)) + HALF_TURN) % FACINGS
                safe = pose["pace"] <= Pace.RUN and not pose["falls"] and not pose["prone"]
                near = enemy.done and place.distance(enemy.at.hex) in (2, 3)
                if safe and near and pose["facing"] == away and pose["hexes"] < 3:
                    self.blunder, self.before = (battle.round, unit.id), game.copy()
                    return game.play(unit.id, moves.order(index))
        return super().take_turn(game)


def coaching_of(path):
    recording = read_recording(path)
    return coach(recording, names_in(recording))


def opening(recording, path, rounds, change=lambda turn: None):
    turns = [t for t in read_recording(recording).activations() if t.request.battle.round <= rounds]
    for turn in turns:
        change(turn)
    write_recording(path, turns)
    return path


def test_a_planted_blunder_is_among_the_first_three_and_its_better_move_is_legal(tmp_path):
    red = Blunderer()
    mirror_game(tmp_path / "game.sdsrec", 1, red, last_round=8)
    coaching = coaching_of(tmp_path / "game.sdsrec")
    worst = {(move.round, move.unit.id): move for move in coaching.mistakes[:3]}
    assert coaching.moves_judged > 10
    assert red.blunder in worst
    found = worst[red.blunder]
    red.before.play(found.unit.id, found.best.order)  # the model refuses an illegal move
    assert red.before.battle(0).by_id[found.unit.id].at.hex == found.better.path[-1]
    assert found.advice.startswith("Better was to ")


def test_a_freak_loss_is_put_down_to_dice(tmp_path):
    def behead(turn):
        battle = turn.request.battle
        if battle.round == 2 and not turn.request.actors:
            battle.units[0].removal.round, battle.units[0].removal.cause = 2, "destroyed"

    plain = coaching_of(opening(FOUGHT_OUT, tmp_path / "plain.sdsrec", 2)).swings[-1]
    freak = coaching_of(opening(FOUGHT_OUT, tmp_path / "freak.sdsrec", 2, behead)).swings[-1]
    assert freak.choice == plain.choice is not None
    assert freak.after < plain.after - 0.1


def test_moves_in_a_lost_cause_are_ranked_by_the_cost_that_is_shown(tmp_path):
    def hopeless(turn):
        for unit in filter(is_enemy, turn.request.battle.units):
            unit.battle_value //= 20
            unit.crew.gunnery = 8

    mistakes = coaching_of(opening(FOUGHT_OUT, tmp_path / "lost.sdsrec", 8, hopeless)).mistakes
    shown = [(move.points_lost, move.cost) for move in mistakes]
    assert sum(move.points_lost == 0 for move in mistakes) > 2
    assert shown == sorted(shown, reverse=True)
    assert mistakes != sorted(mistakes, key=lambda move: -move.chance_lost)


def test_the_chance_is_even_between_equals_and_follows_losses():
    lance = demo_start().units[:4]
    battered = [replace(unit, weapons=(), battle_value=300) for unit in lance]
    assert chance_of(lance, lance) == chance_by_battle_value(900, 900) == 0.5
    assert 0.5 < chance_of(lance, lance[:3]) < chance_of(lance, lance[:2]) < chance_of(lance, [])
    assert chance_of(battered, lance) == pytest.approx(1 - chance_of(lance, battered))
    assert chance_of(battered, lance) < 0.2


def blind(turn):
    turn.request.battle.rules.double_blind = True


def airborne(turn):
    turn.request.battle.units[-1].kind = "vtol"


@pytest.mark.parametrize(
    ("change", "words"), [(blind, "Under double blind"), (airborne, "Enforcer ENF-4R (vtol)")]
)
def test_it_says_when_it_cannot_judge(sds, tmp_path, change, words):
    game = opening(FOUGHT_OUT, tmp_path / "game.sdsrec", 2, change)
    coaching = coaching_of(game)
    assert (coaching.swings, coaching.mistakes) == ([], [])
    assert words in coaching.limits[0]
    assert words in sds("explain", game, "--round", 2, "--unit", "Hunchback").err


def test_a_first_release_recording_is_coached_but_for_its_dice(tmp_path):
    coaching = coaching_of(opening(FIRST_RELEASE, tmp_path / "game.sdsrec", 2))
    assert [swing.choice for swing in coaching.swings] == [None, None]
    assert "dice cannot be told from choice" in coaching.limits[0]
    assert coaching.moves_judged > 4


def test_explain_coaches_an_opponent_s_unit(sds):
    (move,) = json.loads(
        sds("explain", FOUGHT_OUT, "--round", 3, "--unit", "Hunchback", "--json").out
    )
    best, played = move["choices"]
    assert move["coached"]
    assert played["summary"].endswith(move["played"].partition(" move in ")[2])
    assert best["summary"] in move["why"]
    assert "played:" in sds("explain", FOUGHT_OUT, "--round", 3, "--unit", "Hunchback").out


def test_explain_calls_a_near_tie_s_rival_what_its_table_does(sds):
    told = (sds("explain", FOUGHT_OUT, "--round", 1, "--unit", unit).out for unit in (1, 2, 3, 4))
    tie = next(out for out in told if "near tie" in out)
    assert "near tie: the first runner-up was" in tie
    assert "runner-up: " in tie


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


def test_the_page_draws_the_chance_and_a_better_move(show, tmp_path):
    page = show(opening(FOUGHT_OUT, tmp_path / "game.sdsrec", 5), "--coach")
    assert page.locator("#chance .round").count() == page.locator("#chance .dice").count() == 5
    assert "an estimate" in page.inner_text("#coach")
    page.locator("#mistakes button").first.click()
    assert page.inner_text("#why").startswith("Better was to ")
    assert page.is_visible("#map .advice .body")
