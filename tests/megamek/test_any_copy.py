"""However a MegaMek is packed, cached or translated, SDS reads the same units from it."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from sds.formations.corpus import shipped_corpus
from sds.megamek.data.corpus_reader import read_designs
from sds.megamek.data.unit_files import UNIT_INDEX
from sds.megamek.installation.install import find_installation
from sds.megamek.running.jvm import SHORT_LIVED, launch
from sds.megamek.running.workspace import unit_index_in
from tests.releases import units_in

CYCLOPS = "Cyclops CP-10-HQ"
OFFICIAL_CYCLOPS = "mechs/3039u/Cyclops CP-10-HQ.mtf"
# An unofficial Cyclops has the official one's name, and so have a Clan and an Inner Sphere turret.
NAMESAKES = (
    "/Cyclops CP-10-HQ.mtf",
    "/ER PPC w Cap Turret(Quad).blk",
    "/ER PPC w Cap Turret (Quad).blk",
)
# Under a Turkish locale, MegaMek cannot load the light PPC turret.
FEW_UNITS = (*NAMESAKES, "/Manticore Heavy Tank.blk", "/Light PPC w Cap Turret (Quad).blk")
GERMAN = """<MegaMekSettings><store name="ClientSettings">
<preference name="Locale" value="de"/></store></MegaMekSettings>"""
ANOTHER_PROCESSOR = (
    "-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:-UseLibmIntrinsic "
    "-XX:+UnlockExperimentalVMOptions -XX:hashCode=0 -XX:ActiveProcessorCount=16"
)
"""Java's portable logarithms and powers, as on ARM, and another order in its hash tables."""


class Copy:
    """A MegaMek whose unit files are `units`, once `pack` has laid them out."""

    def __init__(self, source, home):
        unneeded = shutil.ignore_patterns("images", "boards", "sounds", "*.zip", UNIT_INDEX)
        self.home = shutil.copytree(source.home, home, ignore=unneeded)
        self.folder = home / source.units_folder
        for unzipped in filter(Path.is_dir, self.folder.iterdir()):
            shutil.rmtree(unzipped)
        self.units = dict(units_in(source.home / source.units_folder))

    def keep_only(self, endings):
        self.units = {name: text for name, text in self.units.items() if name.endswith(endings)}

    def pack(self, packing):
        if packing == "unpacked":
            for name, text in self.units.items():
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).write_bytes(text)
            return
        with zipfile.ZipFile(self.folder / "all.zip", "w") as archive:
            for name in sorted(self.units, reverse=packing == "backwards"):
                archive.writestr(zipfile.ZipInfo(name), self.units[name])

    def launch(self):
        return launch(find_installation(self.home), flags=SHORT_LIVED)

    def leave_an_index(self):
        """Leave MegaMek's own index beside the units, as starting MegaMek does."""
        with self.launch() as jvm:
            shutil.copy(unit_index_in(jvm.directory, jvm.installation), self.folder)

    def leave_a_stale_index(self, packing):
        """As when a newer release is unpacked over an old one, and its files keep their dates."""
        right = self.units[OFFICIAL_CYCLOPS]
        self.units[OFFICIAL_CYCLOPS] = right.replace(b"2753", b"3000")
        self.pack(packing)
        self.leave_an_index()
        self.units[OFFICIAL_CYCLOPS] = right
        self.pack(packing)
        os.utime(self.folder / UNIT_INDEX)

    def go_abroad(self, monkeypatch):
        """Set MegaMek to German, and the computer to Turkish, whose I has no dot in lower case."""
        (self.home / "mmconf" / "clientsettings.xml").write_text(GERMAN)
        monkeypatch.setenv("LANG", "tr_TR.ISO-8859-9")
        monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR")


@pytest.fixture
def copy(megamek, tmp_path):
    if megamek.version != shipped_corpus().source["megamek"]:
        pytest.skip(f"the corpus was not read from MegaMek {megamek.version}")
    yield Copy(megamek, tmp_path / "megamek")
    shutil.rmtree(tmp_path / "megamek")


def looked_up(jvm, name):
    return jvm.bridge.runtime.UnitCatalogue.load().getMech(name)


def assert_as_in_the_corpus(jvm):
    designs = read_designs(jvm.bridge.corpus.CorpusReader())
    assert len(designs) == 4
    assert designs == [shipped_corpus().units[design.name] for design in designs]
    assert looked_up(jvm, CYCLOPS).getYear() == 2753  # what the force generator and games get


def test_namesakes_are_told_apart_past_a_stale_index(copy):
    copy.keep_only(FEW_UNITS)
    copy.leave_a_stale_index("forwards")
    with copy.launch() as jvm:
        assert_as_in_the_corpus(jvm)


def test_namesakes_are_told_apart_unpacked_and_in_another_language(copy, monkeypatch):
    copy.keep_only(FEW_UNITS)
    copy.pack("unpacked")
    copy.go_abroad(monkeypatch)
    with copy.launch() as jvm:
        assert_as_in_the_corpus(jvm)


def test_official_units_are_canon_and_the_player_s_own_file_wins(copy):
    copy.keep_only(FEW_UNITS)
    copy.pack("backwards")
    (copy.home / "docs").mkdir(exist_ok=True)
    (copy.home / "docs" / "OfficialUnitList.txt").write_text("Manticore Heavy Tank (Standard)|\n")
    own = copy.home / "userdata" / copy.folder.relative_to(copy.home) / "mine.mtf"
    own.parent.mkdir(parents=True, exist_ok=True)
    own.write_bytes(copy.units[OFFICIAL_CYCLOPS].replace(b"2753", b"3000"))
    with copy.launch() as jvm:
        assert looked_up(jvm, "Manticore Heavy Tank (Standard)").isCanon()
        assert not looked_up(jvm, CYCLOPS).isCanon()
        assert looked_up(jvm, CYCLOPS).getYear() == 3000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("packing", "index", "computer"),
    [
        ("forwards", "no index", "as it is"),
        ("forwards", "a stale index", "abroad"),
        ("backwards", "no index", "another processor"),
        ("unpacked", "no index", "abroad"),
        ("unpacked", "an index", "as it is"),
    ],
)
def test_the_corpus_check_passes(copy, monkeypatch, packing, index, computer):
    copy.pack(packing)
    if index == "an index":
        copy.leave_an_index()
    elif index == "a stale index":
        copy.leave_a_stale_index(packing)
    if computer == "abroad":
        copy.go_abroad(monkeypatch)
    elif computer == "another processor":
        monkeypatch.setenv("JAVA_TOOL_OPTIONS", ANOTHER_PROCESSOR)
    command = [sys.executable, "-m", "sds", "corpus", "check", "--megamek", copy.home]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert "The corpus matches MegaMek" in checked.stdout
