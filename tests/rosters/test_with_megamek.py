"""Holds the reader to MegaMek's own parser, on files that MegaMek wrote."""

import shutil
from pathlib import Path

import pytest
from py4j.java_gateway import JavaClass

from sds.errors import SdsError
from sds.megamek.data.corpus_installed import installed_names
from sds.megamek.data.unit_names import may_hold_any
from sds.megamek.running import jvm as jvm_module
from sds.rosters import read_argument, read_forces

DESIGNS = [
    *("Atlas AS7-D", "Ares ARS-V1 Zeus", "Triskelion TRK-4V", "Boreas Prime", "Kodiak 2"),
    *("Phoenix Hawk LAM PHX-HK2", "Manticore Heavy Tank (Standard)", "BattleMaster BLR-1G-DC"),
]
ORDINARY = Path(__file__).with_name("ordinary")


@pytest.fixture(scope="module")
def java(megamek):
    with jvm_module.launch(megamek, flags=jvm_module.SHORT_LIVED) as running:
        running.bridge.runtime.Units.load(DESIGNS[0], "", 4, 5, [])  # waits for the unit index
        if not isinstance(running.gateway.jvm.megamek.common.MULParser, JavaClass):
            pytest.skip("This MegaMek keeps its parser elsewhere.")
        yield running


def by_megamek(java, path):
    root = java.gateway.jvm
    parser = root.megamek.common.MULParser(root.java.io.File(str(path)), None)
    return [
        (unit.getShortNameRaw(), unit.getCrew().getGunnery(), unit.getCrew().getPiloting())
        for unit in parser.getEntities()
    ]


def by_sds(path):
    entries = [(unit.design, unit.entry) for force in read_forces(path) for unit in force.units]
    return [
        (design.name, *((4, 5) if entry.gunnery is None else (entry.gunnery, entry.piloting)))
        for design, entry in entries
    ]


def test_every_kind_of_crew_and_section_is_read_as_megamek_reads_it(java, tmp_path):
    root, units = java.gateway.jvm, java.gateway.jvm.java.util.ArrayList()
    game = root.megamek.common.Game()
    for name in DESIGNS:
        unit = java.bridge.runtime.Units.load(name, "", 4, 5, [])
        unit.setGame(game)
        for seat in range(unit.getCrew().getSlotCount()):
            unit.getCrew().setGunnery(1 + seat, seat)
            unit.getCrew().setPiloting(6 - seat, seat)
        units.add(unit)
    saved = tmp_path / "saved.mul"
    root.megamek.common.EntityListFile.saveTo(root.java.io.File(str(saved)), units)
    assert [name for name, *_ in by_sds(saved)] == DESIGNS
    assert by_sds(saved) == by_megamek(java, saved)

    text = saved.read_text("utf-8")
    entities = text[text.index("<entity") : text.rindex("</unit>")]
    sections = ("survivors", "allies", "salvage", "retreated", "devastated")
    after = tmp_path / "after.mul"
    after.write_text(
        "<record>"
        + "".join(f"<{section}>{entities}</{section}>" for section in sections)
        + '<unit><entity chassis="WSP-1A" model="Wasp">'
        + '<pilot gunneryL="2" gunneryM="3" gunneryB="3" piloting="4"/></entity></unit></record>',
        "utf-8",
    )
    assert len(by_sds(after)) == len(DESIGNS) + 1
    for path in (after, *ORDINARY.glob("*.mul")):
        assert by_sds(path) == by_megamek(java, path)


def test_a_typo_starts_no_java(megamek, monkeypatch):
    monkeypatch.setattr("sds.megamek.cache.cached", lambda *_: pytest.fail("MegaMek was asked"))
    with pytest.raises(SdsError, match="Nearest: Atlas AS7-D"):
        read_argument("Atlsa AS7-D", installed_names(megamek.home))


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("old.mtf", "Version:1.3\r\nHomebrew\r\nHB-1\r\n"),
        ("new.mtf", "# A licence\nchassis:Moonshine\nclanname:Homebrew\nmodel:HB-1\n"),
        ("tank.blk", "<Name>\r\nHomebrew\r\n</Name>\r\n<Model>\r\nHB-1\r\n</Model>\r\n"),
    ],
)
def test_a_custom_design_is_seen_in_its_file(tmp_path, file, text):
    folder = tmp_path / "units"
    folder.mkdir()
    (folder / file).write_bytes(text.encode())
    archive = Path(shutil.make_archive(str(tmp_path / "units"), "zip", folder))
    for files in ([folder / file], [archive]):
        assert may_hold_any(files, ["homebrew hb1"])
        assert not may_hold_any(files, ["Homebrew HB-2"])
