"""Ways of writing a force that the random forces of `test_any_force.py` do not cover."""

import io
import subprocess
import sys
import zipfile
from datetime import date

import grpc
import openpyxl
import pytest

from sds.errors import SdsError
from sds.rosters import limits, read_argument
from sds.rosters.columns import TITLES, meaning
from sds.rosters.reader import Document
from sds.rosters.sides import read_sides
from sds.wire.v1 import formation_pb2, formation_pb2_grpc, initiative_pb2, initiative_pb2_grpc

A, G, L, W = "Atlas AS7-D", "Griffin GRF-1N", "Locust LCT-1V", "Wasp WSP-1A"
KODIAK = "Kodiak (Standard)"


def workbook(merged=(), **sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kodiak,2\nKodiak (3)\nKodiak - 4\nKodiak\t5", [f"Kodiak {n}" for n in "2345"]),
        ("Kodiak x2\n2 Kodiak\nKodiak #2", [KODIAK] * 5),
        ("Kodiak 2/3\nKodiak 2 2/3", [f"{KODIAK} 2/3", "Kodiak 2 2/3"]),
        (f"Kodiak, 2 {A}", [KODIAK, A, A]),
        (f"2 Locusts LCT-1V\ntwo {A}s\n1 of {W}", [L, L, A, A, W]),
        ("J. Edgar Light Hover Tank", ["J. Edgar Light Hover Tank (Standard)"]),
        (f"{A} - Anna Reyes - 2/3 - 1,272 BV", [f"{A} 2/3 <Anna Reyes>"]),
        (f"{A}    Anna    2/3\n{L}  Bo  4-5", [f"{A} 2/3 <Anna>", f"{L} 4/5 <Bo>"]),
        (f"{A}\n  Pilot: Anna (3/4)\n{L}\n  G2, P3", [f"{A} 3/4 <Anna>", f"{L} 2/3"]),
        (f"Pilot: Anna (3/4)\n{A}\nPilot: Bo (2/3)\n{L}", [f"{A} 3/4 <Anna>", f"{L} 2/3 <Bo>"]),
        (f"{A} (Skill 3, PV 52)\n{L} Elite\n{W} (20)", [f"{A} 3/4", f"{L} 2/3", W]),
        ("Kodiak 2 100 Anna Gunnery / Piloting: 3/4 2504", ["Kodiak 2 3/4 <Anna>"]),
        ("Kodiak;2;100;Anna;Gunnery / Piloting: 3/4;2 504;", ["Kodiak 2 3/4 <Anna>"]),
        (f"{A} (2/3) - 2 units - 2,504 BV each", [f"{A} 2/3"] * 2),
        ("Bowman\t\t70\tAtlas\tGunnery / Driving: 4/5\t1\t", ["Bowman (Standard) 4/5 <Atlas>"]),
        (f"| Mech | Skills (P/G) |\n|---|---|\n| {A} | 4/3 |", [f"{A} 3/4"]),
        ("Name,Mech,Variant,Gun,Pilot\nAnna,Kodiak,2,3,4", ["Kodiak 2 3/4 <Anna>"]),
        (f"unit,model\n{A},AS7-D\nAtlas,{A}\n,AS7-K", [A, A, "Atlas AS7-K"]),
        (f"Unit      Pilot   Skills\n{A}  Anna R  3/4", [f"{A} 3/4 <Anna R>"]),
    ],
)
def test_what_is_clear_is_read_without_a_word(units, caplog, text, expected):
    assert units(text) == expected
    assert caplog.messages == []


@pytest.mark.parametrize(
    "text",
    [
        f"Hammers\n{A}\n{G}\n\nAnvils\n{L}",
        f"- Hammers\n  - {A}\n  - {G}\n- Anvils\n  - {L}",
        f"Hammers\n-------\n{A}\n{G}\n[Anvils]\n{L}",
        f"# Hammers\n{A}\n# swap this\n{G}\n# Anvils\n{L}\n# {W}",
        f"Lance: Hammers\n{A}\n{G}\nTotal BV: 3,169\nLance: Anvils\n{L}",
        f"Hammers: {A}, {G}\nAnvils: {L}",
        f"lance,unit\nHammers.,{A}\nHammers,**{G}**\nAnvils,{L}",
        f"Hammers,Anvils\n{A},{L}\n{G},",
        f"lance,unit\nHammers,\n,{A}\n,{G}\nAnvils,\n,{L}\nTotal,",
        f"Hammers:\nunit,bv\n{A},1\n{G},2\n\nAnvils:\nunit,bv\n{L},3",
        "https://mekbay.com/?gs=cbt&units=Hammers;battle~BMAtlas_AS7D,BMGriffin_GRF1N%7C"
        "Anvils~BMLocust_LCT1V",
        workbook(Hammers=[[A], [G]], Anvils=[["Mech"], [L]], Notes=[["Bring dice"]]),
    ],
    ids=range(12),
)
def test_lances_are_found(reading, text):
    assert reading(text) == [("Hammers", [A, G]), ("Anvils", [L])]


def test_loose_units_make_fours_within_their_side(reading):
    text = f"Side: Red\n7x {A}\nSide: Blue\nAlpha Company\nFire Lance\n{L}"
    assert reading(text) == [
        ("Red/Lance 1", [A] * 4),
        ("Red/Lance 2", [A] * 3),
        ("Blue/Alpha Company/Fire Lance", [L]),
    ]
    assert [unit.side for unit in read_sides([Document("game", text)])] == ["Red"] * 7 + ["Blue"]


@pytest.mark.parametrize(
    ("text", "expected", "told"),
    [
        (f"Ours\nunit,paint,\n{A},red,\nTotal,1,", [A], 'column "paint"; "Ours" (line 1), "Total'),
        (f"~~{W}~~\n{A}", [A], f'"~~{W}~~" (line 1)'),
        (f"{A} (repainted)", [A], '"repainted" (line 1)'),
        (f"{L} (2)", [L, L], "the 2 (line 1) as a count"),
        (f"{L} 2", [f"{L}2"], f"as the {L}2"),
        (f"1 {A}\n2 {L}\n3 {W}", [A, L, W], "as numbering"),
        (f"1 {A}\n2 {L}", [A, L, L], "as counts"),
        (f"{A},3,4", [f"{A} 3/4"], "as gunnery and piloting"),
        (f"{A} Anna Reyes 3/4", [f"{A} 3/4 <Anna Reyes>"], "as a pilot"),
        (f"unit,qty\n{A},0\n{L},1", [L], f'"0 x {A}" (line 2)'),
        (f"unit,No.\n{A},2\n{L},1", [A, A, L], "as quantities"),
        (f"#,unit\n1,{A}\n2,{L}", [A, L], 'column "#"'),
        ("Mech,Type\nKodiak,2\nJenner IIC,3", ["Kodiak 2", "Jenner IIC 3"], "as the models"),
        (f"Einheit;Pilot\n{A};Anna", [f"{A} <Anna>"], '"Einheit" as the units'),
        (f"Name\tTons\tBV\tPV\tRole\n{A}\t100\t1,897\t52\tJuggernaut", [A], '"Tons", "BV"'),
        (
            "group,chassis,model,pilot,skill,adjustedPV,destroyed\n"
            "Ours,Atlas,AS7-D,,3,62,FALSE\nOurs,Wasp,WSP-1A,,4,13,TRUE",
            [f"{A} 3/4"],
            "WSP-1A,,4,13,TRUE",
        ),
    ],
)
def test_one_line_tells_what_was_left_or_assumed(units, caplog, text, expected, told):
    assert units(text) == expected
    [line] = caplog.messages
    assert told in line
    assert "\n" not in line


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Kodiak,9", 'unknown unit "Kodiak 9"'),
        ("Kodiak (Cael)", r"Nearest: Kodiak \(Cale\)"),
        ("unit,model\nKodiak,9", 'unknown unit "Kodiak 9"'),
        (f"unit,model\n{A},AS7-K", "unknown unit"),
        (f"{A}, Kodaik", 'unknown unit "Kodaik"'),
        (f"{A}\nStar Adder Prme\n{L}", 'unknown unit "Star Adder Prme"'),
        (f"{L}\n{L} (2)", "line 2: the 2 after .* Write x2 or #2"),
        (f"unit,qty\n2x {A},3", "both 2 and 3"),
        (f"unit,qty\n{A},some", '"some" is no quantity'),
        ("model,qty\n2,1", 'has no "chassis"'),
        (f"unit,pilot\n{A},Anna\npilot,unit\nBo,{W}", "line 3: this header differs"),
        ("lance,pilot\nAlpha,Anna", 'there is no "unit" column'),
        (f"unit,skills\n{A},4-Mar", "turns 3/4 into a date"),
        (workbook(S=[["unit", "skills"], [A, date(2025, 3, 4)]]), "row 2: .* into a date"),
        ("https://mekbay.com/?instance=1", "does not spell out its units"),
        ("<html><p>Atlas</p></html>", "is no list of units"),
        (f"99999x {A}", "limit of 10,000 units"),
        ("a\n" * (limits.MAX_LINES + 1), "15,000 lines"),
        ("unit" + ",c" * limits.MAX_COLUMNS, "limit of 500 columns"),
        (("a," * 400 + "a\n") * 200, "items in a list"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "workbook",
)
def test_what_is_unclear_is_refused_with_its_cause(reading, content, words):
    with pytest.raises(SdsError, match=words):
        reading(content)


def test_a_merged_cell_holds_for_each_of_its_rows(reading):
    rows = [["Lance", "Chassis", "Model", "Skills", "Qty"], ["Bears", "Kodiak", 2, "3/4", 2.0]]
    merged = workbook(["A2:A3", "B2:B3", "D2:D3"], Force=[*rows, [None, None, 3]])
    assert reading(merged) == [("Bears", ["Kodiak 2 3/4"] * 2 + ["Kodiak 3 3/4"])]


def test_a_workbook_that_unpacks_too_far_is_refused(reading):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 9_000_000)
    with pytest.raises(SdsError, match="unpacked, is over the limit"):
        reading(data.getvalue())


def test_a_turn_order_takes_any_name_and_says_so_among_designs(caplog):
    units = read_sides([Document("Red", f"2x Rhino Mob\n{L} #4 (3/4) BV 600")])
    assert [unit.name for unit in units] == ["Rhino Mob", "Rhino Mob #2", f"{L} #4"]
    assert units[-1].power == 600
    assert '"Rhino Mob" as a unit' in caplog.text


def test_the_service_reads_a_workbook_and_says_what_it_did_not_use(real_service):
    rows = [["team", "mech", "paint"], ["Red", A, "red"], ["Blue", L]]
    document = initiative_pb2.Document(name="roster", content=workbook(Game=rows))
    with grpc.insecure_channel(real_service) as channel:
        classified = formation_pb2_grpc.FormationServiceStub(channel).Classify(
            formation_pb2.ClassifyRequest(roster=document.content)
        )
        refereed = initiative_pb2_grpc.InitiativeServiceStub(channel).Referee(
            initiative_pb2.RefereeRequest(system="full", rosters=[document])
        )
    assert [list(force.units) for force in classified.forces] == [[A], [L]]
    assert {standing.side for standing in refereed.rounds[0].standings} == {"Red", "Blue"}
    assert classified.unused == refereed.unused == 'roster: Not used: column "paint".'


def test_a_row_may_hold_a_whole_lance(reading):
    text = f"Lance,Mech 1,Mech 2\nAlpha,{A},{G}\nHammers,{L},{W}"
    assert reading(text) == [("Alpha", [A, G]), ("Hammers", [L, W])]


def test_a_turn_orders_table_keeps_its_names_as_written():
    names = ["Total Carnage", "Tactical Squad (10)", "Command", "10 Boyz", "Pit Viper #1"]
    table = "side,unit\n" + "".join(f"Red,{name}\n" for name in names)
    assert [unit.name for unit in read_sides([Document("game", table)])] == names
    [unit] = read_sides([Document("game", "unit,model\nAlpha 1,Atlas")])
    assert (unit.name, unit.formation) == ("Alpha 1", None)


def test_no_title_names_two_columns():
    for column, titles in TITLES.items():
        assert {meaning(title, TITLES)[0] for title in titles.split(", ")} == {column}


def test_an_argument_is_a_file_or_a_list(tmp_path):
    (tmp_path / "ours").write_text(f"2x {L}")
    for argument in (str(tmp_path / "ours"), "LCT-1V, LCT-1V"):
        assert [[facts.name for facts in f.facts] for f in read_argument(argument).forces] == [
            [L, L]
        ]


def test_standard_input_is_read_and_standard_error_has_the_line():
    ran = subprocess.run(
        [sys.executable, "-m", "sds", "classify", "-"],
        input=f"unit,paint\n{A},red\n".encode("utf-16"),
        capture_output=True,
    )
    assert A in ran.stdout.decode()
    assert ran.stderr.decode().splitlines() == ['standard input: Not used: column "paint".']


def test_no_message_has_a_files_control_characters(sds, tmp_path, caplog):
    (tmp_path / "a.csv").write_text("side,unit,weight,\x1b[2J\nRed,At\x1b[2Jlas,\x07\x9b1,x\n")
    padding = "\n" * 400  # a file that is full of them is not text
    (tmp_path / "b.csv").write_text(f"side,unit,\x1b[2J\nRed,At\x1b[2Jlas,x\nBlue,Wasp,{padding}")
    said = "".join(sds("initiative", "phased", name).err for name in ("a.csv", "b.csv"))
    assert "is neither tons nor a class" in said
    assert "has no 'power'" in said
    assert (said + "".join(caplog.messages)).replace("\n", "").isprintable()
