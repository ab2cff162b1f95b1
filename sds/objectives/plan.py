"""What the open objectives ask of one side: a task for some units, and a prize on some heads.

The planner and the quick policy both play by this.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import inf
from typing import NamedTuple

from sds.battle.hexes import middle
from sds.battle.naming import has_artillery
from sds.battle.objective import Aim, Area, Objective
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.objectives import groups
from sds.objectives.groups import is_active, is_ours
from sds.objectives.judge import WHOLE, Standing, Status

PRIZE = 4.0
"""What deciding all the objectives is worth, in Meks, while there is time to spare."""
_SHORT_TIME = 4
"""With fewer rounds than this left, units matter less and less beside the objectives."""
_MOST_HURRY = 3.0
_OVER_GROUND = 0.75  # the share of its top speed at which a unit crosses the map
_SPARE_ROUNDS = 1.5
_OUTWEIGHED, _OVERWHELMING = 0.7, 1.5
_LONGEST_EVASION = 15  # rounds
_KILLING = (Aim.DESTROY, Aim.ROUT)
_KEEPING = (Aim.PRESERVE, Aim.SURVIVE)


class Role(StrEnum):
    """In order of precedence, for a unit that two objectives have a use for."""

    RUN = "run"
    EVADE = "evade"
    HOLD = "hold"
    BLOCK = "block"
    HUNT = "hunt"
    ESCORT = "escort"


@dataclass(frozen=True, slots=True)
class Task:
    role: Role
    objective: Objective
    rounds: float = inf
    """The rounds that are left for it, with this one."""
    units: frozenset[int] = frozenset()
    """Those that it is to hunt, block or escort."""
    area: Area | None = None


@dataclass(slots=True)
class Plan:
    """It is false when no objective is open."""

    demands: list["Demand"] = field(default_factory=list)
    tasks: dict[int, Task] = field(default_factory=dict)
    prizes: dict[int, float] = field(default_factory=dict)
    """What the objectives add to the worth of units on either side, in Meks."""

    def __bool__(self) -> bool:
        return bool(self.demands)

    @property
    def quarry(self) -> frozenset[int]:
        """The enemies that must all be destroyed, and so are not spared as they withdraw."""
        named = (d for d in self.demands if d.kills and d.objective.kind in (*_KILLING, *_KEEPING))
        return frozenset(u.id for d in named if d.singles_out for u in d.units)

    def assign(self, unit: Unit, task: Task) -> None:
        held, roles = self.tasks.get(unit.id), list(Role)
        if held is None or roles.index(task.role) < roles.index(held.role):
            self.tasks[unit.id] = task


class Demand(NamedTuple):
    """An open objective that has no parts, as it bears on the side that plans."""

    standing: Standing
    wanted: bool
    """Whether the side wants it met."""
    share: float
    """Of all that is at stake."""
    rounds: float
    units: tuple[Unit, ...]
    """Those of its units that are still in the fight."""

    @property
    def objective(self) -> Objective:
        return self.standing.objective

    @property
    def exits(self) -> int:
        """For an objective about an edge, how many more units must leave by it to decide it."""
        have, need = self.standing.have, self.standing.need
        return need - have if self.objective.kind is Aim.REACH else have - need + 1

    @property
    def losses(self) -> float:
        """How many more of its units must be lost to decide it."""
        kind, have, need = self.objective.kind, self.standing.have, self.standing.need
        if kind in (Aim.REACH, Aim.STOP):
            return max(len(self.units) - self.exits + 1, 1)
        if kind is Aim.ENTER:
            return max(len(self.units) - need + 1, 1)
        margin: float = need - have if kind in _KILLING else have - need + 1
        if self.objective.by_value:
            margin *= len(self.units) / max(WHOLE - have if kind in _KILLING else have, 1)
        return max(margin, 1)

    @property
    def singles_out(self) -> bool:
        """Whether it is decided only by the loss of every one of some named units."""
        return not self.objective.whole_side and len(self.units) <= self.losses

    @property
    def kills(self) -> bool:
        """Whether the side gains by the loss of its units."""
        kind = self.objective.kind
        if kind in (*_KILLING, Aim.STOP):
            return self.wanted
        return kind in (*_KEEPING, Aim.REACH, Aim.ENTER) and not self.wanted


def plan_for(battle: Battle, standings: Sequence[Standing], ours: bool = True) -> Plan:
    """The plan of the side that sees the battle, or with `ours` false, of its enemy."""
    at_stake = sum(standing.objective.worth for standing in standings)
    plan = Plan()
    for standing in standings:
        wanted, share = standing.objective.ours == ours, standing.objective.worth / at_stake
        plan.demands += _demands(standing, wanted, share, battle)
    if plan:
        _Staff(battle, ours, plan).draw_up()
    return plan


def rounds_to_edge(unit: Unit, edge: str, battle: Battle) -> float:
    """About how many rounds a unit needs to reach an edge, and the one in which it leaves."""
    board = battle.board
    if unit.stance is None:
        return (board.width if edge in ("E", "W") else board.height) / pace_of(unit) + 1
    hexes = groups.hexes_to(edge, unit.at.hex, board)
    return inf if hexes and not unit.mobile else hexes / pace_of(unit) + 1


def pace_of(unit: Unit) -> float:
    """The hexes that a unit crosses in a round, over usual ground."""
    return max(_OVER_GROUND * unit.mobility.run, unit.mobility.jump, 1)


def _demands(standing: Standing, wanted: bool, share: float, battle: Battle) -> Iterator[Demand]:
    objective = standing.objective
    if standing.status is not Status.OPEN or objective.is_round_limit:
        return
    for part in standing.parts:
        yield from _demands(
            part, wanted != (objective.kind is Aim.NOT), share / max(standing.need, 1), battle
        )
    if not standing.parts:
        rounds = objective.round - max(battle.round, 1) + 1 if objective.round else inf
        units = tuple(filter(is_active, groups.members(objective, battle)))
        yield Demand(standing, wanted, share, max(rounds, 1), units)


@dataclass(frozen=True)
class _Staff:
    battle: Battle
    ours: bool
    plan: Plan

    def draw_up(self) -> None:
        for demand in self.plan.demands:
            kind = demand.objective.kind
            if kind in (Aim.HOLD, Aim.TAKE):
                self._hold(demand, self._side(self.ours))
            elif kind is Aim.WAIT:
                self._wait(demand)
            elif kind is not Aim.OUTWEIGH:
                self._fight_over_units(demand)

    def _side(self, ours: bool) -> list[Unit]:
        return [unit for unit in groups.side(self.battle, ours) if is_active(unit)]

    @property
    def _has_work(self) -> bool:
        """Whether the side must still beat the enemy, and not only keep clear of it."""
        fighting = (Aim.HOLD, Aim.TAKE, Aim.OUTWEIGH)
        return any(d.kills or d.objective.kind in fighting for d in self.plan.demands)

    @property
    def _odds(self) -> float:
        """The side's Battle Value, as a multiple of the enemy's."""
        own, other = (self._side(ours) for ours in (self.ours, not self.ours))
        return sum(u.battle_value for u in own) / max(sum(u.battle_value for u in other), 1)

    @property
    def _is_wary(self) -> bool:
        """Whether the whole side has nothing to gain by a fight, and something to fear."""
        return not self._has_work and self._odds < _OVERWHELMING

    def _fight_over_units(self, demand: Demand) -> None:
        units = [unit for unit in demand.units if (is_ours(unit) == self.ours) != demand.kills]
        self._set_prizes(demand, units)
        objective, own = demand.objective, self._side(self.ours)
        leaves = objective.kind in (Aim.REACH, Aim.STOP)
        ids = frozenset(unit.id for unit in units)
        if demand.kills:
            singled_out = len(units) < len(self._side(not self.ours))
            if units and (leaves or singled_out or demand.rounds < inf):
                task = Task(Role.BLOCK if leaves else Role.HUNT, objective, demand.rounds, ids)
                for unit in filter(_can_fight, own):
                    self.plan.assign(unit, task)
        elif objective.kind is Aim.ENTER:
            self._hold(demand, units)
        elif leaves:
            self._run(demand, units)
        elif demand.rounds <= _LONGEST_EVASION and (2 * len(units) < len(own) or self._is_wary):
            self._send(Task(Role.EVADE, objective, demand.rounds), units)

    def _set_prizes(self, demand: Demand, units: Sequence[Unit]) -> None:
        hurry = min(max(_SHORT_TIME / demand.rounds, 1), _MOST_HURRY)
        mean_value = max(sum(unit.battle_value for unit in units) / max(len(units), 1), 1)
        for unit in units:
            size = unit.battle_value / mean_value if demand.objective.by_value else 1
            prize = PRIZE * demand.share * hurry * size / demand.losses
            self.plan.prizes[unit.id] = self.plan.prizes.get(unit.id, 0.0) + prize

    def _run(self, demand: Demand, units: Sequence[Unit]) -> None:
        """Those run that can get there in time. While there is other work and time to spare,
        those that can fight stay for it."""
        objective, runners = demand.objective, []
        for unit in units:
            needs = rounds_to_edge(unit, objective.edge, self.battle)
            in_time = (needs - 1) * _OVER_GROUND + 1 <= demand.rounds and needs < inf
            useful = _can_fight(unit) and Trait.CRIPPLED not in unit.traits
            stays = self._has_work and useful and self._odds > _OUTWEIGHED
            if in_time and not (stays and needs + _SPARE_ROUNDS < demand.rounds):
                runners.append(unit)
        self._send(Task(Role.RUN, objective, demand.rounds), runners)

    def _send(self, task: Task, units: Sequence[Unit]) -> None:
        """Give some units a task that keeps them out of the fight, and the rest their guard."""
        guard = Task(Role.ESCORT, task.objective, task.rounds, frozenset(u.id for u in units))
        for unit in self._side(self.ours) if units else ():
            if unit in units or _can_fight(unit):
                self.plan.assign(unit, task if unit in units else guard)

    def _wait(self, demand: Demand) -> None:
        if demand.wanted and demand.rounds <= _LONGEST_EVASION and self._is_wary:
            self._send(Task(Role.EVADE, demand.objective, demand.rounds), self._side(self.ours))

    def _hold(self, demand: Demand, units: Sequence[Unit]) -> None:
        """Each area gets one more unit than the enemy has near it, the cheapest areas first.
        Whoever is left joins the nearest that is to be held."""
        areas = [area for area in demand.objective.areas if area.hex in self.battle.board]
        free = [
            unit for unit in units if unit.mobile and not (unit.can.flies or has_artillery(unit))
        ]
        enemies = [unit for unit in self._side(not self.ours) if unit.on_board]
        chosen: list[Area] = []

        def rounds_to(unit: Unit, area: Area) -> float:
            start = unit.at.hex if unit.stance else middle([area.hex for area in areas])
            return max(start.distance(area.hex) - area.radius, 0) / pace_of(unit)

        def party(area: Area) -> list[Unit]:
            near = (e for e in enemies if min(areas, key=lambda a: rounds_to(e, a)) == area)
            size = 1 + sum(rounds_to(enemy, area) <= 1 for enemy in near)
            return sorted(free, key=lambda unit: rounds_to(unit, area))[:size]

        def cost(area: Area) -> float:
            return sum(1 + rounds_to(unit, area) for unit in party(area)) / area.points

        while free and len(chosen) < len(areas):
            chosen.append(min((area for area in areas if area not in chosen), key=cost))
            for unit in party(chosen[-1]):
                self.plan.assign(unit, Task(Role.HOLD, demand.objective, area=chosen[-1]))
                free.remove(unit)
        for unit in free if chosen else ():
            area = min(chosen, key=lambda area: rounds_to(unit, area))
            self.plan.assign(unit, Task(Role.HOLD, demand.objective, area=area))


def _can_fight(unit: Unit) -> bool:
    """Whether it can take the fight to the enemy. Artillery serves best from where it is."""
    return (unit.armed or unit.can.kicks) and unit.mobile and not has_artillery(unit)
