"""Saved games that a player has edited."""

import json

import pytest

from sds.initiative import RefereedGame, RefereedUnit, Setup, saves
from sds.initiative.errors import RuleError


@pytest.fixture
def saved():
    names = [("\u00c9p\u00e9e", "Atlas"), ("\u00c9p\u00e9e", "Wasp"), ("Blue", "Locust")]
    rows = ({"side": side, "unit": unit, "pilot": "5"} for side, unit in names)
    units = tuple(RefereedUnit.from_row(row, "") for row in rows)
    return saves.dump(RefereedGame(Setup("full", units, 1)))


def test_an_accent_typed_another_way_makes_no_new_side(saved):
    document = json.loads(saved)
    document["roster"][1]["side"] = "E\u0301pe\u0301e"
    units = saves.load(json.dumps(document), "game").setup.units
    assert [unit.side for unit in units] == ["\u00c9p\u00e9e", "\u00c9p\u00e9e", "Blue"]


def test_a_slip_is_named_by_its_line(saved):
    with pytest.raises(RuleError, match="damaged at line 4"):
        saves.load(saved.replace('"system"', "system"), "game")
