"""Names from which people and programs leave words out."""

import re
from types import SimpleNamespace

import pytest

import sds
from sds.errors import SdsError
from sds.formations.corpus import shipped_corpus
from sds.formations.designs import DesignList
from sds.rosters.names import NameIndex
from sds.rosters.reader import Document
from sds.rosters.roster import roster_of
from sds.rosters.sides import read_sides

ATLAS, WASP = "Atlas AS7-D", "Wasp WSP-1A"
PATTON, PEGASUS = "Patton Tank (Standard)", "Pegasus Scout Hover Tank (Standard)"
WARRIOR = "Warrior Attack Helicopter H-8"
SHORT = {
    "Warrior H-8": WARRIOR,
    "H-8 Warrior": WARRIOR,
    "Warrior VTOL H-8": WARRIOR,
    "Pegasus": PEGASUS,
    "Pegasus Hovertank": PEGASUS,
    "Scorpion Tank": "Scorpion Light Tank (Standard)",
    "Maxim": "Maxim Heavy Hover Transport (Standard)",
    "Hetzer (AC/10)": "Hetzer Wheeled Assault Gun (AC10)",
    "Demolisher, Gauss": "Demolisher Heavy Tank (Gauss)",
    "Deva C-DVA-OA": "Deva C-DVA-OA Dominus",
    "Deva Dominus": "Deva C-DVA-OA Dominus",
    "Archangel C-ANG-O": "Archangel C-ANG-O Invictus",
    "Jump Infantry (Machine Gun)": "Jump Platoon (MG)",
    "Elementals (Flamer)": "Elemental Battle Armor [Flamer](Sqd5)",
    "Elemental BA [MG] Sqd4": "Elemental Battle Armor [MG](Sqd4)",
    "Inner Sphere Standard Battle Armour, SRM": "IS Standard Battle Armor [SRM](Sqd4)",
    "Purifier (PPC)": "Purifier Adaptive Battle Armor [PPC](Sqd6)",
    "Sloth Battle Armor (Sqd5)": "Sloth Battle Armor (Standard)(Sqd5)",
}


@pytest.mark.parametrize("name", SHORT)
@pytest.mark.parametrize("form", ["{0}\n{0}", "2x {0}", "Unit\tQty\n{0}\t2"])
def test_a_short_name_gets_its_standard_reading_and_is_told_once(units, caplog, name, form):
    assert units(form.format(name)) == [SHORT[name]] * 2
    assert caplog.messages == [f'roster: Read "{name}" as the {SHORT[name]}.']


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("Goblin", ["Goblin Infantry Support Vehicle (Standard)", "Goblin Medium Tank (Standard)"]),
        ("Scorpion", ["Scorpion Light Tank (Standard)", "Scorpion SCP-1N"]),
        ("Schrek", ["Schrek AC Carrier (Standard)", "Schrek PPC Carrier (Standard)"]),
        ("Elemental BA", ["Elemental Battle Armor [Laser](Sqd5)", "Armor [Flamer](Sqd5)"]),
        ("Timber Wolf", ["Mad Cat (Timber Wolf) A", "Mad Cat (Timber Wolf) Prime"]),
    ],
)
def test_an_ambiguous_name_is_refused_with_its_choices(units, name, choices):
    with pytest.raises(SdsError, match=f'line 2: "{name}" is ambiguous') as caught:
        units(f"{ATLAS}\n{name}")
    assert all(choice in str(caught.value) for choice in choices)


@pytest.mark.parametrize(
    "name",
    ["Savannah", "Atlas AS7", "Atlas AS7-DC", "Pegasus (Cheese)", "Heavy Tank", "Warrior H-88"],
)
def test_a_name_that_would_take_a_guess_is_refused(units, name):
    with pytest.raises(SdsError, match="unknown unit"):
        units(f"unit\n{name}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ATLAS} - Patton - 3/4", [("Lance 1", [f"{ATLAS} 3/4 <Patton>"])]),
        (f"{ATLAS}, Patton, 3/4", [("Lance 1", [f"{ATLAS} 3/4 <Patton>"])]),
        (f"Patton: {ATLAS} 3/4", [("Lance 1", [f"{ATLAS} 3/4 <Patton>"])]),
        (f"Pegasus:\n{ATLAS}", [("Pegasus", [ATLAS])]),
        (f"Patton\n  {ATLAS}", [("Patton", [ATLAS])]),
        (f"{ATLAS}, Patton", [("Lance 1", [ATLAS, PATTON])]),
        (f"Patton\n\n{ATLAS}", [("Lance 1", [PATTON, ATLAS])]),
        (f"Patton\n{ATLAS}\n\nPegasus\n{WASP}", [("Lance 1", [PATTON, ATLAS, PEGASUS, WASP])]),
        ("Anna - Patton - 3/4", [("Lance 1", [f"{PATTON} 3/4 <Anna>"])]),
        ("Patton\n  Pilot: Anna (3/4)", [("Lance 1", [f"{PATTON} 3/4 <Anna>"])]),
        ("chassis,model\nWarrior,H-8\nPatton,", [("Lance 1", [WARRIOR, PATTON])]),
    ],
)
def test_a_short_name_is_told_from_a_pilot_s_and_a_lance_s(reading, text, expected):
    assert reading(text) == expected


def test_a_remark_in_a_chassis_is_not_passed_over(units, caplog):
    assert units("unit\nFoot Platoon Laser\nfoot platoon [SRM]") == [
        *("Foot Platoon (Laser)", "Foot Platoon (SRM)")
    ]
    assert caplog.messages == []


def test_the_player_s_own_design_comes_before_a_short_reading():
    row = shipped_corpus().units[WASP].row()
    own = NameIndex(DesignList(["\t".join(["Warrior H-8", "Warrior", "H-8", *row[3:]])]), {})
    more = SimpleNamespace(
        holding=lambda names: own if "Warrior H-8" in names else None, replacing=lambda _: None
    )
    assert [unit.design.name for unit in roster_of(["Warrior H-8"], more).units] == ["Warrior H-8"]


def test_python_programs_may_shorten_names():
    assert sds.classify(["Patton", "Warrior H-8"])[0].units == (PATTON, WARRIOR)


def test_a_turn_order_keeps_the_name_and_takes_the_design_s_figures():
    patton, _ = read_sides([Document("Red", "Patton\nWarrior H-8")])
    assert (patton.name, patton.power) == ("Patton", shipped_corpus().units[PATTON].bv)


def test_another_game_s_units_are_not_taken_for_designs(caplog):
    units = read_sides([Document("Red", "unit,weight\nPegasus,light\nBugbear,heavy\nWizard,light")])
    assert not any(unit.row().get("keywords") for unit in units)
    assert caplog.messages == []


def test_a_link_finds_every_official_ground_unit():
    """MekBay writes a unit as its kind, chassis and model, in ASCII letters and digits."""
    kinds = {"Mek": "BM", "Tank": "CV", "VTOL": "CV", "BattleArmor": "BA", "Infantry": "CI"}
    designs = {}
    for design in shipped_corpus().units.values():
        if design.canon and (kind := kinds.get(design.facts.unit_type)):
            chassis = design.chassis.partition(" (")[0] if kind == "BM" else design.chassis
            model = design.model.replace("(Standard)", "")
            code = re.sub(r"\W", "", f"{kind}{chassis}_{model}", flags=re.A).strip("_")
            designs.setdefault(code, []).append(design.name)
    clear = {code: names[0] for code, names in designs.items() if len(names) == 1}
    roster = roster_of([f"https://mekbay.com/?units={','.join(clear)}"])
    assert len(clear) > 6000
    assert [unit.design.name for unit in roster.units] == list(clear.values())


@pytest.mark.parametrize(
    "text",
    [
        "Our list for Friday: {}. Good luck!",
        "<{}>",
        "[Our list]({})",
        "Round 3\n\n{}\n",
    ],
)
def test_a_link_may_stand_in_a_message(reading, text):
    link = "https://mekbay.com/?gs=cbt&units=Pack~BMAtlas_AS7D:3:4,CVPattonTank"
    assert reading(text.format(link)) == [("Pack", [f"{ATLAS} 3/4", PATTON])]


def test_each_of_several_links_is_a_side(reading):
    link = "https://mekbay.com/?units=Pack~{}&name={}\n"
    text = link.format("BMAtlas_AS7D", "Iron+Dukes") + link.format("BMWasp_WSP1A", "Bees")
    assert reading(text) == [("Iron Dukes/Pack", [ATLAS]), ("Bees/Pack", [WASP])]


@pytest.mark.parametrize(
    "row",
    [
        "3,Total Bays,,",
        ",BV Remaining,,350",
        ",Average skill,3.5,",
        "Total,2 Meks,,2281",
        "3,(empty),,",
    ],
)
def test_a_row_of_totals_is_no_unit(units, caplog, row):
    text = f"Bay,Unit,Gunnery,BV\n1,{ATLAS},,1897\n{row}\n2,{WASP},,384"
    assert units(text) == [ATLAS, WASP]
    assert "(line 3)" in caplog.text
    assert [unit.name for unit in read_sides([Document("Red", text)])] == [ATLAS, WASP]


def test_a_line_of_totals_is_no_unit(units):
    assert units(f"{ATLAS}\n{WASP}\nTotal bays used 2\nBV remaining 350") == [ATLAS, WASP]


@pytest.mark.parametrize("cell", ["#DIV/0!", "#N/A", "#REF!", "#NAME?", "#####"])
def test_a_spreadsheet_s_error_makes_no_comment_of_a_row(units, cell):
    assert units(f"Bay,Unit\n{cell},{ATLAS}\n# sold,{WASP}") == [ATLAS]


def test_an_ambiguous_name_beside_a_unit_is_not_passed_over(units):
    with pytest.raises(SdsError, match='"Elemental BA" is ambiguous'):
        units(f"{ATLAS}, Elemental BA")
