"""Reads the sides of a MegaMek scenario (.mms), in its first format or in YAML."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.entries import Entry, Level
from sds.rosters.notes import Notes
from sds.rosters.skills import skill
from sds.rosters.table import Line, written_lines
from sds.rosters.text import tidy

SCENARIO_MARK = re.compile(r"^[ \t]*+MMSVersion[ \t]*+([=:])", re.I | re.M)

_LEFT_OUT = {
    "the damage": ("damage", "damagespecific", "crithit", "remaining", "crits"),
    "the wounds": ("pilothits", "hits"),
    "the ammunition": ("setammoto", "setammotype", "ammo"),
    "the pilot's abilities": ("advantages", "abilities", "edge"),
    "the late arrival": ("deploymentround",),
    "the place off the board": ("offboard",),
}
"""What a scenario may say of a unit that changes a fight, with its keys in both formats."""
_UNIT_KEY = re.compile(r"unit_(.+)_([^_]+)")


@dataclass
class Faction:
    """A scenario's player. One with no `team` is a team by itself."""

    name: str
    team: str = ""
    units: list[Entry] = field(default_factory=list)


def read_scenario(text: str, notes: Notes) -> list[Entry]:
    """List the units by faction. The factions of one team are one side."""
    lines = written_lines(text, notes.source)
    if (mark := SCENARIO_MARK.search(text)) and mark[1] == ":":
        from sds.rosters.scenario_yaml import read_factions  # the YAML parser is slow to import

        factions = read_factions(text, notes)
    else:
        factions = _factions(lines, notes)
    return list(_on_sides([faction for faction in factions if faction.units]))


def note_left_out(keys: Sequence[str], unit: Entry, notes: Notes) -> None:
    """Tell of whatever these keys do to a unit, since only its design and its crew are read."""
    for what, its_keys in _LEFT_OUT.items():
        if any(key in its_keys for key in keys):
            notes.unused_of(what, unit.name)


def check_factions(count: int, source: str) -> None:
    if count > limits.MAX_FACTIONS:
        raise SdsError(f"{source} is over the limit of {limits.MAX_FACTIONS} factions.")


def _on_sides(factions: Sequence[Faction]) -> Iterator[Entry]:
    for faction in factions:
        allies = [f.name for f in factions if f is faction or (f.team and f.team == faction.team)]
        level, side = Level.named(faction.name), " & ".join(allies)
        yield from (replace(unit, above=(level,), side=side) for unit in faction.units)


def _factions(lines: Sequence[Line], notes: Notes) -> list[Faction]:
    """Read lines such as "Factions=Red,Blue", "Team_Red=1" and "Unit_Red_1=Wasp WSP-1A,Bo,4,5"."""
    settings = [
        (tidy(key).casefold(), _unquoted(tidy(value)), line)
        for line in lines
        for key, _, value in [line.text.partition("=")]
    ]
    values = {key: value for key, value, _ in settings}
    names = list(filter(None, map(str.strip, values.get("factions", "").split(","))))
    if not names:
        raise SdsError(f'{notes.source} names no factions. Add a line such as "Factions=Red,Blue".')
    check_factions(len(names), notes.source)
    factions = {n.casefold(): Faction(n, values.get(f"team_{n.casefold()}", "")) for n in names}
    units: dict[str, Entry] = {}
    details = []
    for key, value, line in settings:
        if (found := _UNIT_KEY.fullmatch(key)) and found[1] in factions:
            if key in units:
                raise SdsError(f"{line.where}: an earlier unit has this number. Give it another.")
            units[key] = _unit(value, line.where)
            factions[found[1]].units.append(units[key])
            limits.check_units(len(units), notes.source)
        elif key.startswith("unit_"):
            details.append((*key.rpartition("_")[::2], line))
    for key, detail, line in details:
        if key in units:
            note_left_out([detail], units[key], notes)
        else:  # MegaMek leaves out a unit whose faction is not listed
            notes.unused_text(line.place, line.words)
    return list(factions.values())


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] == '"' else value


def _unit(text: str, where: str) -> Entry:
    """A design, a pilot, gunnery and piloting. A gender, a facing and a hex may follow."""
    name, pilot, gunnery, piloting, *_ = [*map(str.strip, text.split(",")), "", "", ""]
    return Entry(name, where, (), pilot or None, skill(gunnery, where), skill(piloting, where))
