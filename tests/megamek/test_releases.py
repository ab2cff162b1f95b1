"""SDS starts from each release's folder, with the options that its own starter would use."""

import io
import stat
import subprocess
import zipfile
from dataclasses import replace

import pytest

from sds.errors import SdsError
from sds.megamek.building.compiler import compile_plain
from sds.megamek.installation.install import find_installation
from sds.megamek.installation.java import find_java
from sds.megamek.window.agent import build_agent
from sds.megamek.window.java_options import players_options
from sds.megamek.window.program import Program
from sds.megamek.window.trial import try_program
from tests.releases import LAYOUTS, OPTIONS, lay_out, register, units_in

DESIGNS = ("Hunchback HBK-4G", "Griffin GRF-1N")
WORDS = (
    *("-Xmx4096m", "--add-opens", "java.base/java.util=ALL-UNNAMED"),
    *("--add-opens", "java.base/java.util.concurrent=ALL-UNNAMED", "-Dsun.awt.disablegrab=true"),
)


@pytest.fixture(autouse=True)
def _own_computer(tmp_path, monkeypatch):
    monkeypatch.setenv("SDS_CONFIG_DIR", str(tmp_path / "settings"))
    for name in ("XDG_STATE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_options_file_is_read_as_the_windows_starter_reads_it(tmp_path, encoding, line_end):
    own = '-Xss2m -Da="C:\\Jeux vidéo\\x" # -Xss9m\n\n  -Db=%EXEDIR%\\Kai\'s\n-Dc=100%_off%\n'
    (tmp_path / "MekHQ.l4j.ini").write_text(OPTIONS + own, encoding, newline=line_end)
    assert players_options(tmp_path, "MekHQ").words == (
        *WORDS,
        *("-Xss2m", "-Da=C:\\Jeux vidéo\\x", f"-Db={tmp_path}\\Kai's", "-Dc=100%_off%"),
    )
    assert players_options(tmp_path, "MegaMek").words == ()


def test_an_open_quotation_mark_is_named(tmp_path):
    (tmp_path / "MegaMek.l4j.ini").write_text('-Da="b')
    with pytest.raises(SdsError, match=r"MegaMek\.l4j\.ini has a quotation mark"):
        players_options(tmp_path, "MegaMek")


def test_the_launcher_s_options_come_after_the_file_s(tmp_path):
    (tmp_path / "MegaMek.l4j.ini").write_text(OPTIONS)
    options = {
        "global": {"megamekHeapMb": 2000, "mekhqHeapMb": 9, "renderer": "OPENGL"},
        "installations": {
            "0": {"megamekHeapMb": 6144, "extraJvmArguments": '-Da="b c" -Dd=#1', "renderer": None},
            "1": {"userDirectory": "another game's"},
        },
    }
    register(tmp_path / "MegaMek Launcher", [tmp_path, tmp_path / "other"], options=options)
    assert players_options(tmp_path, "MegaMek").words == (
        *WORDS,
        *("-Xmx6144m", "-Dsun.java2d.opengl=true", "-Da=b c", "-Dd=#1"),
    )


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("-Xmx4096", "heap"),
        ("-Xmx24m", "which is too little"),
        ("-XX:+NoSuchOption", "Unrecognized VM option 'NoSuchOption'"),
        ("--add-opens", "--add-opens requires modules"),
        ("more memory", "main class more"),
        ('-Da="b', "never closed"),
    ],
)
def test_options_that_megamek_cannot_start_with_are_left_out(megamek, tmp_path, options, why):
    (tmp_path / "lib").symlink_to(megamek.home / "lib")
    (tmp_path / "MegaMek.l4j.ini").write_text(options)
    java = find_java(megamek)
    program = Program("MegaMek", replace(megamek, home=tmp_path), java)
    trial = try_program(program, build_agent(java).flags)
    assert (trial.fault, trial.program) == ("", program)
    assert str(tmp_path / "MegaMek.l4j.ini") in trial.remark
    assert why in trial.remark


@pytest.fixture(scope="module")
def mekhq_jar(megamek, tmp_path_factory):
    sources = tmp_path_factory.mktemp("mekhq")
    (sources / "MekHQ.java").write_text(
        "package mekhq; public class MekHQ { public static void main(String[] words) {} }"
    )
    classes = compile_plain("empty-mekhq", sources, find_java(megamek))
    with zipfile.ZipFile(jar := io.BytesIO(), "w") as archive:
        archive.write(classes / "mekhq" / "MekHQ.class", "mekhq/MekHQ.class")
    return jar.getvalue()


def listing(folder):
    return {file: file.lstat().st_mtime_ns for file in folder.rglob("*")}


@pytest.mark.parametrize(
    "release",
    [
        pytest.param(each, marks=() if each == "MekHQ 0.51" else pytest.mark.slow)
        for each in LAYOUTS
    ],
)
def test_doctor_passes_in_a_release_s_folder_that_cannot_be_written(
    sds, megamek, mekhq_jar, tmp_path, release
):
    home = lay_out(release, megamek, tmp_path / "Jeux vidéo" / release, DESIGNS, mekhq_jar)
    has_own_units = (home / "userdata").is_dir()
    if has_own_units:
        (own := home / "userdata" / megamek.units_folder).mkdir(parents=True)
        units = units_in(megamek.home / megamek.units_folder)
        (own / "mine.mtf").write_bytes(units["mechs/3039u/Atlas AS7-D.mtf"])
    for path in (home, *home.rglob("*")):
        if not path.is_symlink():
            path.chmod(stat.S_IMODE(path.stat().st_mode) & 0o555)
    before = listing(home)

    ran = sds("doctor", "--quick", "--megamek", home)
    assert ran.status == 0, ran.out
    assert f"MegaMek knows {len(DESIGNS) + has_own_units} units" in ran.out
    for program in {"MegaMek", release.split()[0]}:
        has_options = f"{program}.l4j.ini" in LAYOUTS[release]
        options = f" and the options in {program}.l4j.ini" * has_options
        assert f"Java loads {program} with SDS{options}\n" in ran.out
    assert listing(home) == before


def test_doctor_tries_the_command_that_starts_megamek(sds, megamek, tmp_path, monkeypatch):
    home = lay_out("MegaMek 0.51", megamek, tmp_path / "MegaMek", DESIGNS)
    commands = []

    class Noted(subprocess.Popen):
        def __init__(self, command, **more):
            if "megamek.MegaMek" in command:
                commands.append(command)
                if "--dry-run" not in command:
                    raise SdsError("noted")
            super().__init__(command, **more)

    monkeypatch.setattr(subprocess, "Popen", Noted)
    monkeypatch.setattr("sds.cli.inside.require_display", lambda title: None)
    monkeypatch.setattr(
        "sds.megamek.window.session.try_program",
        lambda *given: replace(try_program(*given), screen_fault=""),
    )
    assert sds("doctor", "--quick", "--megamek", home).status == 0
    assert "noted" in sds("megamek").err
    doctor_s, _, started = commands
    assert [doctor_s[0], *doctor_s[3:]] == started
    assert tuple(started[1 : 1 + len(WORDS)]) == WORDS
    assert find_installation().home == home
