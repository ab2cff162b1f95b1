"""Who may command the bot, and what is said to its enemy outside the chat of its seat."""

import pytest

from sds.cli.inside import WindowAudience
from sds.initiative.hosted import TurnOrder
from sds.megamek.play import chat
from sds.megamek.play.connection import SeatView
from sds.megamek.play.plan import SeatedGame
from sds.megamek.running.server import PlayerState


def view_of(teams, observers=()):
    players = [
        PlayerState(name, number, team, "N", False, number == 0, True, name in observers)
        for number, (name, team) in enumerate(teams.items())
    ]
    return SeatView(1, "MOVEMENT", 0, players[0], tuple(players), 1, True, {}, (), "")


@pytest.mark.parametrize(
    ("teams", "line", "obeyed"),
    [
        ({"SDS": 1, "Ann": 1}, "Team Chat[Ann]:  SDS: flee", True),
        ({"Red  Lance": 1, "Ann": 1}, "Team Chat[Ann]:  Red Lance: flee", True),
        ({"SDS": 1, "Ann": 1, "Team Chat[Ann]": 2}, "Team Chat[Ann]:  SDS: flee", False),
        ({"SDS": 0, "Ann": 0}, "Ann: SDS: flee", False),
        ({"SDS": -1, "Ann": -1}, "Ann: SDS: flee", False),
    ],
)
def test_only_a_teammate_is_obeyed(teams, line, obeyed):
    message = chat.addressed(line, view_of(teams), ())
    assert (message.text, message.may_command) == ("flee", obeyed)


def test_a_teammate_with_no_units_is_a_teammate():
    view = view_of({"SDS": 1, "Ann": 1}, observers=["Ann"])
    assert chat.addressed("Ann: SDS: flee", view, ()).may_command
    assert not chat.vote("***Server: Ann declares team victory at the end of the turn.", view)


def test_a_secret_order_reads_the_same_for_any_number_of_units():
    def announced(enemies, secret):
        facts = {"bonus": 0, "force": "", "force_id": -1, "acts": True, "alone": False}
        facts |= {"piloting": 5, "battle_value": 1, "speed": 5, "points": 9, "criticals": 0}
        units = [
            facts | {"id": n, "name": f"Mek {n}", "fell": False} | side
            for n in range(1 + enemies)
            for side in [{"player": n > 0, "team": 1 + (n > 0), "owner": "Bob" if n else "Ann"}]
        ]
        (line,) = TurnOrder("formation", 1).rule(1, "MOVEMENT", units, secret).announcements
        return line.replace("Ann", "Side").replace("Bob", "Side")

    assert announced(2, secret=True) == announced(4, secret=True)
    assert announced(2, secret=False) != announced(4, secret=False)


def test_the_window_s_terminal_counts_nothing_of_a_game_that_may_be_resumed(capsys):
    game = SeatedGame("SDS", None)
    game.counted.activations, game.counted.rounds = 40, 3
    WindowAudience(None).game_over(game)
    assert capsys.readouterr().out == "SDS left the game in round 3.\n"
