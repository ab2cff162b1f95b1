"""`sds megamek`, clicked through as a player would. Each test leaves screenshots in its folder."""

import re
import signal
import sys
import zipfile
from pathlib import Path

import psutil
import pytest

from sds.cli.interrupts import STOPPED
from sds.megamek.building.compiler import read_sources, running_compiler
from sds.megamek.installation.java import find_java
from sds.wire.v1 import battle_pb2
from tests.cli.ctrl_c import interrupt, moments
from tests.window.desk import PRIVATE_NETWORK
from tests.window.steps import (
    WAITING_FOR_ME,
    enlarge,
    formations,
    has_moved,
    host_a_game,
    leave_the_game,
    open_megamek,
    orders_given,
    play_until,
    recorded,
    right_click_the_map,
    say,
    set_up_one_of_each,
)


def test_add_bot_gives_sds_which_fights_princess_and_offers_its_report(desk):
    open_megamek(desk)
    set_up_one_of_each(desk, "kill the Atlas")
    desk.click("Jenner", "row")
    desk.menu(desk.find("Jenner", "row"), r"^Configure\.\.\.", button=3)
    desk.fill("Gunnery:", "2", window="Jenner")
    desk.click("Okay", window="Jenner")
    desk.find("Jenner.*2/5", "row")
    desk.photograph("lobby")
    desk.click("I'm Done")
    play_until(desk, lambda: desk.all("Open the battle report", "button"))
    desk.photograph("victory")
    desk.click("Open the battle report")
    desk.until((desk.folder / "opened").exists, "the browser")

    (turns,) = recorded(desk, "SDS")
    assert {turn.fallback for turn in turns} == {""}
    assert {turn.request.battle.round for turn in turns} == {0, 1, 2}
    assert formations(turns[-1]) == [("Alpha", "Sweep")]
    assert turns[0].request.settings.level == 4
    ours = [u for u in turns[0].request.battle.units if u.allegiance == battle_pb2.ALLEGIANCE_OWN]
    assert [unit.crew.gunnery for unit in ours] == [4, 4, 2, 4]
    assert not turns[0].request.battle.mission.destination_edge
    given = [(each.source, each.text) for each in turns[0].request.battle.objectives]
    assert given == [("options", ""), ("options", ""), ("words", "kill the Atlas")]
    assert recorded(desk, "Princess") == []
    assert "flank" not in desk.terminal
    (report,) = (desk.data / "reports").glob("*.html")
    assert (desk.folder / "opened").read_text().strip() == report.as_uri()

    desk.click("^No$", window="Save Units")
    desk.java.terminate()
    desk.sds.wait(120)
    assert not desk.java.is_running()


@pytest.mark.slow
def test_a_save_that_is_loaded_again_has_the_same_bots_and_quitting_leaves_nothing(desk):
    open_megamek(desk)
    set_up_one_of_each(desk)
    desk.click("I'm Done")
    play_until(desk, lambda: has_moved(desk, "SDS"))
    desk.find(WAITING_FOR_ME, "label")
    desk.menu(desk.find("^File$", window="Host"), "(?i)quick ?save")
    save = desk.home / "savegames" / "quicksave.sav.gz"
    desk.until(save.exists, "the save")
    leave_the_game(desk)
    children = psutil.Process(desk.sds.pid).children(recursive=True)
    desk.click("(?i)^quit$")
    assert desk.sds.wait(120) == 0
    assert psutil.wait_procs(children, 10)[1] == []

    desk.start()
    desk.click("^No$", window="Welcome")
    desk.click("(?i)load a saved game")
    desk.fill("File Name", f"{save.name}\n")
    desk.click("Okay", window="Start Game")
    enlarge(desk)
    desk.menu(desk.find("^Game$", window="Host"), "Replace Player")
    desk.find("SDS plays", "label")
    desk.photograph("replace")
    desk.click("^Ok$")
    desk.until(lambda: "Resuming in round" in desk.terminal, "SDS to resume")
    play_until(desk, lambda: has_moved(desk, "SDS", game=1))
    desk.photograph("resumed")

    turns = recorded(desk, "SDS")[1]
    assert {turn.fallback for turn in turns} == {""}
    assert formations(turns[-1]) == [("Alpha", "Sweep")]
    assert turns[0].request.settings.level == 4
    assert "Princess plays this seat" in desk.terminal
    assert recorded(desk, "Princess") == []


@pytest.mark.slow
def test_an_ally_takes_orders_from_the_map_s_menu_and_morale_from_its_own(desk):
    open_megamek(desk)
    set_up_one_of_each(desk)
    say(desk, "SDS: team 1")
    desk.find("I have taken that place", "text")
    desk.menu(desk.find("^SDS$", "button", "Host"), "Give up hopeless battles")
    desk.click("I'm Done")
    play_until(desk, lambda: has_moved(desk, "SDS"))
    desk.find(WAITING_FOR_ME, "label")
    right_click_the_map(desk, "Orders for SDS", "^Alpha$", "^Hold")
    (order,) = desk.until(lambda: orders_given(desk, "SDS"), "the order")
    desk.photograph("ordered")

    assert re.fullmatch(r'"Alpha" hold \d{4}', order.text)
    assert (order.sender, order.response.accepted) == ("Host", True)
    assert not recorded(desk, "SDS")[0][0].request.settings.morale


@pytest.mark.slow
def test_a_stock_scenario_s_bots_are_sds(desk):
    open_megamek(desk)
    desk.click("(?i)start a scenario")
    desk.fill("File Name", "DragonHunt.mms\n")
    desk.click("Okay", window="Game Options")
    desk.click("Okay", window="Planetary")
    desk.find("SDS plays", "label")
    for _ in ("Kurita", "Davion"):
        desk.menu(desk.find("^Me$", "choice"), "^Princess$")
    desk.photograph("players")
    desk.click("Okay", window="Set Scenario")
    desk.fill("Your Name", "Host")
    desk.click("Okay", window="Start Game")
    enlarge(desk)
    play_until(desk, lambda: has_moved(desk, "Kurita") and has_moved(desk, "Davion"))
    desk.photograph("scenario")

    for player in ("Kurita", "Davion"):
        (turns,) = recorded(desk, player)
        assert {turn.fallback for turn in turns} == {""}
        ((name, formation),) = formations(turns[-1])
        assert (name, bool(formation)) == ("Lance 1", True)
        assert f"has taken the seat of {player}" in desk.terminal


@pytest.mark.slow
def test_princess_finishes_the_game_when_the_terminal_is_closed(desk):
    open_megamek(desk)
    set_up_one_of_each(desk)
    desk.click("I'm Done")
    play_until(desk, lambda: has_moved(desk, "SDS"))
    desk.sds.send_signal(signal.SIGHUP)
    desk.sds.wait(60)
    desk.find("service has ended.*Princess plays", "text", "^SDS$")
    desk.photograph("service-ended")
    desk.click("^OK$", window="^SDS$")
    play_until(desk, lambda: desk.all("^No$", window="Save Units"))
    assert "Traceback" not in desk.terminal


@pytest.mark.slow
def test_megamek_starts_with_princess_when_the_bridge_cannot_be_built(desk):
    (desk.folder / "settings").mkdir()
    (desk.folder / "settings" / "renames.txt").write_text("this is no rename")
    desk.start()
    desk.find("SDS cannot play.*renames.txt.*Princess plays", "text", "^SDS$")
    desk.photograph("no-bridge")
    desk.click("^OK$", window="^SDS$")
    desk.click("^No$", window="Welcome")
    host_a_game(desk)
    desk.click("Add Bot")
    desk.click("Okay", window="Configure Princess")
    desk.click("Cancel", window="Read The Bot")
    desk.find("Princess: Hi", "text")


@pytest.mark.slow
def test_megamek_starts_without_sds_when_its_cache_cannot_be_written(desk):
    desk.start(SDS_CACHE_DIR=str(desk.folder / "browser" / "cache"))
    desk.find("^No$", window="Welcome")
    assert "starts without SDS, so its bots are Princess" in desk.terminal
    assert "browser/cache" in desk.terminal


@pytest.mark.slow
def test_mekhq_s_calls_seat_sds_in_one_scenario_after_another(desk, megamek):
    classes = desk.folder / "classes"
    with running_compiler(find_java()) as compiler:
        sources = read_sources(Path(__file__).parent / "mekhq")
        found = compiler.compile(sources, megamek.classpath, classes, {})
    assert [fault for outline in found.values() for fault in outline.faults] == []
    with zipfile.ZipFile(desk.home / "MekHQ.jar", "w") as jar:
        for file in classes.rglob("*.class"):
            jar.write(file, file.relative_to(classes))
    desk.start(command="mekhq")
    log = Path(next(f.path for f in desk.java.open_files() if f.fd == 2))
    assert desk.sds.wait(400) == 0, desk.terminal

    printed = log.read_text()
    assert "The library is MekHQ's.\ngRPC is at null" in printed
    assert printed.count("campaign-OpFor") == printed.count("campaign-Allies") == 2
    games = recorded(desk, "OpFor")
    assert len(games) == 2
    for turns in games:
        assert {turn.fallback for turn in turns} == {""}
        assert [force.name for force in turns[-1].response.forces] == ["OpFor Lance"]
        assert turns[0].request.battle.mission.home_edge == "N"


@pytest.mark.slow
def test_ctrl_c_at_any_moment_says_whether_megamek_is_still_open(desk, display):
    words = [*PRIVATE_NETWORK, sys.executable, "-m", "sds", "megamek", "--megamek", desk.home]
    endings = [
        interrupt(words, desk.folder / str(number), seconds, DISPLAY=display)
        for number, seconds in enumerate(moments("megamek", 12))
    ]
    assert {(said, len(games)) for said, games in endings} == {
        (STOPPED, 0),
        ("SDS has stopped, but MegaMek is still open, and Princess plays its bots.", 1),
    }
