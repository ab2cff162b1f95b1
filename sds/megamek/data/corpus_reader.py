"""Reads an installed MegaMek into the corpus's tables."""

import base64
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from sds.formations.corpus import FORMAT, LARGEST_FORCE, NO, YES, format_table
from sds.formations.designs import ListedDesign
from sds.formations.facts import GROUND_MEK, Role, WeightClass
from sds.megamek.installation.install import Installation
from sds.megamek.running.jvm import SHORT_LIVED, launch
from sds.wire.design import decode_design
from sds.wire.v1.design_pb2 import DesignFacts

SEED = 3025
LANCES = 20_000
FACTIONS = ("CC", "CGB", "CJF", "CS", "CW", "DC", "FS", "FWL", "LA", "MERC", "MOC", "TC")
YEARS = (3025, 3039, 3050, 3058, 3067, 3075, 3085, 3145)

Rows = list[list[str]]


def read_corpus(installation: Installation) -> dict[str, str]:
    """Return the text of every generated file of the corpus, by file name."""
    with launch(installation, flags=SHORT_LIVED) as jvm:
        reader = jvm.bridge.corpus.CorpusReader()
        units = read_designs(reader)
        lances = _draw(reader)
        # After the draw, which loads the years that give Meks their mission roles.
        criteria = _rows(reader.criteria(LARGEST_FORCE))
        anti_aircraft = {name for (name,) in _rows(reader.antiAircraft())}
        formations = _rows(reader.formations())
        factions = sorted(_rows(reader.factions()))
    meks = [unit for unit in units if unit.facts.unit_type in (GROUND_MEK, "LAM")]
    mek_names = {mek.name for mek in meks}
    source = {
        "format": str(FORMAT),
        "megamek": installation.version,
        "seed": str(SEED),
        "factions": " ".join(FACTIONS),
        "years": " ".join(map(str, YEARS)),
    }
    tables: dict[str, tuple[str, Sequence[Sequence[str]]]] = {
        "source.tsv": (
            "Written by `sds corpus regenerate`, like every .tsv here. Do not edit them.\n"
            "Unit data is MegaMek's, and roles are the Master Unit List's.",
            list(source.items()),
        ),
        "designs.tsv": ("Every Mek.", [mek.row() for mek in meks]),
        "other-units.tsv": (
            "Every unit that is not a Mek.",
            [unit.row() for unit in units if unit.name not in mek_names],
        ),
        "former-names.tsv": (
            "Names that older files use.",
            sorted(read_former_names(installation, units).items()),
        ),
        "factions.tsv": ("The force generator's factions.", factions),
        "formations.tsv": ("MegaMek's formations.", [_formation(row) for row in formations]),
        "criteria.tsv": (
            "The criteria of each formation that takes Meks; its first is asked of every unit.\n"
            f"minimums: how many units must meet it, in forces of 1 to {LARGEST_FORCE}.",
            [[name, text, _yes(paired), least] for name, text, paired, least, _ in criteria],
        ),
        "verdicts.tsv": (
            "What each criterion says of each Mek: Y or a full stop for each row of criteria.tsv,\n"
            "with a space between formations. anti_aircraft is a force generator's mission role.",
            list(_verdicts(meks, anti_aircraft, criteria)),
        ),
        "lances.tsv": (
            "Lances drawn from MegaMek's force generator. qualifies: MegaMek's verdict under each\n"
            "row of formations.tsv that takes Meks: Y, a full stop, or ! where it threw.",
            lances,
        ),
    }
    return {name: format_table(name, about, rows) for name, (about, rows) in tables.items()}


def read_designs(reader: Any) -> list[ListedDesign]:
    """List every unit that the bridge's `CorpusReader` knows, in its order: by name."""
    return [
        ListedDesign(
            facts=decode_design(DesignFacts.FromString(base64.b64decode(facts))),
            chassis=chassis,
            model=model,
            subtype=subtype,
            tons=float(tons),
            year=int(year),
            tech_base=tech_base,
            bv=int(bv),
            canon=canon == "true",
        )
        for _, chassis, model, subtype, tons, year, tech_base, bv, canon, facts in _rows(
            reader.designs()
        )
    ]


def read_former_names(installation: Installation, units: Sequence[ListedDesign]) -> dict[str, str]:
    """Follow MegaMek's list of renamed units as MegaMek does: the first entry for a name wins."""
    changes = installation.home / installation.units_folder / "name_changes.txt"
    if not changes.is_file():
        return {}
    current = {unit.name: unit.name for unit in units}
    known = dict(current)
    for line in changes.read_text("utf-8-sig", "replace").replace("\t", " ").splitlines():
        old, _, new = line.partition("|")
        if old and new in known and not old.startswith("#"):
            known.setdefault(old, known[new])
    return {old: new for old, new in known.items() if old not in current}


def _draw(reader: Any) -> Rows:
    """Share the lances evenly among the faction-years that have a table."""
    # Even a trial draw matters: a roll for salvage loads an earlier era, which alters later tables.
    reader.seed(SEED)
    tables = [
        (faction, year)
        for year, faction in itertools.product(YEARS, FACTIONS)
        if reader.draw(faction, year, 1)
    ]
    lances: Rows = []
    for number, (faction, year) in enumerate(tables):
        # A seed for each table, so that a change to one leaves the others' lances as they were.
        reader.seed(SEED + 10_000 * year + FACTIONS.index(faction))
        share = len(range(number, LANCES, len(tables)))
        lances += (
            [faction, str(year), *units] for units in _rows(reader.draw(faction, year, share))
        )
    lances.sort()
    verdicts = reader.qualifies("\n".join("\t".join(lance[2:]) for lance in lances)).split()
    return [[*lance, verdict] for lance, verdict in zip(lances, verdicts, strict=True)]


def _formation(row: list[str]) -> list[str]:
    name, with_house, family, takes_meks, lightest, heaviest, ideal, grouping = row
    house = with_house.removeprefix(name).strip(" ()")
    role = Role[ideal] if ideal in Role.__members__ else ""
    weights = (_weight(lightest), _weight(heaviest))
    return [name, family, _yes(takes_meks), house, *weights, role, grouping]


def _weight(wire_name: str) -> str:
    name = wire_name.removeprefix("WEIGHT_CLASS_")
    return WeightClass[name].label if name in WeightClass.__members__ else ""


def _verdicts(
    meks: list[ListedDesign], anti_aircraft: set[str], criteria: Rows
) -> Iterator[list[str]]:
    formations = [
        [row[-1] for row in rows] for _, rows in itertools.groupby(criteria, lambda row: row[0])
    ]
    for number, mek in enumerate(meks):
        verdicts = " ".join("".join(column[number] for column in each) for each in formations)
        yield [mek.name, YES if mek.name in anti_aircraft else NO, verdicts]


def _yes(java_boolean: str) -> str:
    return "yes" if java_boolean == "true" else "no"


def _rows(table: str) -> Rows:
    return [line.split("\t") for line in table.split("\n") if line]
