import re
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from sds.errors import SdsError
from sds.megamek import build
from sds.megamek.java import find_java
from sds.megamek.renames import read_renames
from sds.resources import shipped

SOURCES = shipped("bridge") / "src"
RENAMES = read_renames((SOURCES / "v50" / "renames.txt").read_text())


def public_members(binding):
    members = set()
    for file in (SOURCES / binding).rglob("*.java"):
        for member in re.findall(r"public static ([^{=]+)", file.read_text()):
            words = re.findall(r"\w+", member)
            members.add((file.stem, *(RENAMES.get(word, word) for word in words)))
    return members


def test_both_seams_offer_the_same_members():
    assert ("BotSeam", "String", "edition", "Game", "game") in public_members("v49")
    assert public_members("v50") == public_members("v49")


def test_every_rename_is_of_a_name_that_the_shared_sources_use():
    text = "".join(file.read_text() for file in (SOURCES / "main").rglob("*.java"))
    assert {old.rpartition(".")[2] for old in RENAMES} <= set(re.findall(r"\w+", text))


@pytest.fixture
def built(megamek, tmp_path, monkeypatch):
    """Builds these sources in place of the bridge's, for a jar of some version."""
    jar = tmp_path / "MegaMek.jar"
    with zipfile.ZipFile(jar, "w") as archive:
        archive.writestr("name", str(tmp_path))

    def run(version, **sources):
        files = {f"{name}.java": text for name, text in sources.items()}
        monkeypatch.setattr(build, "bridge_sources", lambda _: files)
        installation = replace(megamek, home=tmp_path, jar=jar, version=version)
        return build.build_bridge(installation, find_java(megamek))[0]

    return run


def faulty(name):
    return f"class {name} {{ void call() {{ gone(); }} }}"


def test_a_failed_compile_names_the_version_and_keeps_the_messages(built):
    with pytest.raises(SdsError, match=r"compile against MegaMek 0\.51\.07") as refusal:
        built("0.51.07", Marshal=faulty("Marshal"), SdsBot=faulty("SdsBot"))
    log = re.search(r"messages in (.*)\.$", str(refusal.value))[1]
    assert "gone()" in Path(log).read_text("utf-8")


def test_a_fault_in_what_a_game_does_not_need_costs_only_that(built, caplog):
    classes = built("0.51.07", Referee=faulty("Referee"), Sound="class Sound {}")
    assert {file.stem for file in classes.iterdir()} == {"Referee", "Sound"}
    assert "On MegaMek 0.51.07, SDS can play but may fail at the arena" in caplog.text


def test_no_fault_is_let_pass_on_the_verified_version(built):
    with pytest.raises(SdsError, match=r"gone\(\)"):
        built("0.49.13", Referee=faulty("Referee"))
