"""Whatever a roster says of a unit's kind is heeded."""

import pytest

from sds.errors import SdsError
from sds.rosters.reader import Document
from sds.rosters.roster import roster_of
from sds.rosters.sides import read_sides

MEK, TANK = "Rhino (Standard)", "Rhino Fire Support Tank (Standard)"
ATLAS = "Atlas AS7-D"


def mul(*entities):
    written = (f'<entity chassis="{c}" model="{m}" type="{kind}"/>' for c, m, kind in entities)
    return f"<unit>{''.join(written)}</unit>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (mul(("Rhino", "", "Tracked"), ("Rhino", "", "Biped")), [TANK, MEK]),
        (mul(("Rhino", "(Standard)", "Tracked")), [TANK]),
        (mul(("Rhino", "(MG)", "Tracked")), ["Rhino Fire Support Tank (MG)"]),
        (mul(("Boreas", "Prime", "Tracked")), ["Boreas Prime"]),  # a QuadVee, converted
        ("unit,type\nRhino,Combat Vehicle\nRhino,BattleMech\nRhino,", [TANK, MEK, MEK]),
        (
            "chassis,model,type,subtype\nRhino,,Tank,Tracked\nAtlas,AS7-D,Mek,BattleMek",
            [TANK, ATLAS],
        ),
        ("unit,skills\nMechs,\nRhino,\nVehicles,\nRhino,", [MEK, TANK]),
        ("Vehicle,Qty\nRhino,2", [TANK, TANK]),
        ("Rhino (Tracked)\nRhino - tank\nRhino", [TANK, TANK, MEK]),
        ("Mechs:\nRhino\n\nVehicles:\nRhino\n\nBravo Lance\nRhino", [MEK, TANK, MEK]),
        ("Mechs: Rhino\nTanks: Rhino\nVedette", [MEK, TANK, "Vedette Medium Tank (Standard)"]),
        ("https://mekbay.com/?units=A~CVRhino,BMRhino", [TANK, MEK]),
        (f"{ATLAS} - Tank - 3/4", [f"{ATLAS} 3/4 <Tank>"]),
    ],
)
def test_the_kind_tells_which_design_is_meant(units, text, expected):
    assert units(text) == expected


def test_a_turn_order_takes_the_tank_s_figures_and_keeps_its_name():
    (unit,) = read_sides([Document("red.mul", mul(("Rhino", "", "Tracked")))])
    assert (unit.name, unit.row()["keywords"]) == ("Rhino", "vehicle")


def test_a_kind_that_no_such_design_has_is_told(units, caplog):
    assert units("Kodiak (VTOL)") == ["Kodiak (Standard)"]
    assert "though it is listed as VTOL" in caplog.text


def test_a_kind_that_leaves_a_choice_is_refused(units):
    with pytest.raises(SdsError, match="Condor"):
        units(mul(("Condor", "(Nonesuch)", "Hover")))


def test_megamek_s_parser_is_given_the_same_designs_and_no_ejected_crew(megamek):
    from sds.megamek.running.jvm import SHORT_LIVED, launch

    text = mul(
        ("Rhino", "", "Tracked"),
        ("Rhino", "(Standard)", "Tracked"),
        ("MechWarrior", "Anna", "Leg"),
        ("atlas", "as7d", "Biped"),
    )
    with launch(megamek, flags=SHORT_LIVED) as jvm:
        read = jvm.bridge.runtime.UnitLists.read(roster_of(Document("list", text)).mul, 3, None)
        assert [unit.getShortNameRaw() for unit in read] == [TANK, TANK, ATLAS]
