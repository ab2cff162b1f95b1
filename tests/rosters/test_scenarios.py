"""MegaMek's scenario files, and the choice of one side of a file."""

import re
from pathlib import Path

import pytest

from sds.errors import SdsError
from sds.rosters import read_argument, read_opponents, read_roster
from sds.rosters.reader import Document
from sds.rosters.sides import read_sides

FORDS = sorted(Path(__file__).with_name("samples").glob("ford-*.mms"))
HUNCHBACK, VEDETTE, JENNER = "Hunchback HBK-4G", "Vedette Medium Tank (Standard)", "Jenner JR7-D"
ALLIES = "Rémy's_Guards & Militia"
FIRST = "MMSVersion=1\nFactions=Red\n"
SECOND = "MMSVersion: 2\nfactions:\n- name: Red\n  units:\n"
both_formats = pytest.mark.parametrize("ford", FORDS, ids=["first", "second"])


def designs(roster):
    return [unit.design.name for unit in roster.units]


@both_formats
def test_a_scenario_gives_its_factions_and_crews(reading, caplog, ford):
    assert reading(ford.read_bytes()) == [
        ("Rémy's_Guards/Lance 1", [f"{HUNCHBACK} 2/3 <Åsa Lind>"]),
        ("Militia/Lance 2", [f"{VEDETTE} 5/6 <Okafor>"]),
        ("Raiders/Lance 3", [f"{JENNER} 3/4 <Ito>"]),
    ]
    assert caplog.messages == [f'roster: Not used: the damage of "{HUNCHBACK}".']


@both_formats
def test_the_factions_of_a_team_are_one_side(ford):
    units = read_sides([Document.at(ford)])
    assert [(unit.side, unit.gunnery) for unit in units] == [
        (ALLIES, 2),
        (ALLIES, 5),
        ("Raiders", 3),
    ]
    assert list(map(designs, read_opponents(str(ford)))) == [[HUNCHBACK, VEDETTE], [JENNER]]


@both_formats
def test_a_force_is_one_side_of_a_scenario(ford):
    assert designs(read_argument(f"{ford}:raiders")) == [JENNER]
    assert designs(read_argument(f"{ford}:Militia")) == [VEDETTE]
    assert designs(read_argument(f"{ford}:{ALLIES}")) == [HUNCHBACK, VEDETTE]
    with pytest.raises(SdsError, match=f'has the sides "{ALLIES}" and "Raiders"'):
        read_argument(str(ford))
    with pytest.raises(SdsError, match=r'has no side "Blue"\. It has .* "Raiders"'):
        read_argument(f"{ford}:Blue")


def test_a_table_s_sides_make_one_force_with_a_word(tmp_path, caplog):
    table = tmp_path / "game.csv"
    table.write_text(f"side,unit\nRed,{HUNCHBACK}\nBlue,{JENNER}\nGreen,{JENNER}\n")
    assert designs(read_argument(f"{table}:Blue")) == [JENNER]
    assert len(read_argument(str(table)).units) == 3
    assert "as one force" in caplog.text
    with pytest.raises(SdsError, match="more than two sides"):
        read_opponents(str(table))


def test_the_commands_ask_for_a_side_or_an_opponent(sds):
    assert "To take one" in sds("play", "--force", FORDS[0]).err
    assert "Give a second force" in sds("odds", JENNER).err


def test_a_unit_of_the_second_format_may_be_in_a_force(reading):
    text = f"{SECOND}  - fullname: {JENNER}\n    force: Able|1||Recon|2\n"
    assert reading(text) == [("Red/Able/Recon", [JENNER])]


def test_a_unit_of_an_unlisted_faction_is_left_out_with_a_word(units, caplog):
    text = f"{FIRST}Unit_Red_1={JENNER},A,4,5\nUnit_Blue_1={HUNCHBACK},B,4,5"
    assert units(text) == [f"{JENNER} 4/5 <A>"]
    assert "Unit_Blue_1" in caplog.text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"MMSVersion=1\nUnit_Red_1={JENNER},A,4,5", "names no factions"),
        (FIRST + f"Unit_Red_1={JENNER},A,4,5\n" * 2, "line 4: an earlier unit has this number"),
        (f"{FIRST}Unit_Red_1={JENNER},Ito, Jun,4,5", 'line 3: "Jun" is no skill'),
        (f"{SECOND}  - fullname: Jener JR7-D", 'line 5: unknown unit "Jener JR7-D"'),
        (f"{SECOND}  - include: ours.mmu", 'line 5: .* does not open "ours.mmu"'),
        (f"{SECOND}    fullname: {JENNER}", "line 5: MegaMek expects a list"),
        (f"{SECOND}\t- fullname: {JENNER}", "line 5: this is not well-formed YAML"),
        (SECOND + "    " + "[" * 600, "nested too deeply"),
        (SECOND + "#" * 250_000, "limit of 250,000 characters"),
        ("MMSVersion: 2\nname: Empty", "names no units"),
    ],
    ids=range(10),
)
def test_a_faulty_scenario_is_refused_with_its_cause(units, text, words):
    with pytest.raises(SdsError, match=words):
        units(text)


def test_megamek_s_own_scenarios_are_read_whole(megamek):
    files = list((megamek.home / "data" / "scenarios").rglob("*.mms"))
    assert files
    for file in files:
        listed = re.findall(rb"(?m)^\s*Unit_.*_\d+\s*=", file.read_bytes())
        assert len(read_roster(file).units) == len(listed)


def test_a_value_may_be_in_quotes(units):
    text = f'MMSVersion="1"\nFactions="Red,Blue"\nUnit_Red_1="{JENNER},A,4,5"'
    assert units(text) == [f"{JENNER} 4/5 <A>"]
