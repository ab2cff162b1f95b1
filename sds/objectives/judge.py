"""How each objective stands. The planner, the model, the arena and the report all ask here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from math import ceil
from typing import NamedTuple

from sds.battle.objective import Aim, Objective
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.objectives import groups
from sds.objectives.groups import has_left, is_active, is_lost
from sds.objectives.ledger import Ledger, Settled, in_force

WHOLE = 100


class Status(StrEnum):
    OPEN = "open"
    MET = "met"
    FAILED = "failed"


class Moment(Enum):
    """When in its round a battle is seen."""

    DURING = auto()
    ROUND_END = auto()
    GAME_END = auto()


@dataclass(frozen=True, slots=True)
class Standing:
    """How one objective stands for its holder, in units, points or per cent."""

    objective: Objective
    status: Status
    have: int
    need: int
    round: int | None = None
    """The round in which it was met or failed."""
    parts: tuple["Standing", ...] = ()

    @property
    def won(self) -> bool | None:
        """Whether it has gone the way of the side that sees the battle. None while it is open."""
        if self.status is Status.OPEN:
            return None
        return (self.status is Status.MET) == self.objective.ours


def judge(battle: Battle, ledger: Ledger, moment: Moment = Moment.DURING) -> tuple[Standing, ...]:
    """How every objective in force stands. The ledger is brought up to date.

    Points are scored and deadlines pass as rounds end, so call it at the end of every round.
    """
    objectives = in_force(battle, ledger)
    if any(one.kind in (Aim.REACH, Aim.STOP) for top in objectives for one in leaves(top)):
        for unit in battle.units:
            if unit.on_board:
                ledger.edges[unit.id] = groups.nearest_edges(unit.at.hex, battle.board)
    return tuple(_Case(one, one.id, battle, ledger, moment).standing() for one in objectives)


def leaves(objective: Objective) -> Iterable[Objective]:
    """An objective, or the simple ones that it is made of."""
    return [leaf for part in objective.parts for leaf in leaves(part)] or [objective]


def score(standings: Sequence[Standing]) -> float | None:
    """1 if the side that sees the battle has won on objectives, 0 if it has lost, a half for a
    draw, and None while that is open or there are none.

    The first to meet an objective that ends the game wins. Otherwise each objective gives its
    worth to its holder if it is met and to the other side if it fails, and the most worth wins.
    """
    ending = [s for s in standings if s.objective.ends_game and s.status is Status.MET]
    if ending:
        first = min(s.round or 0 for s in ending)
        winners = {s.objective.ours for s in ending if (s.round or 0) == first}
        return sum(winners) / len(winners)
    still_open = [s.objective for s in standings if s.won is None]
    lead = sum(s.objective.worth * (1 if s.won else -1) for s in standings if s.won is not None)
    if not standings or any(one.ends_game for one in still_open):
        return None
    if still_open and abs(lead) <= sum(one.worth for one in still_open):
        return None
    return 0.5 if lead == 0 else float(lead > 0)


def out_of_reach(standings: Sequence[Standing]) -> bool:
    """Whether no objective is left for the side that sees the battle to win or to deny."""
    return all(standing.won is not None for standing in standings) or score(standings) == 0


def needed(objective: Objective, units: int) -> int:
    """How many of so many units an objective asks for."""
    return objective.count or max(ceil(units * (objective.percent or WHOLE) / WHOLE), 1)


def has_reached(unit: Unit, objective: Objective, ledger: Ledger) -> bool:
    """Whether a unit has left by an objective's edge, in a round that counts."""
    if unit.removal is None or not has_left(unit):
        return False
    edges = unit.removal.edge or ledger.edges.get(unit.id, "")
    in_time = objective.from_round <= unit.removal.round <= (objective.round or unit.removal.round)
    return in_time and objective.edge in edges


class _Tally(NamedTuple):
    have: int
    need: int
    least: float = 0
    """The least and the most that `have` can still come to."""
    most: float = float("inf")
    at_the_end: int | None = None
    """What counts when time is up, where that is not `have`."""


@dataclass(frozen=True)
class _Case:
    """One objective before the judge. `key` names it in the ledger."""

    objective: Objective
    key: str
    battle: Battle
    ledger: Ledger
    moment: Moment

    def standing(self) -> Standing:
        objective, ledger = self.objective, self.ledger
        parts = tuple(self._part(at, part).standing() for at, part in enumerate(objective.parts))
        tally = _combined(objective, parts) if parts else _TALLIES[objective.kind](self)
        settled = ledger.settled.get(self.key)
        if settled is None and (met := self._ruling(tally)) is not None:
            settled = Settled(met, min(self.battle.round, objective.round or self.battle.round))
            if self.moment is not Moment.DURING or self.rounds_ended >= settled.round:
                ledger.settled[self.key] = settled
        if settled is None:
            return Standing(objective, Status.OPEN, tally.have, tally.need, None, parts)
        status = Status.MET if settled.met else Status.FAILED
        return Standing(objective, status, tally.have, tally.need, settled.round, parts)

    def _part(self, at: int, part: Objective) -> "_Case":
        part = replace(part, ours=self.objective.ours, round=part.round or self.objective.round)
        return replace(self, objective=part, key=f"{self.key}.{at}")

    def _ruling(self, tally: _Tally) -> bool | None:
        if self.objective.outcome in (Status.MET, Status.FAILED):
            return self.objective.outcome == Status.MET
        if self.time_is_up:
            return (tally.have if tally.at_the_end is None else tally.at_the_end) >= tally.need
        if tally.least >= tally.need:
            return True
        return False if tally.most < tally.need else None

    @property
    def rounds_ended(self) -> int:
        return self.battle.round - (self.moment is Moment.DURING)

    @property
    def time_is_up(self) -> bool:
        return self.moment is Moment.GAME_END or 0 < self.objective.round <= self.rounds_ended

    def has_the_field(self, ours: bool) -> bool:
        """Whether the game has ended early with only one side on the board, to do as it likes."""
        early = self.battle.round < (self.objective.round or self.battle.round + 1)
        here, others = (any(map(is_active, groups.side(self.battle, s))) for s in (ours, not ours))
        return self.moment is Moment.GAME_END and early and here and not others

    def count(
        self,
        counts: Callable[[Unit], bool],
        final: Callable[[Unit], bool] = lambda unit: not is_active(unit),
    ) -> _Tally:
        """Tally the units that count. Those that are `final` can no longer change."""
        objective = self.objective
        units = groups.members(objective, self.battle)
        have, need = sum(map(counts, units)), needed(objective, len(units))
        least = sum(counts(unit) and final(unit) for unit in units)
        if units and groups.all_seen(objective, self.battle):
            return _Tally(have, need, least, least + sum(not final(unit) for unit in units))
        return _Tally(have, need, least if objective.count else 0)

    def value_left(self) -> int:
        """The percentage of its units' Battle Value that is still in play."""
        units = groups.members(self.objective, self.battle)
        full = sum(unit.full_battle_value for unit in units)
        return WHOLE * _value(units) // full if full else WHOLE


def _value(units: Iterable[Unit]) -> int:
    return sum(unit.battle_value for unit in units if is_active(unit))


def _destroy(case: _Case) -> _Tally:
    if case.objective.source == "options" and not case.objective.whole_side:
        # MegaMek counts a commander who has fled, and not one who has ejected and is on the board
        return case.count(lambda unit: not unit.in_play, lambda unit: not unit.in_play)
    if not case.objective.by_value:
        return case.count(is_lost)
    lost, sure = WHOLE - case.value_left(), groups.all_seen(case.objective, case.battle)
    return _Tally(lost, case.objective.percent or WHOLE, lost if sure else 0)


def _rout(case: _Case) -> _Tally:
    def routed(unit: Unit) -> bool:
        return not is_active(unit) or Trait.CRIPPLED in unit.traits

    return case.count(routed, routed)


def _keep(case: _Case) -> _Tally:
    if case.objective.by_value:
        left, sure = case.value_left(), groups.all_seen(case.objective, case.battle)
        return _Tally(left, case.objective.percent or WHOLE, 0, left if sure else WHOLE)
    stays = case.objective.kind is Aim.SURVIVE
    return case.count(is_active if stays else lambda unit: not is_lost(unit))


def _reach(case: _Case) -> _Tally:
    objective = case.objective
    free = case.has_the_field(groups.about_ours(objective))

    def out(unit: Unit) -> bool:
        walks_off = free and is_active(unit) and unit.mobile
        return walks_off or has_reached(unit, objective, case.ledger)

    return case.count(out if objective.kind is Aim.REACH else lambda unit: not out(unit))


def _enter(case: _Case) -> _Tally:
    inside = {unit for area in case.objective.areas for unit in groups.occupants(area, case.battle)}
    free = case.has_the_field(groups.about_ours(case.objective))
    tally = case.count(lambda unit: unit in inside or (free and is_active(unit) and unit.mobile))
    return tally if case.moment is Moment.DURING else tally._replace(least=tally.have)


def _controlled(case: _Case, ours: bool) -> int:
    """The points that one side's control is worth now."""
    areas, free = case.objective.areas, case.has_the_field(ours)
    return sum(a.points for a in areas if free or groups.lead_in(a, case.battle, ours) > 0)


def _hold(case: _Case) -> _Tally:
    objective, now = case.objective, case.battle.round
    scored = case.ledger.points.setdefault(case.key, {})
    if case.moment is not Moment.DURING and 0 < now <= (objective.round or now):
        scored[now] = _controlled(case, objective.ours), _controlled(case, not objective.ours)
    have, against = (sum(points[at] for points in scored.values()) for at in (0, 1))
    rounds_left = max(objective.round - case.rounds_ended, 0) if objective.round else float("inf")
    to_come = rounds_left * sum(area.points for area in objective.areas)
    need = objective.count or against + 1
    if case.has_the_field(objective.ours):
        return _Tally(have, need, at_the_end=int(min(have + to_come, need)))
    if case.has_the_field(not objective.ours) and not objective.count:
        return _Tally(have, need, at_the_end=int(max(have - to_come, 0)))
    return _Tally(have, need, have if objective.count else have - to_come, have + to_come)


def _take(case: _Case) -> _Tally:
    objective = case.objective
    return _Tally(_controlled(case, objective.ours), sum(area.points for area in objective.areas))


def _outweigh(case: _Case) -> _Tally:
    objective, battle = case.objective, case.battle
    own, other = (_value(groups.side(battle, s)) for s in (objective.ours, not objective.ours))
    ratio = WHOLE * own // other if other else objective.percent * bool(own)
    unsure = battle.rules.double_blind or objective.may_be_hidden or battle.round < 1
    return _Tally(ratio, objective.percent, 0 if unsure or case.moment is Moment.DURING else ratio)


def _wait(case: _Case) -> _Tally:
    return _Tally(max(case.rounds_ended, 0), case.objective.round)


def _combined(objective: Objective, parts: Sequence[Standing]) -> _Tally:
    good = Status.FAILED if objective.kind is Aim.NOT else Status.MET
    have = sum(part.status is good for part in parts)
    still_open = sum(part.status is Status.OPEN for part in parts)
    return _Tally(have, objective.count or len(parts), have, have + still_open)


_TALLIES: dict[Aim, Callable[[_Case], _Tally]] = {
    Aim.DESTROY: _destroy,
    Aim.ROUT: _rout,
    Aim.PRESERVE: _keep,
    Aim.SURVIVE: _keep,
    Aim.REACH: _reach,
    Aim.STOP: _reach,
    Aim.ENTER: _enter,
    Aim.HOLD: _hold,
    Aim.TAKE: _take,
    Aim.OUTWEIGH: _outweigh,
    Aim.WAIT: _wait,
}
