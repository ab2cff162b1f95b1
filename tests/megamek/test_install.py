import io
import json
import os
import subprocess
import sys
import zipfile

import pytest

from sds.cli.game_choice import chosen_installation
from sds.errors import SdsError
from sds.megamek.installation import install, java
from sds.megamek.installation.client_settings import external_user_folder, settings_for_the_bridge
from sds.megamek.installation.install import MegaMekNotFoundError, find_installation
from sds.megamek.installation.java import find_java
from sds.megamek.installation.settings import recall, remember, settings_file
from tests.releases import STARTER, register

OLD = "megamek/common/Mech.class"
BETWEEN = "megamek/common/Mek.class"
NEW = "megamek/common/units/Mek.class"

needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in Java is a shell script")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A computer with nothing on it."""
    for name in ("HOME", "USERPROFILE", "PATH", "LOCALAPPDATA", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("MEGAMEK_HOME", "JAVA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDS_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setattr(install, "_usual_places", lambda: [tmp_path, tmp_path / "Downloads"])
    monkeypatch.setattr(java, "_usual_places", lambda: [tmp_path / "javas"])
    monkeypatch.setattr(java, "launcher_java", lambda: tmp_path / "launcher" / "runtime")
    return tmp_path


def release(folder, version="0.49.13", mek=OLD, jar="MegaMek.jar", needs=11):
    for name in ("lib", "data", "mmconf"):
        (folder / name).mkdir(parents=True)
    with zipfile.ZipFile(folder / jar, "w") as archive:
        archive.writestr("megamek/MegaMek.class", b"\xca\xfe\xba\xbe\0\0\0" + bytes([44 + needs]))
        archive.writestr(mek, b"")
        if "=" in version:
            archive.writestr("Version.properties", version)
        else:
            archive.writestr("megamek/SuiteConstants.class", f"\x01\x00\x10{version}-SNAPSHOT")
    return folder


def runtime(folder, version):
    program = folder / "bin" / "java"
    program.parent.mkdir(parents=True)
    program.write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n")
    program.chmod(0o755)
    return program


def sds(*arguments):
    command = [sys.executable, "-m", "sds", *map(str, arguments)]
    environment = {**os.environ, "PYTHONUTF8": "1"}
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)


@pytest.mark.parametrize(
    ("stored", "mek", "version", "binding"),
    [
        ("0.49.13", OLD, "0.49.13", "v49"),
        ("# 1.2.3\r\nmajor=0\r\nminor=50\r\npatch=8\r\n", NEW, "0.50.08", "v50"),
        ("major=0\nminor=51\npatch=00\nrevision=1\n", NEW, "0.51.00.1", "v50"),
    ],
)
def test_the_jar_gives_the_version_and_the_binding(home, stored, mek, version, binding):
    found = find_installation(release(home / "Jeux vidéo", stored, mek))
    assert (found.version, found.binding) == (version, binding)
    assert found.caveat is None if binding == "v49" else f"on MegaMek {version}" in found.caveat


@pytest.mark.parametrize(("version", "mek"), [("0.48.0", OLD), ("0.50.03", BETWEEN)])
def test_an_unsupported_version_is_named(home, version, mek):
    with pytest.raises(SdsError, match=f"MegaMek {version} in .* is not supported"):
        find_installation(release(home / "game", version, mek))


def test_a_mekhq_folder_serves_without_its_other_programs(home):
    folder = release(home / "Downloads" / "MekHQ-0.50" / "MekHQ-0.50", jar="lib/MegaMek.jar")
    for name in ("MekHQ.jar", "MegaMekLab.jar", "xstream.jar"):
        (folder / "lib" / name).touch()
    assert [jar.name for jar in find_installation().classpath] == ["MegaMek.jar", "xstream.jar"]
    assert find_installation(folder / "lib" / "MegaMek.jar").home == folder


def bundle(folder, *programs, **details):
    release(folder, jar="lib/MegaMek.jar", **details)
    for name in programs:
        zipfile.ZipFile(folder / name, "w").close()
    return folder


@pytest.mark.parametrize("program", ["MegaMekLab.jar", "MegaMekLab.exe"])
def test_megameklab_is_never_taken_for_the_game(home, program):
    lab = bundle(home / "MegaMekLab-0.49.13", program)
    remember(megamek=lab)
    with pytest.raises(MegaMekNotFoundError):
        find_installation()
    with pytest.raises(SdsError, match="holds MegaMekLab, which has no game"):
        find_installation(lab)
    mekhq = bundle(home / "MekHQ-0.49.13", program, "MekHQ.jar")
    bundle(home / "MegaMekLab-0.50.12", program, version="0.50.12", mek=NEW)
    assert find_installation().home == find_installation(home).home == mekhq


@pytest.mark.parametrize("program", ["MekHQ.jar", "lib/MekHQ.jar", "MekHQ.exe"])
def test_mekhq_is_found_past_a_newer_megamek(home, monkeypatch, program):
    alone = release(home / "MegaMek-0.50.12", "0.50.12", NEW)
    remember(megamek=alone)
    monkeypatch.setenv("MEGAMEK_HOME", str(alone))
    assert find_installation().mekhq is None
    with pytest.raises(MegaMekNotFoundError, match="MekHQ was not found"):
        find_installation(mekhq=True)
    folder = bundle(home / "MekHQ-0.49.13", program)
    assert find_installation(mekhq=True).mekhq == folder / program
    with pytest.raises(SdsError, match="no MekHQ in"):
        find_installation(alone, mekhq=True)


def test_a_windows_release_may_have_its_jar_only_inside_its_program(home):
    folder = release(home / "megamek-windows-0.49.13", jar="MegaMek.exe")
    program = folder / "MegaMek.exe"
    program.write_bytes(STARTER + program.read_bytes())
    assert find_installation().jar == find_installation(program).jar == program


@pytest.fixture
def launcher(home):
    """Where the official launcher keeps its files, and three games that it has installed."""
    games = home / "share" / "MegaMek"
    homes = [
        release(games / "Jeu stable", "0.50.07", NEW),
        bundle(games / "Campaign", "MekHQ.jar", version="0.50.12", mek=NEW),
        release(games / "Weekly", "0.51.0", NEW, needs=21),
    ]
    state = home / "Library" / "Application Support" if sys.platform == "darwin" else home
    return state / "MegaMek Launcher", homes


def test_the_launcher_s_game_is_the_one_last_chosen(home, launcher):
    state, homes = launcher
    release(home / "MegaMek-0.51.01", "0.51.01", NEW)
    register(state, homes, default="1")
    assert find_installation().home == homes[1]
    register(state, homes, {"megamek": "0", "mekhq": "1"}, default="2")
    assert [find_installation(mekhq=each).home for each in (False, True)] == homes[:2]
    remember(megamek=homes[2])
    assert find_installation().home == homes[2]


def test_a_chosen_game_that_is_gone_or_unsupported_gives_way_to_the_newest(home, launcher):
    state, homes = launcher
    unusable = [home / "deleted", release(home / "between", "0.50.03", BETWEEN)]
    for chosen in ("0", "1"):
        register(state, [*unusable, *homes], default=chosen)
        assert find_installation().home == homes[2]


def test_a_player_is_asked_once_among_the_launcher_s_games(launcher, monkeypatch, capsys):
    state, homes = launcher
    register(state, homes)
    assert chosen_installation(None).home == homes[2]  # nobody is there to ask
    monkeypatch.setattr(sys, "stdin", typed := io.StringIO("7\n3\n"))
    typed.isatty = lambda: True
    assert [chosen_installation(None).home for _ in range(2)] == [homes[0]] * 2
    assert capsys.readouterr().out.count(f"3. 0.50.07 in {homes[0]}") == 1


@pytest.mark.parametrize("content", ["", "[]", '{"installations": [{"id": "a"}]}', "\0\0"])
def test_a_damaged_registry_is_named_and_hides_no_other_game(home, launcher, caplog, content):
    state, _ = launcher
    state.mkdir(parents=True)
    (state / "launcher-registry.json").write_text(content)
    assert find_installation(release(home / "megamek")) == find_installation()
    assert f"cannot read the MegaMek Launcher's files in {state}" in caplog.text


@needs_sh
def test_the_launcher_s_java_runs_its_games_and_any_that_has_no_other(home, launcher, monkeypatch):
    state, homes = launcher
    register(state, homes, default="2")
    its_own = runtime(home / "launcher" / "runtime", "21.0.8")
    other_game = find_installation(release(home / "elsewhere"))
    assert find_java(find_installation()).program == find_java(other_game).program == its_own
    on_path = runtime(home / "system", "25")
    monkeypatch.setenv("PATH", str(on_path.parent))
    assert find_java(find_installation()).program == its_own
    assert find_java(other_game).program == on_path


def test_the_launcher_s_user_folder_holds_the_player_s_units(home, launcher):
    state, homes = launcher
    (mine := home / "mine").mkdir()
    register(state, homes, default="0", options={"global": {"userDirectory": str(mine)}})
    game = find_installation()
    assert external_user_folder(game) == mine
    assert str(mine).encode() in settings_for_the_bridge(game, players_units=True)
    assert str(mine).encode() not in settings_for_the_bridge(game, players_units=False)


def test_the_order_is_option_variable_memory_then_newest(home, monkeypatch):
    release(home / "megamek")
    release(home / "megamek-0.50.03", "0.50.03", BETWEEN)
    newest = release(home / "MegaMek-0.50.12", "0.50.12", NEW)
    assert find_installation().home == newest
    remember(megamek=home / "since deleted")
    assert find_installation().home == newest
    remember(megamek=release(home / "remembered"))
    assert find_installation().home.name == "remembered"
    monkeypatch.setenv("MEGAMEK_HOME", str(release(home / "variable")))
    assert find_installation().home.name == "variable"
    assert find_installation(release(home / "option")).home.name == "option"


def test_a_wrong_folder_is_a_fault_and_not_a_reason_to_use_another(home):
    with pytest.raises(MegaMekNotFoundError, match="sds doctor --megamek"):
        find_installation()
    good = release(home / "megamek")
    with pytest.raises(SdsError, match=r"no MegaMek\.jar in .*Point --megamek"):
        find_installation(home / "elsewhere")
    (home / "MegaMek.tar.gz").touch()
    with pytest.raises(SdsError, match="is an archive"):
        find_installation(home / "MegaMek.tar.gz")
    (good / "mmconf").rmdir()
    with pytest.raises(SdsError, match="has no mmconf folder"):
        find_installation(good)
    (good / "MegaMek.jar").write_bytes(b"half a download")
    with pytest.raises(SdsError, match="is damaged"):
        find_installation(good)


@needs_sh
def test_a_java_that_is_too_old_is_passed_over(home, monkeypatch):
    megamek = find_installation(release(home / "megamek", "0.51.0", NEW, needs=21))
    with pytest.raises(SdsError, match=r"Java was not found\. MegaMek 0\.51\.0 needs Java 21"):
        find_java(megamek)
    monkeypatch.setenv("PATH", str(runtime(home / "old", "1.8.0_402").parent))
    with pytest.raises(SdsError, match="is Java 8, which is too old"):
        find_java(megamek)
    runtime(home / "javas" / "broken", "").write_text("#!/bin/sh\nexit 2")
    with pytest.raises(SdsError, match=r"broken.bin.java does not run as Java"):
        find_java(megamek)
    installed = runtime(home / "javas" / "temurin 21", "21.0.4")
    assert find_java(megamek).program == installed
    bundled = runtime(megamek.home / "jre", "25")
    assert find_java(megamek).program == bundled


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_survive_an_editor_and_keep_unknown_keys(home, encoding):
    remember()
    text = '{\r\n"format": 1, "megamek": "Jeux vidéo", "later": true}\r\n'
    settings_file().write_bytes(text.encode(encoding))
    remember(java=home)
    assert (recall().megamek.name, recall().java) == ("Jeux vidéo", home)
    assert json.loads(settings_file().read_bytes())["later"] is True


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"format": 2}', "newer SDS"),
        (b'{"format": 1, "megamek": "C:\\Games"}', "not JSON"),
        (b'{"format": 1, "megamek": "vid\xe9o"}', "not saved as UTF-8"),
        (b'{"format": 1, "java": 17}', '"java" is not a path'),
        (b"[]", 'no "format"'),
    ],
)
def test_faulty_settings_are_named_and_left_alone(home, content, message):
    remember()
    settings_file().write_bytes(content)
    with pytest.raises(SdsError, match=message):
        remember(megamek=home)
    assert settings_file().read_bytes() == content


def test_doctor_names_every_fault_with_its_remedy(home):
    answer = sds("doctor", "--megamek", home / "nowhere", "--java", home / "nothing")
    assert answer.returncode == 1
    assert "FAULT MegaMek    There is no MegaMek.jar" in answer.stdout
    assert "FAULT Java       There is no working Java" in answer.stdout
    assert answer.stderr.startswith("sds: Not ready to play.")
    assert not settings_file().exists()


def test_doctor_remembers_the_folder_and_says_what_is_unverified(home):
    folder = release(home / "Jeux vidéo", "0.51.0", NEW)
    answer = sds("doctor", "--megamek", folder, "--java", home / "nothing")
    assert "unverified on MegaMek 0.51.0" in answer.stdout
    assert find_installation().home == folder
