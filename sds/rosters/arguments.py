"""A force as a command line gives it: a file, one side of a file, or a list."""

from os.path import exists, isfile  # unlike Path's, they take a name of any length
from pathlib import Path

from sds.errors import SdsError
from sds.rosters.notes import warn
from sds.rosters.reader import Document
from sds.rosters.roster import MoreNames, Roster, roster_of
from sds.rosters.text import STANDARD_INPUT, name_of, quoted

_SUFFIXES = (".mul", ".mms", ".csv", ".tsv", ".txt", ".xml", ".xlsx", ".xls", ".ods", ".md")


def read_argument(argument: str, more: MoreNames | None = None, any_size: bool = False) -> Roster:
    """Read what `read_side` does, or a list such as "2x LCT-1V, AS7-D (3/4)"."""
    if names_a_file(argument) or _split_side(argument)[1]:
        return read_side(Path(argument), more, any_size)
    return roster_of([argument], more, any_size)


def read_side(path: Path, more: MoreNames | None = None, any_size: bool = False) -> Roster:
    """Read units that fight together. A path such as "ford.mms:Red" names one side of a file."""
    file, wanted = _split_side(str(path))
    roster, source = roster_of(Document.at(file), more, any_size), name_of(file)
    sides = " and ".join(map(quoted, roster.sides))
    if wanted:
        if side := roster.side(wanted):
            return side
        raise SdsError(f"{source} has no side {quoted(wanted)}. It has {sides or 'no sides'}.")
    if len(roster.sides) > 1:
        remedy = f"To take one, add its name to the file's, as in {_example(roster)}."
        if roster.is_scenario:
            raise SdsError(f"{source} has the sides {sides}. {remedy}")
        warn(f"{source}: Read the sides {sides} as one force. {remedy}")
    return roster


def read_opponents(argument: str, more: MoreNames | None = None) -> list[Roster]:
    """The two sides of one file, such as a scenario."""
    roster = roster_of(Document.at(Path(argument)), more) if names_a_file(argument) else None
    if not roster or len(sides := roster.sides) < 2:
        raise SdsError("Give a second force, or one file that has two sides.")
    if len(sides) > 2 or not all(unit.entry.side for unit in roster.units):
        raise SdsError(
            f"{argument} has more than two sides. Give two forces, each as in {_example(roster)}."
        )
    first, second = map(quoted, sides)
    warn(f"The first force is {first}, and the second is {second}.")
    return list(sides.values())


def names_a_file(argument: str) -> bool:
    """Whether an argument is meant as a file, even one that is not there."""
    path = Path(argument)
    is_named_so = path == STANDARD_INPUT or path.suffix.lower() in _SUFFIXES
    return is_named_so or exists(argument)  # noqa: PTH110


def _split_side(argument: str) -> tuple[Path, str]:
    file, _, side = argument.rpartition(":")
    is_side = isfile(file) and not exists(argument)  # noqa: PTH110, PTH113
    return (Path(file), side) if is_side else (Path(argument), "")


def _example(roster: Roster) -> str:
    return quoted(f"FILE:{next(iter(roster.sides))}")
