"""Lists the units in a roster, whichever of the forms it is written in."""

from collections.abc import Collection, Sequence

from sds.errors import SdsError
from sds.rosters.entries import Entry, Level, skill
from sds.rosters.table import Row, read_table
from sds.rosters.text import tidy

MAX_UNITS = 10_000


def parse_roster(text: str, source: str) -> list[Entry]:
    """List the units of a .mul file, a table or a plain list, told apart by their content."""
    if text.lstrip().startswith("<"):
        from sds.rosters.mul import read_mul  # the XML parser is slow to import

        entries = read_mul(text, source)
    elif (rows := read_table(text, source, _is_header)) is not None:
        entries = [_entry(row, f"{source}, line {row.line}") for row in rows]
    else:
        lines = enumerate(map(tidy, text.split("\n")), start=1)
        entries = [
            Entry(name, f"{source}, line {number}")
            for number, line in lines
            if (name := line.strip(",; ")) and not name.startswith("#")
        ]
    return _counted(entries, source)


def named_units(names: Sequence[str]) -> list[Entry]:
    """List loose units that were given by name."""
    entries = [Entry(tidy(name), f"unit {number}") for number, name in enumerate(names, start=1)]
    return _counted(entries, "The list")


def _counted(entries: list[Entry], source: str) -> list[Entry]:
    if not entries:
        raise SdsError(f'{source} names no units. List at least one, such as "Atlas AS7-D".')
    if len(entries) > MAX_UNITS:
        raise SdsError(f"{source} is over the limit of {MAX_UNITS:,} units. Split it.")
    return entries


def _is_header(columns: Collection[str]) -> bool:
    return "unit" in columns or ("chassis" in columns and "model" in columns)


def _entry(row: Row, where: str) -> Entry:
    # Beside a chassis, a column called "unit" is apt to hold the regiment's name.
    spelt_out = "model" in row.cells and row.get("chassis")
    name = tidy(f"{row.get('chassis')} {row.get('model')}") if spelt_out else row.get("unit")
    name = name or row.get("model")
    if not name:
        raise SdsError(f"{where}: this row names no unit. Name one, or remove the row.")
    levels = [row.get("company"), lance] if (lance := row.get("lance")) else []
    return Entry(
        name,
        where,
        tuple(Level(level, level.casefold()) for level in levels if level),
        pilot=row.get("pilot") or None,
        gunnery=skill(row.get("gunnery"), where),
        piloting=skill(row.get("piloting"), where),
    )
