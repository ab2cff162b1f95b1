import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import sds
from sds.formations.catalogue import CATALOGUE
from sds.formations.corpus import TABLES, YES, shipped_corpus
from sds.formations.errata import load_errata
from sds.megamek.data.corpus_writer import write_corpus
from sds.megamek.running.jvm import SHORT_LIVED, launch
from sds.resources import shipped
from sds.wire.design import decode_design
from sds.wire.v1.design_pb2 import DesignFacts

ROOT = Path(__file__).parents[2]


def run(*arguments):
    command = [sys.executable, "-m", "sds", "corpus", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def source(megamek):
    """The installed MegaMek, where it is the one that the corpus came from."""
    if megamek.version != shipped_corpus().source["megamek"]:
        pytest.skip(f"the corpus was not read from MegaMek {megamek.version}")
    return megamek


@pytest.fixture(scope="module")
def jvm(source):
    with launch(source, flags=SHORT_LIVED) as running:
        running.bridge.runtime.UnitCatalogue.load()
        yield running


@pytest.fixture
def copy(source, tmp_path):
    """A MegaMek whose roles and units can be edited."""
    home = tmp_path / "megamek"
    shutil.copytree(source.home, home, ignore=shutil.ignore_patterns("images", "boards", "sounds"))
    return home


def load(jvm, name):
    common = jvm.gateway.jvm.megamek.common
    listed = common.MechSummaryCache.getInstance().getMech(name)
    return common.MechFileParser(listed.getSourceFile(), listed.getEntryName()).getEntity()


def facts(jvm, unit):
    message = jvm.bridge.corpus.Designs.facts(unit).toByteArray()
    return decode_design(DesignFacts.FromString(bytes(message)))


def test_an_interrupted_write_leaves_the_old_corpus_whole(tmp_path, monkeypatch):
    old = {"a.tsv": "old a", "c.tsv": "old c", "errata.toml": "by hand"}
    write_corpus(old, tmp_path)
    replace = Path.replace

    def interrupted(path, target):
        if path.name == "c.tsv":
            raise KeyboardInterrupt
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_corpus(dict.fromkeys(["a.tsv", "b.tsv", "c.tsv"], "new"), tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == old


def test_regenerating_gives_the_committed_bytes(source, tmp_path):
    assert run("regenerate", "--out", tmp_path, "--megamek", source.home).returncode == 0
    written = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert written.keys() == TABLES.keys()
    assert [n for n in TABLES if written[n] != (shipped("corpus") / n).read_bytes()] == []


def test_a_unit_in_a_game_has_the_facts_of_its_design(jvm):
    designs = shipped_corpus().designs
    for name in random.Random(1).sample(sorted(designs), 100):
        assert facts(jvm, load(jvm, name)) == designs[name].facts
    tank = "Manticore Heavy Tank (Standard)"
    assert facts(jvm, load(jvm, tank)) == shipped_corpus().units[tank].facts


def test_damage_and_heat_do_not_change_the_facts(jvm):
    common = jvm.gateway.jvm.megamek.common
    unit = load(jvm, "Phoenix Hawk PXH-1")
    unit.setGame(common.Game())
    for location in (common.Mech.LOC_LLEG, common.Mech.LOC_RT):
        unit.destroyLocation(location)
    unit.applyDamage()
    unit.getClass().getField("heat").setInt(unit, 12)
    damaged = (unit.getWalkMP(), unit.getJumpMP(), unit.getTotalArmor())
    built = shipped_corpus().designs["Phoenix Hawk PXH-1"].facts
    assert all(
        now < was for now, was in zip(damaged, (built.walk, built.jump, built.armor), strict=True)
    )
    assert facts(jvm, unit) == built
    assert (unit.getWalkMP(), unit.getJumpMP(), unit.getTotalArmor()) == damaged


def test_stars_and_level_iis_get_megameks_own_verdicts(jvm):
    corpus, errata, dice = shipped_corpus(), load_errata(), random.Random(2)
    forces = [dice.choices(lance.units, k=dice.choice((3, 5, 6))) for lance in corpus.lances[::20]]
    verdicts = jvm.bridge.corpus.CorpusReader().qualifies("\n".join(map("\t".join, forces))).split()
    for column, name in enumerate(corpus.mek_formations):
        if name in errata.throws | errata.mission_role:
            continue
        formation = CATALOGUE[name]
        for erratum in errata.entries:
            formation = erratum.as_applied(formation) if erratum.formation == name else formation
        ours = [formation.satisfied_by([corpus.designs[n].facts for n in f]) for f in forces]
        assert ours == [verdict[column] == YES for verdict in verdicts], name


@pytest.mark.slow
def test_the_check_passes_on_the_megamek_that_the_corpus_came_from(source):
    result = run("check", "--megamek", source.home)
    assert (result.returncode, "matches MegaMek" in result.stdout) == (0, True)


@pytest.mark.slow
def test_the_check_names_a_design_whose_role_changed(copy):
    roles = copy / "data" / "unit_roles.txt"
    roles.write_bytes(roles.read_bytes() + b"\nAtlas AS7-D:scout\n")
    result = run("check", "--megamek", copy)
    assert result.returncode == 1
    assert "Atlas AS7-D: role was Juggernaut, and is now Scout." in result.stdout
    assert "Lances that would now open differently" in result.stdout


@pytest.mark.slow
def test_a_custom_design_is_read_from_the_players_megamek(source, copy):
    with zipfile.ZipFile(source.home / source.units_folder / "mechs.zip") as archive:
        jenner = archive.read(
            next(n for n in archive.namelist() if n.endswith("/Jenner JR7-D.mtf"))
        )
    custom = copy / "userdata" / source.units_folder / "mine.mtf"
    custom.parent.mkdir(parents=True)
    custom.write_bytes(jenner.replace(b"JR7-D", b"JR7-HOME"))
    [lance] = sds.classify(["jenner jr7-home", *["JR7-D"] * 3], megamek=copy)
    assert (lance.units[0], lance.formation) == ("Jenner JR7-HOME", "Sweep")
