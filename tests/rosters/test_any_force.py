"""Writes random forces in random mixtures of the forms that SDS reads, and reads them back."""

import csv
import io
import random
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

import openpyxl
import pytest

from sds.formations.corpus import shipped_corpus
from sds.rosters.reader import Document
from sds.rosters.roster import roster_of
from sds.rosters.sides import read_sides

PARTS = [tuple(parts) for parts in shipped_corpus().units.name_parts]
NUMBERED_MODELS = [parts for parts in PARTS if parts[2].isdecimal() or parts[2] == "(Standard)"]
NAMES = ["Alpha", "Hammer", "Command", "Épée", "Hunter's", "Second", "Grey Death"]
SKILL_FORMS = [
    *(" ({}/{})", " {}/{}", " [{} / {}]", " - {}/{}", " G{} P{}", " (P{1}/G{0})"),
    *(" (Gunnery: {}, Piloting: {})", "\t{}/{}", " (Jun Okafor, {}/{})"),
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


class Unit(NamedTuple):
    name: str
    chassis: str
    model: str
    count: int
    skills: tuple[int, int] | None


def random_forces(dice):
    forces = {}
    for name in dice.sample(NAMES, dice.randint(1, 3)):
        units = forces[f"{name} Lance"] = []
        for _ in range(dice.randint(1, 3)):
            parts = dice.choice(dice.choice([PARTS, PARTS, NUMBERED_MODELS]))
            skills = dice.choice([None, (dice.randint(0, 8), dice.randint(0, 8))])
            units.append(Unit(*parts, dice.choice([1, 1, 2]), skills))
    return forces


def mention(unit, dice):
    text = unit.name
    if unit.skills:
        form = dice.choice(SKILL_FORMS)
        text += form.format(*unit.skills)
    text += dice.choice(["", "", " BV 1897", " (BV: 1,897)", " \u2013 984 BV", " #7"])
    if unit.count > 1:
        form = dice.choice(["{1}x {0}", "{1} x {0}", "{1}\u00d7 {0}", "{0} x{1}", "{0} (x{1})"])
        text = form.format(text, unit.count)
    return text


def as_list(forces, dice):
    lines = []
    for name, units in forces.items():
        heading = dice.choice(["{}", "{}:", "# {}", "**{}**", "== {} ==", "{} (5,000 BV)"])
        mentions = [mention(unit, dice) for unit in units]
        between = dice.choice([", ", "; ", " and "])
        if dice.random() < 0.2:
            lines.append(f"{name}: {between.join(mentions)}")
        elif dice.random() < 0.2:
            lines += [heading.format(name), between.join(mentions)]
        else:
            bullet = dice.choice(["", "- ", "* ", "\u2022 ", "{}. ", "{}) ", "    ", "  #{} "])
            lines.append(heading.format(name))
            lines += [bullet.format(n) + text for n, text in enumerate(mentions, start=1)]
        lines += [""] * dice.randint(0, 1)
    return "\n".join(lines)


def as_rows(forces, dice):
    def title(*titles):
        return dice.choice([str.lower, str.title, str.upper])(dice.choice(titles))

    columns = {title("notes", "paint"): lambda unit: "blue, chipped"}
    if dice.random() < 0.5:
        columns[title("unit", "mech", "name", "design")] = lambda unit: unit.name
    else:
        columns[title("chassis", "unit", "mek")] = lambda unit: unit.chassis
        columns[title("model", "variant")] = lambda unit: unit.model
    if dice.random() < 0.5:
        form = dice.choice(["{}/{}", "{}-{}", "G{} P{}"])
        columns[title("skills", "g/p")] = lambda u: form.format(*u.skills) if u.skills else ""
    else:
        columns[title("gunnery", "gun")] = lambda unit: unit.skills[0] if unit.skills else ""
        columns[title("piloting", "psr")] = lambda unit: unit.skills[1] if unit.skills else ""
    counted, merged = dice.random() < 0.5, dice.random() < 0.5
    if counted:
        columns[title("qty", "quantity", "count")] = lambda unit: unit.count
    rows = [[title("lance", "force", "group", "formation"), *columns]]
    for name, units in forces.items():
        listed = [unit for unit in units for _ in range(1 if counted else unit.count)]
        for number, unit in enumerate(listed):
            rows.append(["" if merged and number else name, *(c(unit) for c in columns.values())])
    order = dice.sample(range(len(rows[0])), len(rows[0]))
    return [["Our company"], []] * dice.randint(0, 1) + [[r[n] for n in order] for r in rows]


def as_table(forces, dice):
    text = io.StringIO()
    csv.writer(text, delimiter=dice.choice(",;\t"), lineterminator="\n").writerows(
        as_rows(forces, dice)
    )
    return text.getvalue()


def as_workbook(forces, dice):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in as_rows(forces, dice):
        book.active.append([None if cell == "" else cell for cell in row])
    book.save(data)
    return data.getvalue()


def as_mul(forces, dice):
    entities = ""
    for number, (name, units) in enumerate(forces.items()):
        for unit in units:
            crew = '<pilot gunnery="{}" piloting="{}"/>'.format(*unit.skills) if unit.skills else ""
            entities += unit.count * (
                f"<entity chassis={quoteattr(unit.chassis)} model={quoteattr(unit.model)}>{crew}"
                f'<Force force="{name}|{number}||"/></entity>\n'
            )
    salvage = '<salvage><entity chassis="Wasp" model="WSP-1A"/></salvage>'
    return dice.choice(
        [f"<unit>{entities}</unit>", f"<record>{salvage}<survivors>{entities}</survivors></record>"]
    )


def check(write, seed):
    dice = random.Random(seed)
    forces = random_forces(dice)
    content = written = write(forces, dice)
    if isinstance(written, str):
        content = written.replace("\n", dice.choice(["\n", "\r\n"])).encode(dice.choice(ENCODINGS))
    expected = [
        (name, unit.name, unit.skills or (None, None))
        for name, units in forces.items()
        for unit in units
        for _ in range(unit.count)
    ]
    document = Document("ours", content)
    read = roster_of(document).forces
    assert [
        (force.name, unit.design.name, (unit.entry.gunnery, unit.entry.piloting))
        for force in read
        for unit in force.units
    ] == expected, f"seed {seed}:\n{written}"
    assert len(read) == len(forces)
    assert [(u.formation, u.gunnery, u.piloting) for u in read_sides([document])] == [
        (name, *((4, 5) if None in skills else skills)) for name, _, skills in expected
    ], f"seed {seed}:\n{written}"


@pytest.mark.parametrize(
    ("write", "times"), [(as_list, 400), (as_table, 150), (as_workbook, 20), (as_mul, 50)]
)
def test_a_force_is_read_as_it_was_written(write, times):
    for seed in range(times):
        check(write, seed)
