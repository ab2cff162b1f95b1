"""Settles the titles whose meaning depends on the other columns, or on what they hold."""

import re
from collections import Counter
from itertools import pairwise, repeat

from sds.rosters.crews import LARGEST_BARE_COUNT
from sds.rosters.headings import LARGEST_FORCE, names_a_force
from sds.rosters.kinds import is_kind
from sds.rosters.lookup import Lookup
from sds.rosters.mention import one_mention
from sds.rosters.notes import Notes
from sds.rosters.table import RosterTable, Row
from sds.rosters.text import quoted

QUANTITY = re.compile(r"[x\u00d7]? ?(\d{1,9})(?:[.,]0+)? ?[x\u00d7]?", re.I)

KIND_COLUMNS = ("kind", "sub-kind")

_CHASSIS_COLUMNS = ("chassis", "unit", "design", "name")
_ONE_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")


def adopt_unknown_columns(table: RosterTable, lookup: Lookup, notes: Notes) -> None:
    """Find the units, their models and their kinds under titles not in `columns.TITLES`."""
    if not table.names_units:
        for _, unknown in table.sample()[:1]:
            places = [place for place, cell in unknown.items() if one_mention(cell, lookup).design]
            if len(places) == 1:
                table.adopt(places[0], "unit", notes)
    if "model" not in table.titles:
        _adopt_models(table, lookup, notes)
    unknown_cells = [unknown for _, unknown in table.sample()]
    kinds = Counter(place for row in unknown_cells for place, cell in row.items() if is_kind(cell))
    for (place, _), column in zip(kinds.most_common(), KIND_COLUMNS, strict=False):
        table.adopt(place, column, notes)


def _adopt_models(table: RosterTable, lookup: Lookup, notes: Notes) -> None:
    fits: Counter[int] = Counter()
    misfits = set()
    for known, unknown in table.sample():
        chassis = next(filter(lookup.is_chassis, map(known.get, _CHASSIS_COLUMNS, repeat(""))), "")
        for place, cell in unknown.items():
            if chassis and cell and lookup.design(f"{chassis}, {cell}"):
                fits[place] += 1
            elif cell:
                misfits.add(place)
    if len(places := [place for place in fits if place not in misfits]) == 1:
        table.adopt(places[0], "model", notes)


class Meanings:
    """What each column of one table means.

    Two meanings have no title of their own: "label" is a unit's name that is not its design's,
    and "rating" is a turn order's rating of a pilot.
    """

    def __init__(
        self, table: RosterTable, rows: list[Row], lookup: Lookup, notes: Notes, turn_order: bool
    ) -> None:
        self._table, self._rows, self._lookup, self._notes = table, rows, lookup, notes
        self._meanings = {column: column for column in table.titles}
        self._settle_crew(turn_order)
        self._settle_names(turn_order)
        self._settle_forces(turn_order)
        self._settle_number()

    def renamed(self, cells: dict[str, str]) -> dict[str, str]:
        return {meant: cells[column] for column, meant in self._meanings.items()}

    def _has(self, column: str) -> bool:
        return column in self._meanings.values()

    def _values(self, column: str) -> list[str]:
        return [row.cells[column] for row in self._rows if row.get(column)]

    def _take_as(self, column: str, *meanings: str) -> None:
        """Give a column the first of these meanings that no other has, or else leave it unused."""
        if column in self._meanings:
            del self._meanings[column]
            if free := [meant for meant in meanings if not self._has(meant)]:
                self._meanings[column] = free[0]
            elif self._values(column):
                self._notes.unused_column(self._table.titles[column])

    def _designs_in(self, *columns: str) -> int:
        """How many of the first rows name a design or a chassis in these columns together."""
        names = (" ".join(row.get(c) for c in columns).strip() for row in self._rows[:20])
        lookup = self._lookup
        return sum(bool(one_mention(n, lookup).design) or lookup.is_chassis(n) for n in names)

    def _settle_names(self, turn_order: bool) -> None:
        """A "name" is the unit's or the pilot's, and a "unit" may be the lance or the regiment."""
        has_name = self._has("name")
        elsewhere = max(
            self._designs_in("chassis", "model") * self._has("chassis"),
            self._designs_in("design") * self._has("design"),
            self._designs_in("name") * has_name,
            self._designs_in("model") * self._has("model"),
        )
        if self._has("unit") and elsewhere and not self._designs_in("unit"):
            values = self._values("unit")
            are_labels = turn_order and len(set(values)) == len(values)
            are_lances = not are_labels and all(names_a_force(v, self._lookup) for v in values)
            self._take_as("unit", *["force"] * are_lances, "label")
        self._take_as("design", *["unit"] * (not self._has("unit")))
        only_source = not any(map(self._has, ("unit", "chassis", "model")))
        if has_name and (only_source or self._designs_in("name")) and not self._has("chassis"):
            self._take_as("name", "unit", "pilot")
        elif has_name and self._designs_in("name"):
            self._take_as("name")
        else:
            self._take_as("name", "pilot")

    def _settle_forces(self, turn_order: bool) -> None:
        if turn_order and self._has("formation"):
            self._take_as("lance")
        for kind in ("formation", "force"):
            for column in [column for column, meant in self._meanings.items() if meant == kind]:
                largest = max(Counter(self._values(column)).values(), default=0)
                may_be_lance = turn_order or largest <= LARGEST_FORCE
                may_be_company = kind == "force" or not self._has("lance")
                self._take_as(column, *["lance"] * may_be_lance, *["company"] * may_be_company)
        # Each Mek of one lance may have its own player or faction.
        lance = next((c for c, meant in self._meanings.items() if meant == "lance"), "")
        sizes = Counter(self._values(lance) or [""] * len(self._rows))
        shares = Counter(self._values("owner"))
        divides = max(sizes.values(), default=0) > LARGEST_FORCE and len(shares) > 1
        self._take_as("owner", *["side"] * (turn_order or divides))

    def _settle_crew(self, turn_order: bool) -> None:
        """A "pilot" is a name, a skill or a turn order's rating."""
        one_skill = all(map(_ONE_NUMBER.fullmatch, self._values("pilot_skill")))
        self._take_as("pilot_skill", "piloting" if one_skill and self._has("gunnery") else "skills")
        if self._has("gunnery") and self._has("piloting"):
            self._take_as("skills")
        pilots = self._values("pilot")
        if self._meanings.get("pilot") == "pilot" and any(map(_ONE_NUMBER.fullmatch, pilots)):
            as_skill = ["piloting"] * self._has("gunnery")
            self._take_as("pilot", *(["rating"] if turn_order else as_skill))

    def _settle_number(self) -> None:
        """A "number" counts the rows or gives quantities."""
        values = self._values("number")
        numbers = [int(found[1]) for found in map(QUANTITY.fullmatch, values) if found]
        steps = list(pairwise([0, *numbers]))
        counts_rows = all(n in (1, last + 1) for last, n in steps) and (1, 1) not in steps
        is_small = len(numbers) == len(values) and max(numbers, default=0) <= LARGEST_BARE_COUNT
        repeats = len(set(numbers)) < len(numbers) or self._table.titles.get("number") != "#"
        if is_small and repeats and not counts_rows and not self._has("quantity"):
            self._notes.choice(f"the column {quoted(self._table.titles['number'])} as quantities")
            self._take_as("number", "quantity")
        else:
            self._take_as("number")
