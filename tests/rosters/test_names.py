import pytest

from sds.formations.corpus import shipped_corpus
from sds.rosters.names import shipped_names


def matches(name):
    return [design.name for design in shipped_names().matches(name)]


@pytest.mark.parametrize(
    ("written", "design"),
    [
        ("Mad Cat Prime", "Mad Cat (Timber Wolf) Prime"),
        ("timber wolf prime", "Mad Cat (Timber Wolf) Prime"),
        ("Timber Wolf (Mad Cat) Prime", "Mad Cat (Timber Wolf) Prime"),
        ("AS7-D", "Atlas AS7-D"),
        ("AS7-D Atlas", "Atlas AS7-D"),
        ("Savage Wolf Prime", "Mad Cat Mk IV (Savage Wolf) (Prime)"),
        ("Timber Wolf (Prime)", "Mad Cat (Timber Wolf) Prime"),
        ("Mad Cat Config A", "Mad Cat (Timber Wolf) A"),
        ("Kodiak [2]", "Kodiak 2"),
        ("Marauder IIC", "Marauder IIC (Standard)"),
        ("marauder ii c", "Marauder II C"),
        ("Maxim Heavy Hover Transport", "Maxim Heavy Hover Transport (Standard)"),
        ("atlas as7d", "Atlas AS7-D"),
        ("Manticore Heavy Tank", "Manticore Heavy Tank (Standard)"),
        ("Achileus Light Battle Armor [David]", "Achileus Light Battle Armor [David](Sqd4)"),
    ],
)
def test_a_design_has_several_names(written, design):
    assert matches(written) == [design]


@pytest.mark.parametrize(
    "name", ["", "-", "Atlas", "Prime", "Black Hawk", "Atlas AS7-DC", "AS7", "Locust LCT-1V (2)"]
)
def test_a_name_that_only_resembles_a_design_is_not_taken_for_it(name):
    assert matches(name) == []


def test_no_design_is_lost_or_mistaken_in_another_case():
    for name in shipped_corpus().units:
        found = matches(name.swapcase())
        assert name in found
        assert {each.casefold() for each in found} == {name.casefold()}
