"""The seat's side of the chat, against a stand-in for the bridge."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from sds.megamek.play import panel
from sds.megamek.play.connection import SeatView
from sds.megamek.play.conversation import Conversation
from sds.megamek.play.plan import Plan
from sds.megamek.play.voice import Public
from sds.megamek.running.server import PlayerState
from sds.wire.v1 import battle_pb2, bot_pb2


def view_of(phase="MOVEMENT", **teams):
    players = [
        PlayerState(name, number, team, "N", False, number == 0, True, False)
        for number, (name, team) in enumerate(({"SDS": 1} | teams).items())
    ]
    return SeatView(1, phase, 0, players[0], tuple(players), 1, True, {}, (), "")


@pytest.fixture
def seat():
    seat = Mock()
    seat.instruct.return_value.getReplyList.return_value = ["the reply"]
    seat.talk = Conversation(Plan("", 0, "SDS"), Mock(), lambda _: None)
    seat.talk.take(Mock(seat=seat))
    return seat


def test_a_burst_from_the_panel_is_passed_on_as_one(seat, monkeypatch):
    monkeypatch.setattr(panel, "BURST_SECONDS", float("inf"))
    view = view_of(Ann=1)
    for line in ("av : 6", "br : 8", "cl", "hold"):
        seat.talk.hear(f"Ann: SDS: {line}", view)
    assert [call.args[1] for call in seat.instruct.call_args_list] == ["av : 6\nbr : 8\ncl", "hold"]


def test_a_preset_of_the_player_s_own_is_spelt_out():
    sliders = battle_pb2.Sliders(aggression=9, bravery=8, self_preservation=1, caution=2, herding=3)
    known = {"Pirate": battle_pb2.Mission(character=sliders).SerializeToString()}
    assert panel.spelt_out("be : Pirate", known.get).splitlines() == [
        *("aggression 9", "bravery 8", "self-preservation 1", "caution 2", "herding 3"),
        "withdrawal off",
    ]
    assert panel.spelt_out("be : Nobody", known.get) == "be : Nobody"


def test_an_enemy_states_its_objective_in_the_lobby_and_alone_hears_the_answers(seat):
    seat.talk.hear("Bob: SDS: kill the Atlas", view_of("LOUNGE", Bob=2))
    playing = view_of(Bob=2)
    seat.talk.note_new_game(playing)
    seat.talk.volunteer(playing)
    seat.talk.hear("Bob: SDS: objective: hold 0815", replace(playing, round=2))
    seat.instruct.assert_called_once_with("Bob", "enemy objective: kill the Atlas")
    assert [call.args[0] for call in seat.whisper.call_args_list] == [1, 1]
    seat.tellTeam.assert_not_called()


def test_an_objective_from_the_lobby_waits_for_the_map(seat):
    seat.talk.hear("Ann: SDS: hold 0815", view_of("LOUNGE", Ann=1))
    seat.talk.note_new_game(view_of("EXCHANGE", Ann=1))
    seat.talk.volunteer(view_of("EXCHANGE", Ann=1))
    seat.instruct.assert_not_called()
    seat.talk.volunteer(view_of("DEPLOYMENT", Ann=1))
    seat.instruct.assert_called_once_with("Ann", "objective: hold 0815")


@pytest.mark.parametrize(
    ("round_", "line", "passed_on"),
    [
        (1, "hold 0815", ["enemy objective: hold 0815"]),
        (1, "flank left", []),
        (2, "clear objectives", []),
        (5, "what are my objectives?", ["enemy objective: "]),
    ],
)
def test_an_enemy_states_an_objective_in_the_first_round_and_may_always_ask(
    seat, round_, line, passed_on
):
    seat.talk.hear(f"Bob: SDS: {line}", replace(view_of(Bob=2), round=round_))
    assert [call.args[1] for call in seat.instruct.call_args_list] == passed_on
    assert (seat.whisper.called, seat.announce.called) == (bool(passed_on), not passed_on)
    seat.tellTeam.assert_not_called()


def test_words_that_are_no_objective_are_quoted_in_the_lobby(seat):
    seat.talk.hear("Bob: SDS: get 2 of Convoy to safety", view_of("LOUNGE", Bob=2))
    assert "I did not understand 'safety'" in seat.whisper.call_args.args[1]


@pytest.mark.parametrize(("teams", "offers"), [({"Bob": 2}, 1), ({"Ann": 1, "Bob": 2}, 0)])
def test_it_offers_once_to_concede_and_never_for_a_person(seat, teams, offers):
    for _ in range(2):
        turn = bot_pb2.Activation(response=bot_pb2.ActivateResponse(concedes=True))
        seat.talk.note_turn(turn, view_of(**teams))
    assert [call.args for call in seat.command.call_args_list] == [("/defeat",)] * offers


@pytest.mark.parametrize(("teams", "answers"), [({}, [("/victory",)]), ({"Ann": 1}, [])])
def test_an_ally_leaves_a_bot_s_concession_for_the_player_to_accept(seat, teams, answers):
    view = view_of(**teams)
    foe = replace(view.me, name="Foe", id=9, team=2)
    call = "***Server: Foe wants to admit defeat - type /victory to accept the surrender."
    seat.talk.hear(call, replace(view, players=(*view.players, foe)))
    assert [call.args for call in seat.command.call_args_list] == answers


@pytest.mark.parametrize(("options", "lines"), [({}, 1), ({"advancedRules/double_blind": "on"}, 0)])
def test_everybody_hears_once_of_a_win_on_objectives_unless_it_is_secret(seat, options, lines):
    turn = bot_pb2.Activation(response=bot_pb2.ActivateResponse(verdict="won"))
    for _ in range(2):
        seat.talk.note_turn(turn, replace(view_of(Bob=2), options=options))
    assert [call.args for call in seat.announce.call_args_list] == [(Public.WON.value,)] * lines


def test_morale_is_on_until_it_is_turned_off(seat):
    seat.talk.set_morale(False)
    sent = [bot_pb2.Settings.FromString(call.args[0]) for call in seat.configure.call_args_list]
    assert [settings.morale for settings in sent] == [True, False]
