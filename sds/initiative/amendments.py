"""Changes to the roster during a game: losses, arrivals and new values."""

import re
from collections.abc import Sequence

from sds.initiative.errors import RuleError
from sds.initiative.names import Names
from sds.initiative.roster import COLUMNS, RefereedUnit, muster

FORMS = "lose UNIT, set UNIT column=value, add SIDE:UNIT column=value"

_COLUMN = re.compile(rf"\s({'|'.join(COLUMNS)})\s*=", re.IGNORECASE)
_DERIVED = {"piloting": "pilot", "gunnery": "gunner"}


def amend(units: Sequence[RefereedUnit], command: str, place: str) -> tuple[RefereedUnit, ...]:
    """The roster after one command of the `FORMS`.

    `lose` takes several names, with commas between. A formation's name loses its last unit.
    """
    verb, _, rest = command.strip().partition(" ")
    subject, *cells = _COLUMN.split(rest)
    values = {key.lower(): value for key, value in zip(cells[::2], cells[1::2], strict=True)}
    match verb.lower():
        case "lose" if subject.strip() and not values:
            for name in [subject] if _names(units).matches(subject) else subject.split(","):
                lost = _loss(units, name.strip(), place)
                units = [unit for unit in units if unit is not lost]
            return tuple(units)
        case "set" if values and not values.keys() & {"side", "unit"}:
            old = _names(units).find(subject.strip(), place)
            stale = {_DERIVED[column] for column in values if column in _DERIVED}
            row = {column: text for column, text in old.row().items() if column not in stale}
            new = RefereedUnit.from_row(row | values, place)
            return muster(new if unit is old else unit for unit in units)
        case "add" if ":" in subject:
            side, _, name = subject.partition(":")
            return muster(
                [*units, RefereedUnit.from_row({"side": side, "unit": name} | values, place)]
            )
    columns = f" The columns are {', '.join(COLUMNS[2:])}." if verb.lower() == "set" else ""
    raise RuleError(f"{place}: cannot read '{command}'. Write one of: {FORMS}.{columns}")


def _names(units: Sequence[RefereedUnit]) -> Names[RefereedUnit]:
    return Names("unit", ((unit.side, unit.name, unit) for unit in units))


def _loss(units: Sequence[RefereedUnit], name: str, place: str) -> RefereedUnit:
    names = _names(units)
    last = {(unit.side, unit.formation): unit for unit in units if unit.formation}
    formations = Names("formation", ((s, f, unit) for (s, f), unit in last.items()))
    if len(names.matches(name)) != 1 and formations.matches(name):
        return formations.find(name, place)
    return names.find(name, place)
