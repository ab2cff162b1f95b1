"""Silent Death's initiative, and the options to it that keep a single movement phase."""

from collections.abc import Callable, Iterable
from itertools import cycle

from sds.initiative.dice import D10, DiceThrow
from sds.initiative.events import initiative_die
from sds.initiative.names import side_named
from sds.initiative.ranking import rank, roll_off, rolled
from sds.initiative.roster import RefereedUnit, by_side
from sds.initiative.rounds import InitiativeEntrant, Standing, TurnStep
from sds.initiative.superiority import force_superiority, interleave
from sds.initiative.table import Table

_ONE_DIE = {faces: DiceThrow.of(faces) for faces in (4, 6, 8, 10)}


def tight_turn_die(pilot: int) -> int:
    """The faces of a pilot's Tight Turn Cost die."""
    return max(4, 10 - (pilot - 1) // 2 * 2)


def standard(table: Table) -> None:
    """1D10 and the best pilot for each side, interleaved by Force Superiority."""
    table.standings = _roll_sides(table, table.sides, max)
    _move(table, _by_superiority(table))


def point_and_move(table: Table) -> None:
    """From the highest roll down, sides take turns to name any craft on the map, which moves."""
    table.standings = _roll_sides(table, table.sides, max)[::-1]
    waiting = {f"{unit.side}:{unit.name}": unit for unit in _movers(table)}
    if table.players and len({unit.name for unit in waiting.values()}) == len(waiting):
        waiting = {unit.name: unit for unit in waiting.values()}
    for standing, _ in zip(cycle(table.standings), range(len(waiting))):
        side = standing.entrant.side
        if name := table.pick(side, "Name any unit on the map to move.", waiting):
            unit = waiting.pop(name)
            table.steps.append(TurnStep(side, unit=unit.name, owner=unit.side))
        else:
            table.steps.append(TurnStep(side, note="names any unit on the map, which moves"))


def full(table: Table) -> None:
    """1D10 and its pilot for each craft, those without drive included."""
    _rank_units(table, lambda _: D10, table.acting)


def modified(table: Table) -> None:
    """As Full, with a die that last round's events shrink."""
    _rank_units(table, lambda u: _ONE_DIE[initiative_die(u.events, u.drive)], _movers(table))


def rigid(table: Table) -> None:
    """Craft move from the worst pilot to the best, rolling only for a tie."""
    _rank_units(table, lambda _: None, _movers(table))


def bonus(table: Table) -> None:
    """1D10 and the best pilot's Tight Turn Cost die for each side. The lowest moves last."""
    table.seat("side", map(InitiativeEntrant, table.sides))
    best = {side: _pilot(units, max) for side, units in table.sides.items()}
    again = roll_off(table, D10)
    table.standings = rank(
        [
            rolled(table, InitiativeEntrant(side), DiceThrow.of(10, tight_turn_die(best[side])))
            for side in best
        ],
        lambda standing: -again(standing),
        lambda standing: best[standing.entrant.side] - 100 * standing.total,
    )
    table.check_unused_rolls(lambda _: D10)
    _move(table, _by_superiority(table))


def rigid_sides(table: Table) -> None:
    """Sides rank by their best pilots, interleaved by Force Superiority."""
    table.seat("side", map(InitiativeEntrant, table.sides))
    table.standings = _settle(
        table,
        [Standing(InitiativeEntrant(s), modifier=_pilot(us, max)) for s, us in table.sides.items()],
    )
    _move(table, _by_superiority(table))


def dog_pile(table: Table) -> None:
    """The victim moves everything first. Two or more other sides roll as in Standard."""
    named = table.options.victim
    victim = table.memory.victim = table.memory.victim or (
        side_named(named, table.sides, "The victim") if named else next(iter(table.sides))
    )
    others = [side for side in table.sides if side != victim]
    if len(others) > 1:
        table.standings = _roll_sides(table, others, max)
    else:
        table.seat("side", map(InitiativeEntrant, table.sides))
        table.check_unused_rolls(lambda _: D10)
        table.standings = [Standing(InitiativeEntrant(side)) for side in others]
    pilers = _by_superiority(table)
    if victim in table.sides:
        table.standings.insert(0, Standing(InitiativeEntrant(victim)))
        table.rule(f"{victim} is the victim and moves first.")
    _move(table, [unit.side for unit in _movers(table) if unit.side == victim] + pilers)


def roulette(table: Table) -> None:
    """1D10 and the worst pilot for each side, which then moves everything it has."""
    if table.options.keep_order and table.memory.kept_order:
        table.standings = [s for s in table.memory.kept_order if s.entrant.side in table.sides]
        known = {standing.entrant.side for standing in table.standings}
        table.standings[:0] = [
            Standing(InitiativeEntrant(s)) for s in table.sides if s not in known
        ]
    else:
        if table.options.keep_order:
            table.reseed(1)
        table.standings = table.memory.kept_order = _roll_sides(table, table.sides, min)
    fleets = by_side(_movers(table))
    _move(table, [u.side for s in table.standings for u in fleets.get(s.entrant.side, ())])


def _pilot(units: list[RefereedUnit], which: Callable[[Iterable[int]], int]) -> int:
    return which(unit.pilot or 0 for unit in units)


def _movers(table: Table) -> list[RefereedUnit]:
    return [unit for unit in table.acting if unit.drive != 0]


def _settle(table: Table, standings: list[Standing]) -> list[Standing]:
    ranked = rank(standings, roll_off(table, D10))
    table.check_unused_rolls(lambda _: D10)
    return ranked


def _roll_sides(
    table: Table, sides: Iterable[str], which: Callable[[Iterable[int]], int]
) -> list[Standing]:
    table.seat("side", map(InitiativeEntrant, table.sides))
    return _settle(
        table,
        [rolled(table, InitiativeEntrant(s), D10, _pilot(table.sides[s], which)) for s in sides],
    )


def _rank_units(
    table: Table,
    dice_of: Callable[[RefereedUnit], DiceThrow | None],
    movers: Iterable[RefereedUnit],
) -> None:
    entrants = {unit: InitiativeEntrant(unit.side, None, unit.name) for unit in table.units}
    table.seat("unit", entrants.values())
    standings = [
        rolled(table, entrant, dice, unit.pilot or 0)
        if (dice := dice_of(unit))
        else Standing(entrant, modifier=unit.pilot or 0)
        for unit, entrant in entrants.items()
    ]
    table.standings = _settle(table, standings)
    moving = {entrants[unit] for unit in movers}
    table.steps += [TurnStep(*s.entrant) for s in table.standings if s.entrant in moving]


def _by_superiority(table: Table) -> list[str]:
    fleets = by_side(_movers(table))
    counts = [(s.entrant.side, len(fleets.get(s.entrant.side, ()))) for s in table.standings]
    return interleave(counts, force_superiority)


def _move(table: Table, sides: list[str]) -> None:
    waiting = {s: dict.fromkeys(u.name for u in us) for s, us in by_side(_movers(table)).items()}
    for side in sides:
        if name := table.pick(side, "Which unit moves?", waiting[side]):
            del waiting[side][name]
        table.steps.append(TurnStep(side, unit=name))
