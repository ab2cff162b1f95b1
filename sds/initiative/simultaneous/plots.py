"""The turn record sheet: a row for each Mek, read into the Mek as it starts to move."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from sds.battle.hexes import FACING_NAMES, Hex
from sds.initiative.errors import RuleError, hint, whole_number
from sds.initiative.names import Names
from sds.initiative.roster import RefereedUnit
from sds.initiative.rounds import InitiativeEntrant
from sds.initiative.simultaneous.paths import Leg, Mode, hexes_of, read_hex, read_path
from sds.initiative.simultaneous.terrain import Map

PLOT_COLUMNS = (
    *("start", "facing", "mode", "mp", "path", "end", "hexes", "heat", "tactics", "weapons"),
    *("arc", "change", "divert", "on_reaction", "on_collision", "on_damage"),
)
UPRIGHT, STOPS, FALLS, DESTROYED = OUTCOMES = ("upright", "stops", "falls", "destroyed")
AVOID, CHARGE = "avoid", "charge"

_MODE_MODIFIER = {Mode.STAND: 0, Mode.WALK: 1, Mode.RUN: 2, Mode.JUMP: 3}
_HEXES_FOR_A_MODIFIER = (3, 5, 7, 10, 18, 25)
_FARTHEST = 999


@dataclass(eq=False)
class Mek:
    """A plotted unit, and what has become of it so far this turn."""

    unit: RefereedUnit
    place: str
    hex: Hex
    facing: int
    mode: Mode
    points: int
    legs: list[Leg]
    tactics: int
    weapons: dict[str, int]
    arc: frozenset[int]
    heat: str
    change: tuple[int, str] | None
    divert: str
    on_reaction: list[str]
    on_collision: str
    on_damage: list[str]
    trail: list[Hex] = field(default_factory=list)
    carried: tuple[str, ...] = ()
    heading: int = 0
    planned_hexes: int = 0
    turns: int = 0
    last_leg: Leg = field(default_factory=list)
    moved_at: int = 0
    has_tactics_roll: bool = True
    prone: bool = False
    destroyed: bool = False
    in_melee: bool = False
    targets: list["Mek"] = field(default_factory=list)
    seen_by: set[str] = field(default_factory=set)

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def side(self) -> str:
        return self.unit.side

    @property
    def entrant(self) -> InitiativeEntrant:
        return InitiativeEntrant(self.side, None, self.name)

    @property
    def piloting(self) -> int:
        return piloting_of(self.unit)

    @property
    def gunnery(self) -> int:
        skill = self.unit.gunnery
        return skill if skill is not None else self.unit.gunner[0] if self.unit.gunner else 4

    @property
    def will_leave(self) -> bool:
        return bool(hexes_of(self.legs))

    @property
    def airborne(self) -> bool:
        return self.mode is Mode.JUMP and bool(self.trail) and self.will_leave

    @property
    def attacker_modifier(self) -> int:
        return _MODE_MODIFIER[self.mode]

    @property
    def target_modifier(self) -> int:
        """From the hexes planned for the whole turn, however few it has moved so far."""
        steps = sum(self.planned_hexes >= hexes for hexes in _HEXES_FOR_A_MODIFIER)
        return steps + (self.mode is Mode.JUMP)


def piloting_of(unit: RefereedUnit) -> int:
    """This is a BattleTech rule, so a roster's `pilot` is read as a piloting skill."""
    return unit.piloting if unit.piloting is not None else unit.pilot or 5


def read_plots(
    rows: Iterable[Mapping[str, str]], units: Sequence[RefereedUnit], ground: Map
) -> list[Mek]:
    """A Mek for every unit. A row's `place` says where it was written."""
    names = Names("unit", ((unit.side, unit.name, unit) for unit in units))
    meks: dict[RefereedUnit, Mek] = {}
    starts: dict[Hex, Mek] = {}
    for number, row in enumerate(rows, 1):
        place = row.get("place") or f"plot {number}"
        name = row.get("unit", "")
        unit = names.find(f"{row['side']}:{name}" if row.get("side") else name, place)
        if unit in meks:
            raise RuleError(f"{place}: {unit.name} is already plotted, at {meks[unit].place}.")
        mek = meks[unit] = _read_plot(row, unit, ground, f"{place} ({unit.name})")
        if (other := starts.setdefault(mek.hex, mek)) is not mek:
            raise RuleError(f"{mek.place}: {other.name} also starts in {mek.hex}. One Mek a hex.")
    if missing := [unit for unit in units if unit not in meks]:
        raise RuleError(
            f"{missing[0].side}'s {missing[0].name} has no plot. Every unit needs one, if only "
            "its start and facing."
        )
    return [meks[unit] for unit in units]


def _read_plot(row: Mapping[str, str], unit: RefereedUnit, ground: Map, place: str) -> Mek:
    cell = {column: row.get(column, "").strip() for column in PLOT_COLUMNS}
    mode = Mode(_one_of(cell["mode"] or Mode.STAND, list(Mode), f"{place}: the mode"))
    needed = ["start", "facing", *["mp"] * (mode is not Mode.STAND)]
    if missing := [column for column in needed if not cell[column]]:
        raise RuleError(f"{place}: the plot has no '{missing[0]}'. Add it.")
    start, facing = read_hex(cell["start"], place), _facing(cell["facing"], place)
    if start not in ground:
        raise RuleError(f"{place}: the start, {start}, is not on the map.")
    legs = read_path(cell["path"], start, facing, mode, ground, place)
    mek = Mek(
        unit,
        place,
        start,
        facing,
        mode,
        whole_number(cell["mp"] or "0", 0, 99, f"{place}: mp"),
        legs,
        whole_number(cell["tactics"] or str(piloting_of(unit)), 0, 12, f"{place}: tactics"),
        _weapons(cell["weapons"], place),
        _held_arc(cell["arc"], place),
        cell["heat"],
        _change(cell["change"], len(legs), place),
        cell["divert"],
        [answer.strip() for answer in cell["on_reaction"].split("/") if answer.strip()],
        cell["on_collision"],
        [
            _one_of(answer, OUTCOMES, f"{place}: on_damage")
            for answer in cell["on_damage"].split("/")
            if answer.strip()
        ],
        heading=facing,
        planned_hexes=len(hexes_of(legs)),
        seen_by={unit.side},
    )
    _one_of(
        (mek.on_collision.split() or [AVOID])[0], (AVOID, CHARGE, "dfa"), f"{place}: on_collision"
    )
    mek.carried = tuple(mek.weapons)
    _check_sheet(mek, cell)
    check_jump(mek, legs, ground)
    return mek


def _check_sheet(mek: Mek, cell: Mapping[str, str]) -> None:
    end = [mek.hex, *hexes_of(mek.legs)][-1]
    if cell["end"] and read_hex(cell["end"], mek.place) != end:
        raise RuleError(f"{mek.place}: the path ends in {end}, not in the declared {cell['end']}.")
    declared = cell["hexes"] and whole_number(cell["hexes"], 0, 999, f"{mek.place}: hexes")
    if declared not in ("", mek.planned_hexes):
        raise RuleError(
            f"{mek.place}: the path is {mek.planned_hexes} hexes long, not the declared {declared}."
        )


def check_jump(mek: Mek, legs: list[Leg], ground: Map) -> None:
    """Refuse a jump over ground that is higher than the Mek's jets can lift it."""
    if mek.mode is Mode.JUMP:
        origin = mek.trail[0] if mek.trail else mek.hex
        lift = mek.points + len(mek.trail)
        for place in hexes_of(legs):
            if ground.top(place) - ground.floor(origin) > lift:
                raise RuleError(
                    f"{mek.place}: cannot jump over {place}: a jump clears one level for each of "
                    f"its {lift} points."
                )


def _one_of(text: str, options: Sequence[str], what: str) -> str:
    if (word := text.strip().lower()) not in options:
        raise RuleError(f"{what} cannot be '{text}'. {hint(word, options)}")
    return word


def _facing(text: str, place: str) -> int:
    word = re.sub(r"[\s-]|ORTH|OUTH|AST|EST", "", text.upper())
    if word not in FACING_NAMES:
        raise RuleError(f"{place}: '{text}' is not a facing. {hint(word, FACING_NAMES)}")
    return FACING_NAMES.index(word)


def _held_arc(text: str, place: str) -> frozenset[int]:
    arc = frozenset(_facing(word, place) for word in re.findall(r"\w+", text))
    if len(arc) > 3 or sum((side + 1) % 6 not in arc for side in arc) > 1:
        raise RuleError(f"{place}: a reaction arc is at most three consecutive hexsides.")
    return arc


def _weapons(text: str, place: str) -> dict[str, int]:
    weapons: dict[str, int] = {}
    for entry in filter(str.strip, re.split(r"[;,]", text)):
        name, _, reach = map(str.strip, entry.rpartition(":"))
        if not name:
            raise RuleError(f"{place}: write the weapon '{entry}' with its range, as in PPC:18.")
        twins = sum(other.partition(" #")[0] == name for other in weapons)
        label = f"{name} #{twins + 1}" if twins else name
        weapons[label] = whole_number(reach, 1, _FARTHEST, f"{place}: the range of {name}")
    return weapons or {"any weapon in range": _FARTHEST}


def _change(text: str, legs: int, place: str) -> tuple[int, str] | None:
    if not text:
        return None
    step, colon, path = text.partition(":")
    if not colon or not legs:
        raise RuleError(
            f"{place}: a change is STEP: PATH, as in '2: F F', and needs a Mek that is moving."
        )
    return whole_number(step, 1, legs, f"{place}: the step of the change"), path
