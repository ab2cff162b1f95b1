"""Each file in `ordinary/` is a way in which players write a force."""

import json
from pathlib import Path

import pytest

from sds.rosters.reader import Document
from sds.rosters.sides import read_sides

FILES = Path(__file__).with_name("ordinary")
ATLAS, ARCHER, GRIFFIN, LOCUST = FOUR = [
    *("Atlas AS7-D", "Archer ARC-2R", "Griffin GRF-1N", "Locust LCT-1V")
]
WASP, STINGER, JENNER, SPIDER = LIGHTS = [
    *("Wasp WSP-1A", "Stinger STG-3R", "Jenner JR7-D", "Spider SDR-5V")
]
FORCES = {
    "after-battle.mul": [("Lance 1", [f"{ATLAS} 3/4 <A>", ARCHER])],
    "clipboard.txt": [("Lance 1", [f"{unit} 3/4 <Anna Reyes>" for unit in FOUR])],
    "force-col.csv": [
        ("Alpha", [ATLAS, ARCHER, "Awesome AWS-8Q", "Stalker STK-3F"]),
        ("Baker", LIGHTS),
    ],
    "hash-headings.txt": [
        ("Command Lance", [ATLAS, ARCHER, GRIFFIN]),
        ("Recon Lance", [LOCUST, WASP, STINGER, JENNER]),
    ],
    "merged-lance.csv": [("Alpha", FOUR), ("Baker", LIGHTS)],
    "numbered.txt": [("Lance 1", FOUR)],
    "quantity.csv": [
        ("Lance 1", [LOCUST, LOCUST, LOCUST, ATLAS]),
        ("Lance 2", [ARCHER, ARCHER, WASP, WASP]),
    ],
    "skill-col.csv": [("Lance 1", [f"{unit} 2/3" for unit in FOUR])],
    "skills.txt": [("Lance 1", [f"{unit} 3/4" for unit in FOUR])],
    "times.txt": [("Lance 1", [LOCUST, LOCUST, ATLAS, ATLAS])],
    "tripod-crew.mul": [("Lance 1", ["Ares ARS-V1 Zeus 1/2 <A>"])],
    "two-sides.csv": [("Red/Alpha", FOUR), ("Blue/Alpha", FOUR)],
    "unit-model.csv": [
        ("Lance 1", ["Kodiak 2", "Warhammer IIC 4", "Hunchback IIC 2", "Jenner IIC 3"])
    ],
}


@pytest.mark.parametrize("name", FORCES)
def test_a_file_gets_its_right_reading(reading, caplog, name):
    assert reading((FILES / name).read_bytes()) == FORCES[name]
    assert bool(caplog.messages) == (name == "after-battle.mul")


def test_a_battles_salvage_is_named_and_not_fielded(reading, caplog):
    reading((FILES / "after-battle.mul").read_bytes())
    assert caplog.messages == [
        'roster: Not used: the <salvage> section ("Wasp WSP-1A"); '
        'the <devastated> section ("Locust LCT-1V").'
    ]


@pytest.mark.parametrize(
    ("name", "skills"),
    [
        ("skills.txt", [(3, 4)] * 4),
        ("clipboard.txt", [(3, 4)] * 4),
        ("skill-col.csv", [(2, 3)] * 4),
        ("tripod-crew.mul", [(1, 2)]),
        ("times.txt", [(4, 5)] * 4),
        ("numbered.txt", [(4, 5)] * 4),
        ("quantity.csv", [(4, 5)] * 8),
    ],
)
def test_a_turn_order_reads_the_same_units_and_skills(name, skills):
    units = read_sides([Document.at(FILES / name)])
    assert [(unit.gunnery, unit.piloting) for unit in units] == skills
    assert all(unit.power for unit in units)


def test_a_team_is_a_side():
    units = read_sides([Document.at(FILES / "team.csv")])
    assert [(unit.side, unit.formation) for unit in units] == [("Red", "Alpha"), ("Blue", "Baker")]


def test_an_init_bonus_is_added(sds):
    rolls = ("--rolls", "Alpha=6,Baker=8")
    played = json.loads(
        sds("initiative", "formation", FILES / "init-bonus.csv", *rolls, "--json").out
    )
    assert [step["formation"] for step in played["order"]] == ["Baker", "Alpha"]
    assert [standing["total"] for standing in played["standings"]] == [8, 9]


def test_moves_are_a_path_and_a_missing_path_is_named(sds, tmp_path):
    command = ("initiative", "simultaneous", FILES / "units.csv", "--seed", 1, "--json", "--plots")
    positions = json.loads(sds(*command, FILES / "plots-moves.csv").out)["positions"]
    assert {each["unit"]: each["hex"] for each in positions} == {
        "Atlas": "0608",
        "Archer": "0307",
        "Wasp": "0909",
        "Griffin": "1212",
    }
    renamed = (FILES / "plots-moves.csv").read_text().replace("moves", "intent")
    (tmp_path / "plots.csv").write_text(renamed)
    assert 'there is no "path" column' in sds(*command, "plots.csv").err
