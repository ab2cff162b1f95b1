"""What `sds` exports to Python programs."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from sds.formations.factions import faction_code
from sds.megamek.data.corpus_installed import installed_names
from sds.rosters.classified import ClassifiedForce, classify_forces
from sds.rosters.reader import Document
from sds.rosters.roster import roster_of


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
    return _classify(units, faction, any_size, explain, megamek)


def classify_file(
    path: str | PathLike[str],
    *,
    faction: str | None = None,
    any_size: bool = False,
    explain: bool = False,
    megamek: str | PathLike[str] | None = None,
) -> list[ClassifiedForce]:
    """Classify each force in a .mul file, a spreadsheet or a list. The options are `classify`'s.

    What was not used of the file is a warning of the logger "sds.rosters".
    """
    return _classify(Document.at(Path(path)), faction, any_size, explain, megamek)


def _classify(
    source: Document | Sequence[str],
    faction: str | None,
    any_size: bool,
    explain: bool,
    megamek: str | PathLike[str] | None,
) -> list[ClassifiedForce]:
    code = faction_code(faction) if faction else None
    roster = roster_of(source, installed_names(Path(megamek) if megamek else None), any_size)
    return classify_forces(roster.forces, code, any_size, explain)
