"""Memories that a release wrote open whole, and what SDS did not write is refused."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from sds.battle.hexes import Hex
from sds.errors import SdsError
from sds.tactics.intent import Cargo, Hand, Scheme
from sds.tactics.memory import VERSION, Contact, Memory, Orders, Posture, Refusal
from sds.wire.requests import decode_turn
from tests.wire import samples

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST_ORDERS = Orders(
    tactic="flank",
    waypoints=(Hex(3, 4), Hex(5, 6)),
    hold=True,
    flee="N",
    attack=frozenset({8, 9}),
    ignore=frozenset({7}),
    buildings=(Hex(1, 2),),
    withdrawal=False,
)
FIRST = Memory(
    force_orders={"Jäger": FIRST_ORDERS},
    unit_orders={4: Orders("entrench")},
    postures={"Alpha": Posture("regroup", 3, "it is strung out")},
    contacts={8: Contact(11, 12, seen=5, stirred=4)},
    fought={"Alpha": 4},
    settled_until={"Jäger": 6},
    searched={2: 3},
    reviewed=5,
    side_orders=Orders(withdrawal=True),
)
LATER_ORDERS = replace(
    FIRST_ORDERS,
    follow=frozenset({2}),
    escort=True,
    flank=Hand.LEFT,
    focus=9,
    hold_fire=True,
    cargo=Cargo.UNLOAD,
    buildings_first=True,
)
LINE = Scheme("bombard", 2, "from a firing line", {1: Hex(7, 8)}, 3, (Hex(9, 10),))
LATER = replace(
    FIRST, force_orders={"Jäger": LATER_ORDERS}, schemes={"Alpha": LINE}, unit_schemes={4: LINE}
)


def released(commit):
    return (FIXTURES / commit / "memory.json").read_text("utf-8")


@pytest.mark.parametrize(("commit", "memory"), [("b9e5b86", FIRST), ("77a6401", LATER)])
def test_a_released_memory_opens_whole(commit, memory):
    assert Memory.load(released(commit)) == memory


def test_it_is_still_written_as_it_was_released():
    assert LATER.dump() == released("77a6401").strip()


def test_what_is_written_comes_back_with_its_types():
    memory = replace(LATER, refusals={1: (Refusal("prone", "jump", "move"),)})
    loaded = Memory.load(memory.dump())
    assert loaded == memory
    assert str(loaded.schemes["Alpha"].posts[1]) == "0809"
    assert loaded.force_orders["Jäger"].flank is Hand.LEFT


def test_a_later_format_is_named_whatever_it_holds():
    with pytest.raises(SdsError, match="from a later SDS"):
        Memory.load(json.dumps({"version": VERSION + 1, "postures": 7}))


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"version": None}, "version"),
        ({"reviewed": 2**32}, "4294967296"),
        ({"reviewed": 1.5}, "reviewed"),
        ({"contacts": {"1": [1, 2, 3]}}, "contacts"),
        ({"unit_orders": {"one": {}}}, "unit_orders"),
        ({"side_orders": {"flank": "up"}}, "flank"),
        ({"side_orders": {"flee": "UP"}}, "not an edge"),
        ({"side_orders": {"tactic": "charge"}}, "not a tactic"),
        ({"force_orders": {"A": {"tactic": "charge"}}}, "not a tactic"),
        ({"unit_orders": {"1": {"tactic": "charge"}}}, "not a tactic"),
        ({"postures": {"A": ["charge", 1, ""]}}, "not a tactic"),
        ({"schemes": {"A": ["charge", 1, "", {}, None, []]}}, "not a tactic"),
        ({"unit_schemes": {"1": ["charge", 1, "", {}, None, []]}}, "not a tactic"),
    ],
)
def test_a_request_with_a_faulty_memory_is_refused(fields, named):
    request = samples.duel()
    request.memory = json.dumps(json.loads(Memory().dump()) | fields)
    with pytest.raises(SdsError, match=f"memory.*{named}"):
        decode_turn(request)


@pytest.mark.parametrize("text", ["{", "[]", "{}", "7", "[" * 100_000], ids=lambda text: text[:2])
def test_other_text_is_no_memory(text):
    with pytest.raises(SdsError, match="not one that SDS wrote"):
        Memory.load(text)
