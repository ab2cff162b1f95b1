"""Forms loose units into their faction's formations."""

from collections.abc import Sequence
from dataclasses import replace

from sds.initiative.errors import RuleError, hint
from sds.initiative.roster import RefereedUnit, by_side

_TENTHS = 10
SIZES = {"lance": 4, "star": 5, "level-ii": 6, "marian": 10, "augmented": 6}
_TITLES = {"level-ii": "Level II", "marian": "Century", "augmented": "Augmented Lance"}


def group(units: Sequence[RefereedUnit], kind: str) -> list[RefereedUnit]:
    """Put the units that have no formation into formations of a kind, in the roster's order."""
    if kind not in SIZES:
        raise RuleError(f"'{kind}' is not a kind of formation. {hint(kind, SIZES)}")
    title = _TITLES.get(kind, kind.title())
    names: dict[RefereedUnit, str] = {}
    for members in by_side(units).values():
        taken = {unit.formation for unit in members}
        free = [n for i in range(len(members)) if (n := f"{title} {i + 1}") not in taken]
        filled = {True: 0, False: 0}
        for unit in members:
            if unit.formation is None:
                apart, size, room = _share(unit, kind)
                names[unit] = free[filled[apart] // room]
                filled[apart] += size
    return [replace(unit, formation=names[unit]) if unit in names else unit for unit in units]


def _share(unit: RefereedUnit, kind: str) -> tuple[bool, int, int]:
    """Whether a unit is counted apart from the rest, the room it takes, and the room there is."""
    vehicle = "vehicle" in unit.keywords
    if kind == "augmented":
        return vehicle, 1, 2 if vehicle else 4
    if kind == "star":  # a point is two vehicles or five ProtoMeks
        to_a_point = 2 if vehicle else 5 if "protomek" in unit.keywords else 1
        return False, _TENTHS // to_a_point, SIZES[kind] * _TENTHS
    return False, 1, SIZES[kind]
