from pathlib import Path
from types import SimpleNamespace

import pytest

from sds.errors import SdsError
from sds.rosters import read_forces
from sds.rosters.limits import MAX_UNITS
from sds.rosters.text import MAX_BYTES

SAMPLES = Path(__file__).with_name("samples")
CSV = (SAMPLES / "company.csv").read_text("utf-8")
MUL = (SAMPLES / "company.mul").read_text("utf-8")
COMPANY = [
    (
        "Command",
        ["Atlas AS7-D", "Mad Cat (Timber Wolf) Prime", "Archer ARC-2R", "Wolverine WVR-6R"],
    ),
    (
        "Hunter's Pack",
        ["Jenner JR7-D", "Javelin JVN-10F 'Fire Javelin'", "Phoenix Hawk PXH-1", "Commando COM-2D"],
    ),
    ("Armour", ["Manticore Heavy Tank (Standard)", "Locust LCT-1V"]),
]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "roster"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        forces = read_forces(path, **options)
        return [(force.name, [unit.design.name for unit in force.units]) for force in forces]

    return read


@pytest.mark.parametrize("text", [CSV, MUL], ids=["csv", "mul"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(read, text, newline, encoding):
    assert read(text.replace("\n", newline).encode(encoding)) == COMPANY


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", " ,  "),
        "sep=;\nOur company; 3025\n\n" + CSV.replace(",", ";"),
        'The "Lost Company,,\n' + CSV.replace("\n", "\n,,\n\n"),
        CSV.replace("lance,unit,pilot", " LANCE ,Unit,Pilot,,"),
        CSV.replace("Atlas AS7-D", "atlas\u00a0 as7\u2013d").replace("Command,Arc", "COMMAND,Arc"),
        CSV.replace("'", "\u2019").replace('"Okafor, Jun"', "\u201cOkafor, Jun\u201d"),
        CSV.replace("Armour,Man", "lance,unit,pilot\nArmour,Man"),
        "\n" + MUL.replace('chassis="Jenner"', "chassis=\u201cJenner\u201d"),
    ],
)
def test_an_untidy_file_reads_as_the_clean_one(read, text):
    assert read(text) == COMPANY


def test_chassis_and_model_columns(read):
    assert read("Model;Chassis\nAS7-D;Atlas\n;Bowman\n") == [
        ("Lance 1", ["Atlas AS7-D", "Bowman (Standard)"])
    ]


def test_a_mul_keeps_its_tree_and_crews():
    command, _, armour = read_forces(SAMPLES / "company.mul")
    assert (command.path, armour.path) == (
        ("Regiment", "Able", "Command"),
        ("Regiment", "Baker", "Armour"),
    )
    atlas = command.units[0].entry
    assert (atlas.pilot, atlas.gunnery, atlas.piloting) == ('Åsa "Anvil" Lindqvist', 2, 3)


def test_two_lances_of_one_name_stay_apart(read):
    forces = read(MUL.replace("Armour|5", "Command|5"))
    assert [(name, len(units)) for name, units in forces] == [
        ("Command", 4),
        ("Hunter's Pack", 4),
        ("Command", 2),
    ]


@pytest.mark.parametrize(
    ("count", "any_size", "sizes"),
    [(9, False, [4, 4, 1]), (5, False, [4, 1]), (5, True, [5]), (6, True, [6]), (8, True, [4, 4])],
)
def test_loose_units_make_fours(read, count, any_size, sizes):
    forces = read("# ours\n" + "AS7-D\n\n" * count, any_size=any_size)
    assert [(name, len(units)) for name, units in forces] == [
        (f"Lance {number}", size) for number, size in enumerate(sizes, start=1)
    ]


def test_loose_units_do_not_take_a_name_in_use(read):
    forces = read("unit,lance\nAS7-D,\nLCT-1V,Lance 1\n")
    assert forces == [("Lance 2", ["Atlas AS7-D"]), ("Lance 1", ["Locust LCT-1V"])]


def test_every_doubtful_name_is_reported_with_its_line(read):
    with pytest.raises(SdsError) as caught:
        read(
            "Title\n\nunit\nAtlsa AS7-D\nLocust LCT-1V\nSkinwalker A\nAtlas\nzz\x1b[2Jqq"
            + "\n" * 99
        )
    typo, ambiguous, chassis, noise = str(caught.value).split("\n")
    assert 'line 4: unknown unit "Atlsa AS7-D". Nearest: Atlas AS7-D;' in typo
    assert 'line 6: "Skinwalker A" is ambiguous' in ambiguous
    assert "Ryoken III-XP (Skinwalker) A" in ambiguous
    assert 'line 7: "Atlas" is ambiguous. Choose from: Atlas ' in chassis
    assert "line 8" in noise
    assert "\x1b" not in noise


def test_an_unknown_name_is_still_reported_when_megamek_cannot_be_searched(read):
    def broken(names):
        raise SdsError("There is no Java.")

    more = SimpleNamespace(holding=broken, replacing=lambda _: None)
    with pytest.raises(SdsError, match=r"(?s)line 1: unknown unit.*There is no Java"):
        read("Homebrew HB-1", more=more)
    assert read("AS7-D", more=more) == [("Lance 1", ["Atlas AS7-D"])]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "names no units"),
        ("unit,lance\n", "names no units"),
        ("<unit/>", "names no units"),
        (b"PK\x03\x04\x14\0\0\0\x08\0" + bytes(range(256)), "is not text"),
        ("unit,lance\n,Alpha\n", r'(?s)names no units.*"Alpha" \(line 2\)'),
        ("unit,lance\nAS7-D,Alpha,LCT-1V\n", "line 2: the row has more cells"),
        ("unit,unit\nAS7-D,LCT-1V\n", "two columns"),
        ('unit,pilot\nAS7-D,"Ann\nLCT-1V,Bo\n', "line 2: a quote is never closed"),
        ("unit,gunnery\nAS7-D,ace\n", 'line 2: "ace" is no skill'),
        (MUL.replace("Wolverine", "Wolverone"), "line 16: unknown unit"),
        ("\n" + MUL.replace("</unit>", ""), "not well-formed"),
        ('<unit><entity model="AS7-D"/></unit>', "has no chassis"),
        (
            '<!DOCTYPE unit [<!ENTITY a "Atlas AS7-D">]><unit><entity chassis="&a;"/></unit>',
            "does not expand",
        ),
    ],
)
def test_bad_input_names_its_cause(read, content, words):
    with pytest.raises(SdsError, match=words):
        read(content)


def test_input_past_a_limit_is_refused(read):
    with pytest.raises(SdsError, match="over the limit of 8 MiB"):
        read(b"\n" * (MAX_BYTES + 1))
    with pytest.raises(SdsError, match="over the limit of 10,000 units"):
        read("AS7-D\n" * (MAX_UNITS + 1))


def test_an_accent_is_one_letter_however_it_was_typed(tmp_path):
    file = tmp_path / "lance.csv"
    file.write_text("lance,unit\n\u00c9p\u00e9e,AS7-D\nE\u0301pe\u0301e,LCT-1V\n", "utf-8")
    assert [(force.name, len(force.units)) for force in read_forces(file)] == [
        ("\u00c9p\u00e9e", 2)
    ]


def test_an_ejected_pilot_joins_no_force(tmp_path):
    file = tmp_path / "after.mul"
    file.write_text(
        '<unit><entity chassis="Atlas" model="AS7-D"><pilot gunnery="2"/></entity>'
        '<entity chassis="MechWarrior" model="Ito"><pilot gunnery="6"/></entity></unit>'
    )
    ((atlas,),) = (force.units for force in read_forces(file))
    assert (atlas.design.name, atlas.entry.gunnery) == ("Atlas AS7-D", 2)
