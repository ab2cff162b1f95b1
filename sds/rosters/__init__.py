"""Forces as people write them: .mul files, spreadsheets and lists."""

from pathlib import Path

from sds.rosters.forces import RosterForce, RosterUnit
from sds.rosters.reader import Document
from sds.rosters.roster import MoreNames, Roster, roster_of
from sds.rosters.text import STANDARD_INPUT

__all__ = ["Roster", "RosterForce", "RosterUnit", "read_argument", "read_forces", "read_roster"]

_SUFFIXES = (".mul", ".csv", ".tsv", ".txt", ".xml", ".xlsx", ".xls", ".ods", ".md")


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


def read_argument(argument: str, more: MoreNames | None = None, any_size: bool = False) -> Roster:
    """Read a force on a command line: a file, "-", or a list such as "2x LCT-1V, AS7-D (3/4)"."""
    source = Document.at(Path(argument)) if names_a_file(argument) else [argument]
    return roster_of(source, more, any_size)


def names_a_file(argument: str) -> bool:
    """Whether an argument is meant as a file, even one that is not there."""
    path = Path(argument)
    try:
        return bool(argument) and (
            path == STANDARD_INPUT or path.suffix.lower() in _SUFFIXES or path.exists()
        )
    except OSError:
        return False
