"""What `sds megamek` needs no window for."""

import shutil
import sys
from pathlib import Path

import pytest

from sds.cli import desktop
from sds.megamek.play import chat
from sds.megamek.play.connection import SeatView
from sds.megamek.running.server import PlayerState
from sds.megamek.window.choices import Choices
from sds.megamek.window.program import Program


def test_a_bot_s_level_is_remembered_by_its_name(tmp_path):
    Choices(tmp_path / "bots.json").choose("Zoë", 2)
    again = Choices(tmp_path / "bots.json")
    assert (again.level_of("Zoë"), again.level_of("Another")) == (2, 5)


def test_morale_is_on_in_the_release_s_file_and_is_remembered_beside_its_levels(tmp_path):
    file = Path(shutil.copy(Path(__file__).parents[1] / "fixtures/77a6401/bots.json", tmp_path))
    choices = Choices(file)
    assert choices.morale
    choices.choose_morale(False)
    assert (Choices(file).morale, Choices(file).levels) == (False, {"SDS": 2})


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"format": 1, "levels": {}, "morale": 0}',
        '{"format": 2, "levels": {}}',
        '{"format": 1, "levels": {"SDS": 9}}',
    ],
)
def test_choices_that_cannot_be_read_are_named_and_left_alone(tmp_path, caplog, text):
    file = tmp_path / "bots.json"
    file.write_text(text)
    choices = Choices(file)
    choices.choose("SDS", 3)
    assert (choices.level_of("SDS"), file.read_text()) == (3, text)
    assert str(file) in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_is_said_in_the_terminal_and_to_whoever_used_the_icon(sds, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    opened = []
    monkeypatch.setattr(desktop.webbrowser, "open", opened.append)
    ran = sds("megamek", "--from-icon")
    assert (ran.status, len(opened)) == (1, 1)
    assert "MegaMek needs a screen" in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_a_display_that_does_not_answer_is_named(sds, megamek, monkeypatch):
    monkeypatch.setenv("DISPLAY", "/no/such/display")
    monkeypatch.setattr(Program, "start", lambda *_: pytest.fail("MegaMek was started"))
    ran = sds("megamek")
    assert ran.status == 1
    assert "MegaMek cannot open a window" in ran.err
    assert "/no/such/display" in ran.err


def view_of(me, phase, **teams):
    players = {
        name: PlayerState(name, number, team, "N", False, name != "Ann", True, False)
        for number, (name, team) in enumerate(teams.items())
    }
    return SeatView(1, phase, 0, players[me], tuple(players.values()), 1, True, {}, (), "")


@pytest.mark.parametrize(
    ("me", "phase", "teams", "answers"),
    [
        ("OpFor", "LOUNGE", {"Ann": 1, "OpFor": 2}, True),
        ("OpFor", "LOUNGE", {"Ann": 1, "OpFor": 2, "SDS": 3}, False),
        ("OpFor", "MOVEMENT", {"Ann": 1, "OpFor": 2}, True),
        ("OpFor", "MOVEMENT", {"Ann": 1, "OpFor": 2, "Ally": 1}, False),
        ("Ally", "MOVEMENT", {"Ann": 1, "SDS": 2, "Ally": 1}, True),
    ],
)
def test_it_answers_to_sds_unless_another_is_meant(me, phase, teams, answers):
    assert bool(chat.addressed("Ann: sds: status", view_of(me, phase, **teams), ())) == answers
