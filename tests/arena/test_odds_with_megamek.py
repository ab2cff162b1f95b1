"""`sds odds` plays what the player's files say now."""

import json
import zipfile
from dataclasses import replace

import pytest

from sds.arena.matches import odds
from sds.arena.matches.materials import board_of
from sds.battle.hexes import Hex
from sds.battle.words import Feature
from sds.files import link_folder
from sds.megamek.data.corpus_installed import installed_names
from sds.megamek.data.stock import board_files
from sds.rosters import read_argument

CITY = "Map Set 3/16x17 City Hills Residential 1"


def hunchback(inside="", unit="", pilot=""):
    return (
        f'<entity chassis="Hunchback" model="HBK-4G" {unit}>'
        f'<pilot gunnery="3" piloting="4" {pilot}/>{inside}</entity>\n'
    )


def test_a_wrecked_mek_is_played_as_it_is_and_loses(sds, megamek, tmp_path):
    bare = "".join(f'<location index="{n}"><armor points="0"/></location>' for n in (0, 1, 3))
    lost = "".join(f'<location index="{n}" isDestroyed="true"/>' for n in (2, 4))
    (tmp_path / "wrecked.mul").write_text(hunchback(bare + lost, pilot='hits="4"'))
    ran = sds(
        "odds", "wrecked.mul", "HBK-4G", "--games", 6, "--workers", 1, "--board", CITY, "--json"
    )
    assert ran.status == 0, ran.err
    answer = json.loads(ran.out)
    assert answer["battle_values"][0] < answer["battle_values"][1] == 1041
    assert answer["score"] < 0.25


def test_wear_reaches_the_game_and_what_does_not_is_named(megamek, tmp_path):
    spent = '<location index="3"><slot index="1" type="IS Ammo AC/20" shots="1"/></location>'
    units = [
        hunchback(spent, 'hidden="true" deployment="3"', 'hits="2" advantages="melee_specialist"'),
        hunchback('<location index="1" isDestroyed="true"/>'),
        hunchback(pilot='hits="Dead"'),
    ]
    (tmp_path / "worn.mul").write_text(f"<unit>{''.join(units)}</unit>")
    rosters = [read_argument(str(tmp_path / "worn.mul")), read_argument("Dragon DRG-7N, OW-1")]
    file = str(board_files(megamek)[CITY])
    scenario = odds.scenario_of(megamek, rosters, [CITY, file])
    (worn,) = odds._units(scenario.sides[0])
    assert (worn.crew.gunnery, worn.crew.hits) == (3, 2)
    assert [part.amount for part in worn.internals.components if part.kind == "bin"] == [1, 5]
    notes = "\n".join(scenario.notes)
    for words in ("abilities", "late arrival", "hiding", "is destroyed", "no crew", "OW-1: C3"):
        assert words in notes
    assert board_of(scenario.boards[file]).palette == board_of(scenario.boards[CITY]).palette


@pytest.fixture
def own(megamek, tmp_path):
    """MegaMek with a userdata folder of its own."""
    home = tmp_path / "MegaMek"
    (home / "userdata" / "data" / "boards").mkdir(parents=True)
    for name in ("data", "lib", "mmconf", "docs"):
        link_folder(megamek.home / name, home / name)
    (home / megamek.jar.name).write_bytes(megamek.jar.read_bytes())
    return replace(megamek, home=home, jar=home / megamek.jar.name)


def stock_and_own_file(own):
    archives = map(zipfile.ZipFile, (own.home / own.units_folder).rglob("*.zip"))
    stock = next(z.read(n) for z in archives for n in z.namelist() if n.endswith("HBK-4G.mtf"))
    (own.home / "userdata" / own.units_folder).mkdir()
    return stock, own.home / "userdata" / own.units_folder / "mine.mtf"


@pytest.mark.slow
def test_a_stock_design_that_the_player_has_edited_is_classified_as_it_is_played(own):
    stock, design = stock_and_own_file(own)
    design.write_bytes(stock.replace(b"HD armor:9", b"HD armor:3"))
    roster = read_argument("HBK-4G", installed_names(own.home))
    (played,) = odds._units(odds.scenario_of(own, [roster, roster], [CITY]).sides[0])
    armor = sum(at.armor + at.rear_armor for at in played.locations)
    assert roster.units[0].design.facts.armor == armor == 160 - 6


@pytest.mark.slow
def test_an_edited_design_and_a_board_in_userdata_are_read_afresh(own):
    stock, design = stock_and_own_file(own)
    for armor, terrain in [(9, "woods:1;foliage_elev:2"), (3, "rough:1")]:
        text = stock.replace(b"HBK-4G", b"HBK-MINE").replace(b"HD armor:9", b"HD armor:%d" % armor)
        design.write_bytes(text)
        board = f'size 9 12\nhex 0101 0 "{terrain}" ""\nend\n'
        (own.home / "userdata" / "data" / "boards" / "My Glade.board").write_text(board)
        mine = read_argument("Hunchback HBK-MINE", installed_names(own.home))
        scenario = odds.scenario_of(own, [mine, read_argument("HBK-4G")], ["glade"])
        (unit,) = odds._units(scenario.sides[0])
        assert next(at.armor for at in unit.locations if at.name == "HD") == armor
        corner = board_of(scenario.boards["My Glade"])[Hex(0, 0)]
        assert corner.find(Feature(terrain.partition(":")[0]))
