"""Forces as people write them: MegaMek's files, spreadsheets, lists and links."""

from pathlib import Path

from sds.rosters.arguments import names_a_file, read_argument, read_opponents, read_side
from sds.rosters.forces import RosterForce, RosterUnit
from sds.rosters.reader import Document
from sds.rosters.roster import MoreNames, Roster, roster_of

__all__ = [
    "Roster",
    "RosterForce",
    "RosterUnit",
    "names_a_file",
    "read_argument",
    "read_forces",
    "read_opponents",
    "read_roster",
    "read_side",
]


def read_roster(path: Path, more: MoreNames | None = None, any_size: bool = False) -> Roster:
    """Read a roster file, or standard input if the path is "-".

    `more` is asked about unknown names. What was not used is told in a line on standard error.
    """
    return roster_of(Document.at(path), more, any_size)


def read_forces(
    path: Path, more: MoreNames | None = None, any_size: bool = False
) -> list[RosterForce]:
    """The forces of `read_roster`."""
    return read_roster(path, more, any_size).forces
