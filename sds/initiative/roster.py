"""The units on the table, and the columns that describe them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from sds.formations.facts import WeightClass
from sds.initiative.errors import RuleError, hint, whole_number
from sds.initiative.events import parse_events
from sds.initiative.names import fold

MAX_UNITS = 5000
MAX_SIDES = 100

_RANGES = {
    "bonus": (-50, 50),
    "pilot": (1, 10),
    "piloting": (0, 12),
    "gunnery": (0, 12),
    "power": (0, 999_999),
    "drive": (0, 48),
    "throttle": (0, 48),
    "cannons": (0, 99),
    "launchers": (0, 99),
    "torpedoes": (0, 99),
}
_CLASS_TONS = (
    (15, WeightClass.ULTRA_LIGHT),
    (35, WeightClass.LIGHT),
    (55, WeightClass.MEDIUM),
    (75, WeightClass.HEAVY),
    (100, WeightClass.ASSAULT),
)


@dataclass(frozen=True, slots=True, eq=False)
class RefereedUnit:
    """One row of a roster. None stands for a column that was left out.

    `pilot` and `gunner` are Silent Death's ratings, where higher is better, with a gunner's for
    each crew member; `piloting` and `gunnery` are BattleTech's skills, where lower is better.
    """

    side: str
    name: str
    formation: str | None = None
    bonus: int | None = None
    pilot: int | None = None
    gunner: tuple[int, ...] = ()
    piloting: int | None = None
    gunnery: int | None = None
    power: int | None = None
    weight: WeightClass | None = None
    drive: int | None = None
    throttle: int | None = None
    cannons: int | None = None
    launchers: int | None = None
    torpedoes: int | None = None
    keywords: frozenset[str] = frozenset()
    events: tuple[str, ...] = ()
    place: str = field(default="", repr=False)

    @classmethod
    def from_row(cls, row: Mapping[str, str], place: str) -> "RefereedUnit":
        """Check and read a row of text. `place` says where it stands, for messages."""
        cells = {column: " ".join(text.split()) for column, text in row.items() if text.strip()}
        for column in ("side", "unit"):
            if column not in cells:
                raise RuleError(f"{place}: the '{column}' is missing. Every unit needs one.")
        values: dict[str, Any] = {
            column: whole_number(cells[column], *_RANGES[column], f"{place}: {column}")
            for column in _RANGES
            if column in cells
        }
        if "gunner" in cells:
            crew = re.split(r"[/;]", cells["gunner"])
            values["gunner"] = tuple(whole_number(g, 1, 10, f"{place}: gunner") for g in crew)
        elif "gunnery" in values:
            values["gunner"] = (rating(values["gunnery"]),)
        if "piloting" in values:
            values.setdefault("pilot", rating(values["piloting"]))
        if "weight" in cells:
            values["weight"] = _weight_class(cells["weight"], place)
        return cls(
            cells["side"],
            cells["unit"],
            cells.get("formation"),
            keywords=frozenset(re.findall(r"[\w-]+", cells.get("keywords", "").lower())),
            events=parse_events(cells.get("events", ""), place),
            place=place,
            **values,
        )

    def row(self) -> dict[str, str]:
        """The text that `from_row` reads back."""
        cells = {column: getattr(self, column) for column in ("side", "formation", *_RANGES)} | {
            "unit": self.name,
            "gunner": "/".join(map(str, self.gunner)),
            "weight": None if self.weight is None else self.weight.label,
            "keywords": " ".join(sorted(self.keywords)),
            "events": "; ".join(self.events),
        }
        return {column: str(value) for column, value in cells.items() if value not in (None, "")}


COLUMNS = tuple(
    "unit" if f.name == "name" else f.name for f in fields(RefereedUnit) if f.name != "place"
)


def rating(skill: int) -> int:
    """A BattleTech skill as a Silent Death rating: 10 less the skill, kept from 1 to 10."""
    return max(1, min(10, 10 - skill))


def _weight_class(text: str, place: str) -> WeightClass:
    word = re.sub(r"[^a-z]", "", text.lower())
    for weight in WeightClass:
        if word == weight.label.replace("-", ""):
            return weight
    if tons := re.fullmatch(r"(\d{1,6}(?:[.,]\d+)?) ?(?:t|tons?)?", text.lower()):
        mass = float(tons[1].replace(",", "."))
        return next((weight for top, weight in _CLASS_TONS if mass <= top), WeightClass.COLOSSAL)
    known = hint(text, (weight.label for weight in WeightClass))
    raise RuleError(f"{place}: the weight '{text}' is neither tons nor a class. {known}")


def muster(units: Iterable[RefereedUnit]) -> tuple[RefereedUnit, ...]:
    """Make a roster: one spelling for each side and formation, and no two namesakes on a side."""
    given = list(units)
    if len(given) > MAX_UNITS:
        raise RuleError(f"The roster has {len(given)} units; the limit is {MAX_UNITS}.")
    spellings: dict[tuple[str, ...], str] = {}
    written = {(unit.side.casefold(), unit.name.casefold()) for unit in given}
    copies: dict[tuple[str, str], int] = {}
    roster = []
    for unit in given:
        side = spellings.setdefault((fold(unit.side),), unit.side)
        formation = unit.formation and spellings.setdefault(
            (side, fold(unit.formation)), unit.formation
        )
        name, key = unit.name, (side.casefold(), unit.name.casefold())
        copies[key] = copies.get(key, 0) + 1
        if copies[key] > 1:
            while (key[0], f"{key[1]} #{copies[key]}") in written:
                copies[key] += 1
            name = f"{name} #{copies[key]}"
        if (side, formation, name) != (unit.side, unit.formation, unit.name):
            unit = replace(unit, side=side, formation=formation, name=name)
        roster.append(unit)
    if (sides := len({unit.side for unit in roster})) > MAX_SIDES:
        raise RuleError(f"The roster has {sides} sides; the limit is {MAX_SIDES}.")
    return tuple(roster)


def by_side(units: Iterable[RefereedUnit]) -> dict[str, list[RefereedUnit]]:
    """Each side's units, in the roster's order."""
    sides: dict[str, list[RefereedUnit]] = {}
    for unit in units:
        sides.setdefault(unit.side, []).append(unit)
    return sides


def bonus_of(units: Sequence[RefereedUnit]) -> int:
    """The bonus of a formation or side: the best that any of its rows gives."""
    return max((unit.bonus for unit in units if unit.bonus is not None), default=0)


def require(units: Iterable[RefereedUnit], columns: Iterable[str], system: str) -> None:
    """Refuse a roster in which some unit lacks one of the columns."""
    for column in columns:
        for unit in units:
            if getattr(unit, column) is None:
                remedy = ", or form them with --group-by" if column == "formation" else ""
                raise RuleError(
                    f"{unit.place or unit.side}: {unit.name} has no '{column}', which the {system} "
                    f"system needs. Give every unit a value in a '{column}' column{remedy}."
                )
