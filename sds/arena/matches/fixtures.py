"""The lances, board and options of each game. The fitting pool shares none with the test pool."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeVar

from sds.arena.matches.match import Match
from sds.arena.matches.scenarios import SCENARIOS, draw_forces, draw_sheets, kind_of
from sds.formations import classify
from sds.formations.corpus import shipped_corpus
from sds.formations.tactic import Tactic

NAMES = ("Blue", "Red")
OPENINGS = (
    Tactic.ENGAGE,
    Tactic.ADVANCE,
    Tactic.FLANK,
    Tactic.HARASS,
    Tactic.BOMBARD,
    Tactic.ENTRENCH,
)
BOARDS = {
    "test": (
        "Map Set 5/16x17 Open Terrain 1",
        "Map Set 3/16x17 Rolling Hills 1",
        "Map Set 2/16x17 Scattered Woods",
        "Map Set 2/16x17 Lake Area",
        "Map Set 3/16x17 City Hills Residential 1",
        "Map Set 2/16x17 BattleTech",
        "Map Set 2/16x17 Desert Hills",
        "Map Set 6/16x17 Woodland",
        "Map Set 2/16x17 River Valley",
        "AGoAC Maps/16x17 Grassland 2",
    ),
    "fit": (
        "Map Set 5/16x17 Open Terrain 2",
        "Map Set 3/16x17 Rolling Hills 2",
        "Map Set 4/16x17 Heavy Forest 1",
        "Map Set 4/16x17 River Delta 1",
        "Map Set 3/16x17 City Hills Residential 2",
        "Beginner Box/16x17 Grassland 1",
        "Map Set 3/16x17 Desert Sinkhole 1",
        "AGoAC Maps/16x17 Desert 2",
        "Map Set 2/16x17 Mountain Lake",
        "AGoAC Maps/16x17 Grassland 3",
    ),
}
CITIES = {
    "test": ("Map Set 6/16x17 City (Suburbs)", "Map Set 6/16x17 City (Downtown)"),
    "fit": ("Map Set 6/16x17 City (Residential)", "Map Set 6/16x17 City (Skyscraper)"),
}
"""Boards with buildings, for mixed forces."""
_GAMES_A_PAIRING, _WIDEST_LEAD = 4, 1.3
_EVENING_SHEETS = (2, 2, 3, 4, 4)
_EVENING_KINDS = {"Mek": 12, "Tank": 6, "VTOL": 1, "BattleArmor": 1}
"""How often each kind is drawn, for the one to four units that join a lance of Meks."""
_EVEN_WITHIN = 0.03  # of Battle Value
_PAIRS_FOR_EACH_IN_ONE_FORCE = 3
_MIXED_VEHICLES = 2
_SUPPORT = ("VTOL", "BattleArmor", "Infantry", "Infantry")
_SORTS = {
    "VTOL": ("VTOL", ("VTOL",), 300),
    "BattleArmor": ("BattleArmor", ("Leg", "Jump"), 150),
    "Infantry": ("Infantry", ("Leg", "Jump", "Motorized"), 50),
    "Mechanised": ("Infantry", ("Tracked", "Wheeled", "Hover"), 50),
    "ProtoMek": ("ProtoMek", ("Biped", "Quad"), 150),
    "WiGE": ("Tank", ("WiGE",), 500),
}
"""The type of each sort of supporting unit, how it may move, and its least Battle Value."""
_OTHER_SORTS = 3
_LANCE_NAMES = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Fox", "Golf", "Hotel", "India")
_GROUND_VEHICLES = ("Tracked", "Wheeled", "Hover")
_SWITCHES = (
    "double_blind",
    "individual_initiative",
    "simultaneous_deployment",
    "simultaneous_targeting",
    "simultaneous_firing",
    "simultaneous_physical",
    "stratops_quirks",
    "pilot_advantages",
    "minefields",
    "tacops_start_fire",
    "tacops_sprint",
    "friendly_fire",
)
_CONDITIONS = {
    "light": ("dusk", "full_moon", "moonless"),
    "weather": ("light_rain", "heavy_rain", "mod_snow", "sleet"),
    "wind": ("light_gale", "mod_gale", "strong_gale"),
    "fog": ("light", "heavy"),
}
_Unit = TypeVar("_Unit")
_ABILITIES = ("dodge_maneuver", "maneuvering_ace", "melee_specialist", "sniper", "jumping_jack")


@dataclass(frozen=True)
class Fixture:
    """One game. Games 2n and 2n + 1 differ only in which bot has which edge and force."""

    number: int
    lances: tuple[tuple[str, ...], ...]
    sheets: tuple[str, ...]
    across: int
    edges: tuple[str, str]
    options: dict[str, bool] = field(default_factory=dict)
    conditions: dict[str, str] = field(default_factory=dict)
    abilities: tuple[str, ...] = ()
    copied: tuple[int, ...] = ()  # the places in the first lance of the second side's extra units
    opposed: bool = False  # whether each side has half of the lances, and not all
    fielded: tuple[tuple[int, str], ...] = ()  # in a scenario, each lance's side and name
    objective: str = ""  # in words
    holder: int = 0  # the side whose objective it is

    def forces(self, side: int, lances: Sequence[Sequence[_Unit]]) -> dict[str, Sequence[_Unit]]:
        """A side's units by the name of their force, given something for each unit of `lances`."""
        if self.fielded:
            named = zip(self.fielded, lances, strict=True)
            return {name: units for (owner, name), units in named if owner == side}
        if self.opposed:
            half = len(lances) // 2
            return {lance_name(n): units for n, units in enumerate(lances[side * half :][:half])}
        extra = [[lances[0][place] for place in self.copied]] if side and self.copied else []
        return {lance_name(place): units for place, units in enumerate((*lances, *extra))}


def fixture(match: Match, number: int) -> Fixture:
    if match.scenario:
        return _scenario(match, number)
    return replace(_fight(match, number), objective=match.objective)


def _scenario(match: Match, number: int) -> Fixture:
    """The first bot holds the objective in the first game of a pair, and then opposes it."""
    pair, holder = divmod(number, 2)
    name = kind_of(match.scenario, pair)
    kind, dice = SCENARIOS[name], random.Random(f"{name} {match.pool} {match.seed} {pair}")
    turn = -1 if holder else 1
    sides = draw_forces(kind, _designs(match.pool, "Mek"), dice)[::turn]
    first, second = kind.edges[::turn]
    return Fixture(
        number,
        tuple(units for forces in sides for units in forces.values()),
        draw_sheets(kind, BOARDS[match.pool], dice),
        kind.sheets,
        (first, second),
        fielded=tuple((side, name) for side, forces in enumerate(sides) for name in forces),
        objective=kind.objective,
        holder=holder,
    )


def _fight(match: Match, number: int) -> Fixture:
    pair = number // 2
    dice = random.Random(f"{match.pool} {match.seed} {pair}")
    if match.evening:
        lances = _evening_forces(match, number, dice)
    else:
        lances = match.force or tuple(_lance(match, pair + n, dice) for n in range(match.lances))
    if match.unlike and match.mixed:
        lances = _unlike_forces(match.pool, match.seed, pair, mixed=pair // 2 % 2 == 0)
    elif match.unlike:
        lances = _unlike_forces(match.pool, match.seed, number // _GAMES_A_PAIRING)
    elif match.mixed:
        lances += (tuple(dice.choice(_support(match.pool, kind)) for kind in _SUPPORT),)
    usual = dice.choice(_EVENING_SHEETS) if match.evening else 2 if pair % 10 == 9 else 1
    count, opposed = match.sheets or usual, match.unlike or match.evening
    boards = BOARDS["test"] + BOARDS["fit"] if match.random_options else BOARDS[match.pool]
    # The second term keeps a board from always meeting the same openings.
    first = boards[(pair + pair // len(boards) + match.seed) % len(boards)]
    if match.mixed and pair % 2:
        cities = CITIES[match.pool]
        first = cities[(pair // 2 + match.seed) % len(cities)]
    sheets = (first, *(dice.choice(boards) for _ in range(count - 1)))
    across = max(width for width in range(1, count + 1) if count % width == 0 and width <= 3)
    edges = ("W", "E") if 1 < count <= 3 else ("N", "S")
    edges = edges[::-1] if number % 2 else edges
    copied = _copied(len(lances[0]), match.extra, pair)
    if not match.random_options:
        return Fixture(number, lances, sheets, across, edges, copied=copied, opposed=opposed)
    dice = random.Random(f"options {match.seed} {number}")
    return Fixture(
        number,
        lances,
        tuple(dice.choice(boards) for _ in sheets),
        across,
        edges,
        {name: dice.random() < 0.3 for name in _SWITCHES},
        {name: dice.choice(of) for name, of in _CONDITIONS.items() if dice.random() < 0.25},
        tuple(dice.sample(_ABILITIES, 2)),
        copied,
        opposed,
    )


def _evening_forces(match: Match, number: int, dice: random.Random) -> tuple[tuple[str, ...], ...]:
    """Each side has a lance of Meks and a few more units, which in some pairs make one force with
    it. Forces of even Battle Value change hands with their edges."""
    pair, units, lances = number // 2, shipped_corpus().units, _lances(match.pool)
    wanted = 1 + match.extra_value / 100

    def side(turn: int) -> tuple[tuple[str, ...], ...]:
        lance = dice.choice(lances[Tactic(match.opening or OPENINGS[turn % len(OPENINGS)])])
        kinds = dice.choices([*_EVENING_KINDS], [*_EVENING_KINDS.values()], k=dice.randint(1, 4))
        others = tuple(dice.choice(_designs(match.pool, kind)) for kind in kinds)
        return (lance + others,) if merged else (lance, others)

    merged = not match.opening and dice.randrange(_PAIRS_FOR_EACH_IN_ONE_FORCE) == 0
    while True:
        sides = side(pair), side(dice.randrange(len(OPENINGS)))
        ours, theirs = (sum(units[name].bv for force in s for name in force) for s in sides)
        if abs(theirs / (wanted * ours) - 1) <= _EVEN_WITHIN:
            first, second = sides[::-1] if number % 2 and not match.extra_value else sides
            return first + second


@cache
def _designs(pool: str, unit_type: str) -> list[str]:
    if unit_type == "Mek":
        return [name for lances in _lances(pool).values() for lance in lances for name in lance]
    return _vehicles(pool) if unit_type == "Tank" else _support(pool, unit_type)


def _unlike_forces(
    pool: str, seed: int, pairing: int, mixed: bool = False
) -> tuple[tuple[str, ...], ...]:
    """Two forces of two to four Meks, near enough in Battle Value that a host might match them.
    A mixed force has one Mek, and three units of other sorts."""
    dice, units = random.Random(f"unlike {pool} {seed} {pairing}"), shipped_corpus().units
    lances = [lance for opening in OPENINGS for lance in _lances(pool)[opening]]
    while True:
        forces = tuple(
            tuple(dice.sample(each, dice.randint(2, 4))) for each in dice.sample(lances, 2)
        )
        if mixed:
            forces = tuple((force[0], *_of_other_sorts(pool, dice)) for force in forces)
        less, more = sorted(sum(units[name].bv for name in force) for force in forces)
        if more <= _WIDEST_LEAD * less:
            return forces


def _of_other_sorts(pool: str, dice: random.Random) -> list[str]:
    sorts = [_vehicles(pool), *(_support(pool, sort) for sort in _SORTS)]
    return [dice.choice(sort) for sort in dice.sample(sorts, _OTHER_SORTS)]


def _copied(size: int, count: int, pair: int) -> tuple[int, ...]:
    """The first and third units, or in every other pair the second and fourth; then the rest."""
    order = sorted(range(size), key=lambda place: (place + pair) % 2)
    return tuple(order[turn % size] for turn in range(count))


def lance_name(place: int) -> str:
    lap, letter = divmod(place, len(_LANCE_NAMES))
    return _LANCE_NAMES[letter] + (f" {lap + 1}" if lap else "")


def _lance(match: Match, turn: int, dice: random.Random) -> tuple[str, ...]:
    opening = Tactic(match.opening) if match.opening else OPENINGS[turn % len(OPENINGS)]
    vehicles = _MIXED_VEHICLES if match.mixed else match.vehicles
    meks = dice.choice(_lances(match.pool)[opening])[: 4 - vehicles]
    return (*meks, *(dice.choice(_vehicles(match.pool)) for _ in range(vehicles)))


@cache
def _lances(pool: str) -> dict[Tactic, list[tuple[str, ...]]]:
    """The corpus's lances of official Meks by opening, each different one in a single pool."""
    corpus = shipped_corpus()
    drawn = sorted({tuple(sorted(lance.units)) for lance in corpus.lances})
    found: dict[Tactic, list[tuple[str, ...]]] = {opening: [] for opening in OPENINGS}
    for units in drawn[pool == "fit" :: 2]:
        designs = [corpus.designs[name] for name in units]
        verdict = classify([design.facts for design in designs])
        if verdict.formation and all(design.canon for design in designs):
            found[verdict.tactic].append(units)
    return found


@cache
def _vehicles(pool: str) -> list[str]:
    """Official ground combat vehicles that are a fair part of a lance of Meks."""
    names = sorted(
        unit.name
        for unit in shipped_corpus().units.values()
        if unit.facts.unit_type == "Tank"
        and unit.subtype in _GROUND_VEHICLES
        and unit.canon
        and unit.bv >= 500
        and unit.facts.walk >= 3
        and unit.facts.damage_at_9 >= 10
    )
    return names[pool == "fit" :: 2]


@cache
def _support(pool: str, sort: str) -> list[str]:
    """The official units of one of the `_SORTS` that can take part in a fight."""
    unit_type, motives, least_value = _SORTS[sort]
    names = sorted(
        unit.name
        for unit in shipped_corpus().units.values()
        if unit.facts.unit_type == unit_type
        and unit.subtype in motives
        and unit.canon
        and unit.bv >= least_value
        and (unit_type != "VTOL" or unit.facts.damage_at_6 > 0)
    )
    return names[pool == "fit" :: 2]
