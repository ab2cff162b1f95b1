"""The two forces and the boards that `sds odds` is asked about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from sds.arena.matches.fixtures import BOARDS, NAMES
from sds.arena.matches.materials import board_of
from sds.battle.objective import Aim
from sds.battle.state import Rules
from sds.battle.unit import Unit
from sds.battle.words import Kind, Trait
from sds.errors import SdsError
from sds.megamek.data.stock import board_files, read_stock
from sds.megamek.installation.install import Installation
from sds.model import coverage
from sds.model.networks import linked
from sds.model.position import GamePosition
from sds.model.setup import Army, is_wreck, muster
from sds.objectives.grammar import parse
from sds.objectives.reading import OPPOSITE, named_edge
from sds.rosters import Roster, RosterUnit
from sds.rosters.boards import board_for_megamek
from sds.rosters.entities import single_lists
from sds.rosters.mul import SPECIALS
from sds.rosters.text import quoted, read_text
from sds.wire.units import decode_unit
from sds.wire.v1 import battle_pb2

MOST_UNITS = 24
"""On each side."""
_RULES = Rules(indirect_fire=True)
_PLACES = ("first", "second")
_BOARDS_SHOWN = 8
_USUAL_GUNNERY, _USUAL_PILOTING = 4, 5
_SKILL_FACTORS = (
    (2.42, 2.31, 2.21, 2.10, 1.93, 1.75, 1.68, 1.59, 1.50),
    (2.21, 2.11, 2.02, 1.92, 1.76, 1.60, 1.54, 1.46, 1.38),
    (1.93, 1.85, 1.76, 1.68, 1.54, 1.40, 1.35, 1.28, 1.21),
    (1.66, 1.58, 1.51, 1.44, 1.32, 1.20, 1.16, 1.10, 1.04),
    (1.38, 1.32, 1.26, 1.20, 1.10, 1.00, 0.95, 0.90, 0.85),
    (1.31, 1.19, 1.13, 1.08, 0.99, 0.90, 0.86, 0.81, 0.77),
    (1.24, 1.12, 1.07, 1.02, 0.94, 0.85, 0.81, 0.77, 0.72),
    (1.17, 1.06, 1.01, 0.96, 0.88, 0.80, 0.76, 0.72, 0.68),
    (1.10, 0.99, 0.95, 0.90, 0.83, 0.75, 0.71, 0.68, 0.64),
)
"""What a crew multiplies Battle Value by: a row for each gunnery, a column for each piloting."""

Side = tuple[tuple[str, tuple[bytes, ...]], ...]
"""Each force's name and its units as serialised messages, so that any worker can be sent them."""


@dataclass(frozen=True)
class Scenario:
    """`boards` holds serialised messages by name. `notes` says what the games go without."""

    sides: tuple[Side, Side]
    boards: Mapping[str, bytes]
    notes: tuple[str, ...] = ()
    objective: str = ""
    """The first force's, in words."""

    def edges(self, swapped: bool) -> tuple[str, str]:
        """Where the sides start. Units that are to leave by a named edge start opposite it."""
        for phrase in parse(self.objective) if self.objective else ():
            if way_out := named_edge(phrase):
                first, second = OPPOSITE[way_out], way_out
                return (second, first) if phrase.kind is Aim.STOP else (first, second)
        return ("S", "N") if swapped else ("N", "S")

    def battle_value(self, side: int) -> int:
        return sum(unit.battle_value for unit in _units(self.sides[side]))


def scenario_of(
    installation: Installation,
    rosters: Sequence[Roster],
    boards: Sequence[str],
    objective: str = "",
) -> Scenario:
    """Read the units and boards. With no boards named, it is the arena's mix."""
    for place, roster in zip(_PLACES, rosters, strict=True):
        if not 0 < (count := len(roster.units)) <= MOST_UNITS:
            raise SdsError(f"The {place} force has {count} units. Give 1 to {MOST_UNITS}.")
    files = [name for name in boards if Path(name).is_file()]
    drawn = {name: board_for_megamek(read_text(Path(name)), name) for name in files}
    sheets = [_sheet_named(installation, name) for name in boards if name not in files]
    designs = {unit.design.name for roster in rosters if not roster.xml for unit in roster.units}
    lists = [single_lists(r.xml, r.units, SPECIALS) if r.xml else [] for r in rosters]
    mix = sheets if boards else BOARDS["test"]
    stock = read_stock(installation, sorted(designs), mix, [*chain(*lists)], drawn)
    notes: list[str] = []
    sides = []
    for place, roster, texts in zip(_PLACES, rosters, lists, strict=True):
        units = [stock.listed[text] for text in texts]
        units = units or [crewed(stock.designs[unit.design.name], unit) for unit in roster.units]
        if not (side := _fielded(roster, iter(units), notes)):
            raise SdsError(f"The {place} force has no unit that can fight. {' '.join(notes)}")
        sides.append(side)
    scenario = Scenario((sides[0], sides[1]), stock.sheets, tuple(notes), objective)
    return checked(scenario, is_mix=not boards)


def _fielded(roster: Roster, messages: Iterator[bytes], notes: list[str]) -> Side:
    """A roster's forces, less wrecks and aircraft. `notes` is told what the games go without."""
    forces = []
    for force in roster.forces:
        fit = []
        for listed, raw in zip(force.units, messages, strict=False):
            name, entry = listed.design.name, listed.entry
            if fault := _unfit(decode_unit(battle_pb2.Unit.FromString(raw), (1, 1))):
                notes.append(f"{name} ({entry.where}) is left out: {fault}.")
                continue
            fit.append(raw)
            notes += [f"Played without {name}: {SPECIALS[key]}" for key in sorted(entry.specials)]
        if fit:
            forces.append((" / ".join(force.path), tuple(fit)))
    return tuple(forces)


def _unfit(unit: Unit) -> str:
    """Why a unit cannot take the field at all, if it cannot."""
    if Trait.ABANDONED in unit.traits:
        return "it has no crew"
    if unit.kind is Kind.AERO:
        return "the model has no aerospace units"
    if any(coverage.unit_gaps(unit)):
        return ""  # for `checked` to refuse
    return "it is destroyed" if is_wreck(unit, _RULES) else ""


def checked(scenario: Scenario, *, is_mix: bool) -> Scenario:
    """Refuse what the model cannot play. Only a board that nobody asked for may be dropped."""
    units = [unit for side in scenario.sides for unit in _units(side)]
    if gaps := list(dict.fromkeys(gap for unit in units for gap in coverage.unit_gaps(unit))):
        raise SdsError(
            f"{coverage.UncoveredError(gaps)} Take that out of the force to get its odds."
        )
    boards, notes = {}, [*scenario.notes]
    if members := [unit.name for unit in units if unit.network]:
        notes.append(f"Played with C3 networks: {', '.join(members)}.")
    for name, raw in scenario.boards.items():
        try:
            for swapped in (False, True):
                opening(scenario.sides, raw, scenario.edges(swapped))
        except coverage.UncoveredError as error:
            if not is_mix:
                raise SdsError(f"{name} cannot be played. {error}") from None
            notes.append(f"{name} is left out of the mix. {error}")
        else:
            boards[name] = raw
            idle = coverage.left_out(board_of(raw), _RULES, units)
            notes += [f"Played without {what}" for what in idle]
    if not boards:
        raise SdsError(notes[-1])
    return replace(scenario, boards=boards, notes=(*dict.fromkeys(notes), coverage.SIMPLIFIED))


def crewed(design: bytes, listed: RosterUnit) -> bytes:
    """A design, which comes with a 4/5 crew, with the crew that a roster gives it."""
    unit, entry = battle_pb2.Unit.FromString(design), listed.entry
    gunnery = _USUAL_GUNNERY if entry.gunnery is None else entry.gunnery
    piloting = _USUAL_PILOTING if entry.piloting is None else entry.piloting
    worst = len(_SKILL_FACTORS) - 1
    factor = _SKILL_FACTORS[min(gunnery, worst)][min(piloting, worst)]
    unit.battle_value = unit.full_battle_value = round(unit.battle_value * factor)
    unit.crew.gunnery = gunnery
    unit.crew.piloting += piloting - _USUAL_PILOTING
    if unit.HasField("internals"):
        unit.internals.piloting = piloting
    return unit.SerializeToString()


@lru_cache(maxsize=64)
def opening(sides: tuple[Side, Side], board: bytes, edges: tuple[str, str]) -> GamePosition:
    """The position before anybody deploys, for each game to copy."""
    armies = [
        Army(name, edge, _forces(side))
        for name, edge, side in zip(NAMES, edges, sides, strict=True)
    ]
    return muster(board_of(board), armies, _RULES)


@lru_cache(maxsize=4)
def _forces(side: Side) -> dict[str, list[Unit]]:
    """Two forces of one name stay apart. C3 computers are linked across the whole side."""
    forces: dict[str, list[Unit]] = {}
    messages = (battle_pb2.Unit.FromString(raw) for _, units in side for raw in units)
    everyone = iter(linked([decode_unit(message, (1, 1)) for message in messages]))
    for number, (name, units) in enumerate(side, start=1):
        own_name = name if name and name not in forces else f"{name or 'Force'} ({number})"
        forces[own_name] = list(islice(everyone, len(units)))
    return forces


def _units(side: Side) -> list[Unit]:
    return [unit for force in _forces(side).values() for unit in force]


def _sheet_named(installation: Installation, words: str) -> str:
    """The one of MegaMek's boards that has this name, or these words in its path."""
    sheets = sorted(board_files(installation))
    wanted = words.casefold().removesuffix(".board")
    found = [sheet for sheet in sheets if set(wanted.split()) <= _words_of(sheet)]
    exact = [sheet for sheet in sheets if f"/{sheet}".casefold().endswith(f"/{wanted}")]
    ending_so = [sheet for sheet in found if sheet.casefold().endswith(wanted)]
    if len(matches := exact or ending_so or found) == 1:
        return matches[0]
    if not matches:
        raise SdsError(
            f"No board in {installation.home} is called {quoted(words)}, and it is not a file."
        )
    more = len(matches) - _BOARDS_SHOWN
    shown = "; ".join(matches[:_BOARDS_SHOWN]) + f"; and {more} more" * (more > 0)
    raise SdsError(f"{quoted(words)} could be several boards. Choose from: {shown}.")


def _words_of(sheet: str) -> set[str]:
    return set(sheet.casefold().replace("/", " ").split())
