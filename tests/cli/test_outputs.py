"""No option overwrites a file of the player's, and each replaces SDS's own earlier output."""

import json
import os
import pkgutil
import shutil
from pathlib import Path
from typing import get_type_hints

import pytest
import typer.main

from sds.cli import commands
from sds.cli.app import build_app
from sds.errors import SdsError
from sds.formations.corpus import TABLES
from sds.megamek.data.corpus_writer import check_corpus_folder
from sds.megamek.play.keeping import GAMES_KEPT, Recordings, data_folder, forget_old, new_file
from sds.megamek.play.summary import Summary
from sds.report.battle import BATTLE_REPORT
from sds.resources import shipped

RELEASED = Path(__file__).parents[1] / "fixtures" / "b9e5b86"
SIDES = ("formation", "IS:Alpha=2", "Clan:Omnis=2")

ONLY_READ = {
    "": {"--megamek", "--java", "--weights", "--token-file", "--designs", "--force"},
    "arena": {"--baseline"},
    "corpus check": {"--corpus"},
    "host": {"--load"},
    "initiative": {"--plots", "--map"},
    "play": {"--tls-ca"},
    "serve": {"--tls-cert", "--tls-key"},
    "tune": {"--start"},
}
"""Any other option that takes a path is held to write there."""

ARGUMENTS = {
    "initiative": [SIDES, ("--resume", "game.json")],
    "initiative --resume": [()],
    "launcher": [("--play",)],
    "report": [(RELEASED / "game.sdsrec",), (RELEASED / "arena",)],
    "tune --out": [(), (RELEASED / "game.sdsrec",)],
    "arena": [("--engine", "model", "--designs", RELEASED / "arena")],
}
"""What else a command needs before it would write, in each way that it can."""

NAMES_WRITTEN = {
    "arena --out": ["match.json", "games.jsonl", "games.csv", "misses.txt", "mishaps.txt", ".lock"],
    "corpus regenerate --out": list(TABLES),
    "docs --out": ["orders.md", "formations.svg"],
}
"""For an option that takes a folder. tests/megamek/test_launcher.py has each system's icons."""


def path_options(command, words=()):
    for name, inner in getattr(command, "commands", {}).items():
        yield from path_options(inner, (*words, name))
    for option in command.params:
        hint = str(get_type_hints(command.callback)[option.name])
        takes_path = "Path" in hint or option.metavar in ("FILE", "DIR", "FOLDER")
        if takes_path and option.param_type_name == "option":
            yield " ".join(words), option.opts[0]


def writing_options():
    app = build_app(module.name for module in pkgutil.iter_modules(commands.__path__))
    for command, option in path_options(typer.main.get_command(app)):
        if option not in ONLY_READ[""] | ONLY_READ.get(command, set()):
            both = f"{command} {option}"
            for place, arguments in enumerate(ARGUMENTS.get(both, ARGUMENTS.get(command, [()]))):
                for name in ["", *NAMES_WRITTEN.get(both, ())]:
                    words = [*command.split(), *arguments, option]
                    yield pytest.param(words, name, id=f"{both} {place} {name}".strip())


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(("words", "inside"), list(writing_options()))
def test_a_foreign_file_is_refused_by_name_and_no_byte_changes(sds, tmp_path, words, inside):
    shutil.copy(RELEASED / "turn-order.json", tmp_path / "game.json")
    foreign = Path("mine", inside)
    foreign.parent.mkdir(exist_ok=True)
    foreign.write_text('{"format": "my campaign", "notes": "<title>Ten years of it</title>"}\n')
    before = contents(tmp_path)
    ran = sds(*words, "mine")
    assert ran.status == 1
    assert str(foreign) in ran.err
    assert {file: file.read_bytes() for file in before} == before


def test_an_earlier_output_is_replaced_but_not_one_of_another_kind(sds, tmp_path):
    page = tmp_path / "page.html"
    for seed in (1, 2):
        assert sds("initiative", *SIDES, "--seed", seed, "--html", page).status == 0
        assert f"seed {seed}" in page.read_text("utf-8")
    assert "not a battle report" in sds("report", RELEASED / "game.sdsrec", "-o", page).err
    page.write_bytes(b"")
    for _ in range(2):
        assert sds("report", RELEASED / "game.sdsrec", "--no-coach", "-o", page).status == 0
    assert "not a match's report" in sds("report", RELEASED / "arena", "-o", page).err


def test_what_a_release_wrote_is_known_as_sds_s_own(tmp_path):
    check_corpus_folder(RELEASED / "corpus")
    check_corpus_folder(shipped("corpus"))
    summary = Path(shutil.copy(RELEASED / "summary.json", tmp_path))
    Summary().write(summary)
    assert json.loads(summary.read_bytes())["result"] == "unfinished"


@pytest.mark.parametrize(
    "words",
    [("initiative", *SIDES, "--save", "x", "--html"), ("play", "--record", "x", "--summary")],
)
def test_two_outputs_cannot_share_a_file(sds, tmp_path, words):
    ran = sds(*words, tmp_path / "x")
    assert (ran.status, "cannot be both" in ran.err, contents(tmp_path)) == (1, True, {})


def test_a_game_that_is_resumed_into_another_s_file_sets_that_one_aside(sds, tmp_path, caplog):
    sds("initiative", *SIDES, "--seed", 1, "--save", "one.json")
    sds("initiative", *SIDES, "--seed", 2, "--save", "two.json")
    second = (tmp_path / "two.json").read_bytes()
    assert sds("initiative", "--resume", "one.json", "--save", "two.json").status == 0
    assert json.loads((tmp_path / "two.json").read_bytes())["seed"] == 1
    assert (tmp_path / "two-earlier.json").read_bytes() == second
    assert "two-earlier.json" in caplog.text


def test_a_named_recording_keeps_the_one_before_and_passes_over_a_foreign_file(tmp_path, caplog):
    named = Path(shutil.copy(RELEASED / "game.sdsrec", tmp_path))
    (tmp_path / "game-2.sdsrec").write_text("mine")
    recordings = Recordings(named)
    assert [recordings.new("SDS").name for _ in range(2)] == ["game.sdsrec", "game-2-2.sdsrec"]
    assert contents(tmp_path) == {
        tmp_path / "game-earlier.sdsrec": (RELEASED / "game.sdsrec").read_bytes(),
        tmp_path / "game-2.sdsrec": b"mine",
    }
    assert "game-earlier.sdsrec" in caplog.text


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and /dev/null")
def test_a_link_is_written_through_and_a_device_stays_one(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "page")
    BATTLE_REPORT.write(tmp_path / "link", "text")
    assert (tmp_path / "page").read_text() == "text"
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    BATTLE_REPORT.write(tmp_path / "pipe", "text")
    assert os.read(reader, 9) == b"text"
    os.close(reader)
    with pytest.raises(SdsError, match="page is a file"):
        BATTLE_REPORT.check(tmp_path / "page" / "inner.html")


def test_only_files_that_sds_named_are_forgotten(tmp_path, monkeypatch):
    monkeypatch.setenv("SDS_DATA_DIR", str(tmp_path))
    recordings = Recordings()

    def play(number):
        files = recordings.new(f"SDS {number:02}"), new_file("reports", f"game {number:02}.html")
        for file in files:
            file.write_text(str(number))
        forget_old()
        return files

    recording, report = play(0)
    players = [
        Path(shutil.copy2(recording, recording.with_stem(f"{recording.stem} - Copy"))),
        report.rename(report.with_name("my best win.html")),
        Path(shutil.copy2(recording, data_folder("reports") / "game 05.html")),
    ]
    games = [play(number) for number in range(1, GAMES_KEPT + 3)]
    assert [file.read_text() for file in players] == ["0"] * 3
    assert not any(file.exists() for file in (recording, *games[0], *games[1]))
    assert all(file.exists() for files in games[-GAMES_KEPT:] for file in files)
