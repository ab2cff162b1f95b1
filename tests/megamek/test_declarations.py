"""The bridge against empty classes made from newer MegaMek's declarations. Needs only Java."""

import pytest

from sds.errors import SdsError
from tools.declarations.by_name import newer_sources, undeclared, unlisted, wanted_by_name
from tools.declarations.classes import java_sources
from tools.declarations.release import empty_release, fit_to
from tools.declarations.table import FORMS, in_form, read_entries, read_table, tally

COMMIT = "@ MegaMek/megamek " + "0" * 40
SMALL = f"""
[megamek.common.Unit]
{COMMIT}
public class Unit implements Named
uses: megamek.common.interfaces.Named
public static final int NONE = -1
older: public int hits(int)
newer: public int hits(int, Map<String, Integer>) throws IOException
@ a copy of late 2025
private Object lock
@ MegaMek.jar 0.49.13
unread: public int heat
unread: cool

[megamek.common.Unit$Kind]
{COMMIT}
newer: public enum Kind
constants: MEK, TANK
"""


@pytest.fixture
def table_of(tmp_path):
    def read(text):
        (tmp_path / "table.txt").write_text(text)
        return read_table(tmp_path)

    return read


@pytest.mark.parametrize("form", FORMS)
def test_the_bridge_loses_no_feature(form):
    gaps = fit_to(read_table(), form).gaps
    assert [f"{gap.place}: {gap.message}" for gap in gaps] == []


def test_members_that_are_taken_out_are_missed():
    taken = {"canUnjamRAC", "getWeaponList"}
    table = [entry for entry in read_table() if entry.name not in taken]
    found = fit_to(table, "newer")
    assert not found.plays
    assert "Entity.getWeaponList" in found.lost["CORE"]
    assert "Entity.canUnjamRAC" in found.lost["JAMS"]


@pytest.mark.parametrize("form", FORMS)
def test_what_is_reached_by_name_is_declared(form):
    assert undeclared(wanted_by_name(), read_table(), form) == []


def test_every_member_that_a_string_names_is_listed():
    assert unlisted(wanted_by_name(), newer_sources()) == []


def test_a_string_that_names_an_unlisted_member_is_found():
    source = 'field(Game.class, "turns"); String name = "getTurn"; say("done"); field(s, "done");'
    assert unlisted(wanted_by_name(), {"a/A.java": source}) == ["A.java: turns", "A.java: getTurn"]


@pytest.mark.parametrize(
    ("row", "missing"),
    [
        ("Object lock", []),
        ("Lock lock", ["older", "newer"]),
        ("int hits(int)", ["newer"]),
        ("newer: int hits(int, Map<String, Integer>)", []),
        ("int NONE", []),
        ("int ONE", ["older", "newer"]),
    ],
)
def test_a_name_must_have_the_types_that_the_bridge_counts_on(table_of, tmp_path, row, missing):
    table = table_of(SMALL)
    (tmp_path / "wanted").write_text(f"[megamek.common.Unit]\n{row}")
    wanted = list(read_entries(tmp_path / "wanted"))
    assert [form for form in FORMS if undeclared(wanted, table, form)] == missing


def test_each_set_has_its_own_forms_and_no_constructor_that_was_not_read(table_of):
    older, newer = (
        java_sources(in_form(table_of(SMALL), form))["megamek/common/Unit.java"] for form in FORMS
    )
    assert "hits(int p0)" in older
    assert "Kind" not in older
    assert "hits(int p0, Map<String, Integer> p1) throws IOException" in newer
    assert "hits(int p0)" not in newer
    assert "MEK, TANK" in newer
    assert "private Unit(" in newer


def test_what_is_unread_is_counted_apart(table_of):
    counted = tally(table_of(SMALL))
    assert (counted.read, counted.classes, counted.untraced) == (8, 2, 1)
    assert (counted.in_two_forms, counted.in_one_set) == (1, 1)
    assert counted.unread == ["megamek.common.Unit: cool", "megamek.common.Unit: public int heat"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("public class A", "table.txt:1 comes before any"),
        ("[megamek.A]\npublic class A", "table.txt:2 has no `@` line"),
        (f"[megamek.A]\n{COMMIT}\nolder:public int x", "table.txt:3 is not a declaration"),
    ],
)
def test_a_bad_line_is_named(table_of, text, fault):
    with pytest.raises(SdsError, match=fault):
        table_of(text)


def test_a_type_of_no_known_package_is_named(table_of):
    table = table_of(f"[megamek.A]\n{COMMIT}\npublic class A\npublic Mystery get()")
    with pytest.raises(SdsError, match=r"A\.java: Mystery cannot be resolved"):
        empty_release(table, "newer")
