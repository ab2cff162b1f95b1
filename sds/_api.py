"""What `sds` exports to Python programs."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from sds.formations.factions import faction_code
from sds.megamek.corpus_installed import installed_names
from sds.rosters.classified import ClassifiedForce, classify_forces
from sds.rosters.entries import Entry
from sds.rosters.forces import group, resolve
from sds.rosters.listing import named_units, parse_roster
from sds.rosters.text import read_text


def classify(
    units: Sequence[str],
    *,
    faction: str | None = None,
    any_size: bool = False,
    explain: bool = False,
    megamek: str | PathLike[str] | None = None,
) -> list[ClassifiedForce]:
    """Classify units given by name, in consecutive fours.

    `faction` offers that house's own formations, and `any_size` classifies forces that are not
    four Meks. A name that SDS does not know is looked for in the MegaMek at `megamek`, or in the
    usual places. Raises `SdsError` for a name that is unknown or ambiguous.
    """
    if isinstance(units, str):
        raise TypeError("units is a list of names, not one string")
    return _classify(named_units(units), faction, any_size, explain, megamek)


def classify_file(
    path: str | PathLike[str],
    *,
    faction: str | None = None,
    any_size: bool = False,
    explain: bool = False,
    megamek: str | PathLike[str] | None = None,
) -> list[ClassifiedForce]:
    """Classify each force in a .mul, CSV, TSV or plain text file. The options are `classify`'s."""
    entries = parse_roster(read_text(Path(path)), str(path))
    return _classify(entries, faction, any_size, explain, megamek)


def _classify(
    entries: Sequence[Entry],
    faction: str | None,
    any_size: bool,
    explain: bool,
    megamek: str | PathLike[str] | None,
) -> list[ClassifiedForce]:
    code = faction_code(faction) if faction else None
    units = resolve(entries, installed_names(Path(megamek) if megamek else None))
    return classify_forces(group(units, any_size), code, any_size, explain)
