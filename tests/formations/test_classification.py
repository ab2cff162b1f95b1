import csv
import random
from itertools import product
from pathlib import Path

import pytest

from sds.errors import SdsError
from sds.formations import Tactic, classify, holds
from sds.formations.batch import Batch
from sds.formations.catalogue import CATALOGUE
from sds.formations.corpus import shipped_corpus
from sds.formations.explanation import explain
from sds.formations.factions import faction_code
from sds.formations.order import offers

with Path(__file__).with_name("cases.csv").open(encoding="utf-8", newline="") as file:
    CASES = [(row[:4], row[4], row[5]) for row in list(csv.reader(file))[1:]]

LIGHTS = ["Jenner JR7-D", "Commando COM-2D", "Javelin JVN-10N", "Phoenix Hawk PXH-1"]


def facts(names):
    return [shipped_corpus().units[name].facts for name in names]


def named(designs, **options):
    found = classify(designs, **options)
    return found.formation and found.formation.name, found.tactic


def test_every_case_gets_its_formation_and_tactic():
    assert len(CASES) == 216
    assert [(units, *named(facts(units))) for units, _, _ in CASES] == CASES
    assert {formation for _, formation, _ in CASES} == {o.formation.name for o in offers()}


@pytest.mark.parametrize("size", [0, 1, 3, 5])
def test_only_a_four_has_a_formation(size):
    assert named(facts((LIGHTS * 2)[:size])) == (None, Tactic.ENGAGE)


def test_a_vehicle_lance_has_a_formation_only_with_any_size():
    units = shipped_corpus().units
    carriers = [units["LRM Carrier (Standard)"].facts] * 4
    assert classify(carriers).formation is None
    assert classify(carriers, any_size=True).formation.family == "Fire"
    tanks = [design.facts for design in units.values() if design.facts.unit_type == "Tank"]
    given = {classify([tank] * 4, any_size=True).formation.name for tank in tanks}
    assert len(given) > 10
    assert not given & {"Berserker/Close", "Command"}


@pytest.mark.parametrize(
    ("unit_type", "any_size"),
    [("Tank", False), *product(["LAM", "Infantry", "Dropship"], [False, True])],
)
def test_a_unit_that_is_no_ground_mek_is_named(unit_type, any_size):
    stranger = next(d for d in shipped_corpus().units.values() if d.facts.unit_type == unit_type)
    found = classify([*facts(LIGHTS[:3]), stranger.facts], any_size=any_size)
    assert (found.formation, found.tactic) == (None, Tactic.ENGAGE)
    assert stranger.name in found.reason


def test_any_size_rounds_a_share_up():
    archers, atlases = facts(["Archer ARC-2R"] * 4), facts(["Atlas AS7-D"] * 2)
    assert CATALOGUE["Fire"].satisfied_by(archers[:3] + atlases[:1])
    assert not CATALOGUE["Fire"].satisfied_by(archers[:3] + atlases)
    assert CATALOGUE["Fire"].satisfied_by(archers + atlases[:1])
    assert named(facts([*LIGHTS, LIGHTS[0]]), any_size=True) == ("Sweep", Tactic.FLANK)


@pytest.mark.parametrize(("size", "fewest"), [(1, 1), (2, 2), (4, 3), (5, 4), (6, 5), (12, 9)])
def test_cohesion(size, fewest):
    assert [n for n in range(size + 1) if holds(size, n)] == list(range(fewest, size + 1))


@pytest.mark.parametrize(
    ("house", "formation", "opening"),
    [("FWL", "Hammer", "flank"), ("FWL.MM", "Anvil", "entrench"), ("FS", "Rifle", "engage")],
)
def test_a_house_formation_goes_only_to_its_house(house, formation, opening):
    lances = (facts(lance.units) for lance in shipped_corpus().lances)
    lance = next(each for each in lances if named(each, faction=house)[0] == formation)
    assert named(lance, faction=house) == (formation, opening)
    assert named(lance, faction="LA") == named(lance) != (formation, opening)


def test_order_is_declined_even_for_its_house():
    assert named(facts(["Panther PNT-9R"] * 4), faction="DC") == named(
        facts(["Panther PNT-9R"] * 4)
    )


def test_factions_are_known_by_code_name_or_house():
    spellings = ["fwl", " Free  Worlds League", "House Marik"]
    assert set(map(faction_code, spellings)) == {"FWL"}
    with pytest.raises(SdsError, match=r"Unknown faction 'Davoin'.*FS \(Federated Suns\)"):
        faction_code("Davoin")


@pytest.mark.parametrize("size", [1, 4, 6])
def test_arrays_agree_with_one_force_at_a_time(size):
    dice = random.Random(size)
    forces = [dice.choices(units, k=size) for units, _, _ in CASES]
    batch = Batch.named(shipped_corpus().designs, forces)
    for formation in CATALOGUE.values():
        expected = [formation.satisfied_by(facts(force)) for force in forces]
        assert batch.satisfies(formation).tolist() == expected
    assert [offers()[n].formation for n in batch.classify(offers())] == [
        classify(facts(force), any_size=True).formation for force in forces
    ]


def test_an_explanation_names_the_units_that_met_each_criterion():
    lance = facts(["Atlas AS7-D", "Archer ARC-2R", "Wolverine WVR-6R", "Locust LCT-1V"])
    why = explain(lance, classify(lance).formation)
    assert [(result.asks, result.met_by) for result in why.criteria] == [
        ("1 of Scout or Striker", ("Locust LCT-1V",)),
        ("1 of Sniper or Missile Boat", ("Archer ARC-2R",)),
        ("3 of heavy or lighter", ("Archer ARC-2R", "Wolverine WVR-6R", "Locust LCT-1V")),
    ]
    assert why.also == ("Command", "Support")


def test_an_ideal_role_excuses_an_unmet_criterion():
    lance = facts(["Hunchback HBK-4G"] * 4)
    why = explain(lance, classify(lance).formation)
    assert why.ideal_role == "Juggernaut"
    assert "3 of heavy or heavier" in [result.asks for result in why.criteria if not result.met]


def test_every_suggested_swap_gives_the_formation_it_promises():
    checked = 0
    for units, formation, _ in CASES[::8]:
        for miss in explain(facts(units), CATALOGUE[formation]).near_misses:
            swapped = list(units)
            swapped[units.index(miss.swap)] = miss.example
            assert named(facts(swapped)) == (miss.formation, miss.tactic)
            assert miss.needs
            assert not CATALOGUE[miss.formation].satisfied_by(facts(units))
            checked += 1
    assert checked > 50


def test_a_force_with_no_formation_is_told_why():
    assert classify(facts(LIGHTS[:3])).in_words == (
        "no formation (it has 3 Meks, and a formation takes four), so it keeps together and will "
        "engage"
    )
