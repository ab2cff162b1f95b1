"""Has a turn-order system decide the turns of a game that is played on MegaMek or in the model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from sds.errors import SdsError
from sds.initiative.grouping import group
from sds.initiative.options import Options
from sds.initiative.roster import RefereedUnit, rating
from sds.initiative.rounds import OrderedRound, TurnStep
from sds.initiative.systems import SYSTEMS, System, referee, system_named
from sds.initiative.table import Carryover

_PHASED = {"MOVEMENT": "movement", "FIRING": "shooting"}

Facts = dict[str, Any]
"""A unit as Java's `Marshal` describes it."""


@dataclass(frozen=True)
class Ruling:
    """A phase's order. Each turn is a player's id, then the units that may take it, or none."""

    round: int
    phase: str
    turns: list[list[int]]
    announcements: list[str]


def hosted_system(name: str) -> System:
    system = system_named(name)
    if not system.hosted:
        hosted = ", ".join(other.name for other in SYSTEMS.values() if other.hosted)
        raise SdsError(
            f"MegaMek's turns cannot follow {system.name}; `sds initiative` referees it at the "
            f"table. These can be hosted: {hosted}."
        )
    return system


class TurnOrder:
    """Referees one game. A side is a team, and a formation is one of the lobby's forces."""

    def __init__(self, system: str, seed: int, options: Options | None = None) -> None:
        self.system, self.seed, self.options = hosted_system(system), seed, options or Options()
        self.system.check(
            [RefereedUnit("side", "unit", "formation", pilot=1, power=1)], self.options
        )
        self.rulings: list[Ruling] = []
        self._memory = Carryover()
        self._last_round: dict[int, Facts] = {}
        self._sides: dict[tuple[int, int], str] = {}
        self._roster: dict[int, RefereedUnit] = {}

    def rule(self, number: int, phase: str, units: Sequence[Facts], secret: bool = False) -> Ruling:
        """Order a phase. Where units are `secret`, none is named or counted."""
        options = self.options
        if self.system.name == "phased" and phase in _PHASED:
            options = replace(options, phases=(_PHASED[phase],))
        elif phase != "MOVEMENT" and "formation" not in self.system.needs:
            return Ruling(number, phase, [], [])
        if (
            phase == "MOVEMENT"
            or self.system.name == "phased"
            or not all(u["id"] in self._roster for u in units)
        ):
            self._roster = self._muster(units)
        if phase == "MOVEMENT":
            self._last_round = {unit["id"]: unit for unit in units}
        acting = {self._roster[unit["id"]]: unit for unit in units if unit["acts"]}
        if not acting:
            return Ruling(number, phase, [], [])
        ordered = referee(
            self.system.name,
            list(self._roster.values()),
            seed=self.seed,
            number=number,
            options=options,
            memory=self._memory,
            acting=acting,
        )
        ruling = Ruling(
            number, phase, _turns(ordered.order, acting), [_announcement(ordered, phase, secret)]
        )
        self.rulings.append(ruling)
        return ruling

    def _muster(self, units: Sequence[Facts]) -> dict[int, RefereedUnit]:
        owners = {(_side_key(unit), unit["owner"]) for unit in units}
        for key, owner in sorted(owners):
            alone = sum(other == key for other, _ in owners) == 1
            self._sides.setdefault(key, owner if alone else f"Team {key[0]}")
        forces = Counter(name for name, _ in {(u["force"], u["force_id"]) for u in units})
        names = Counter(unit["name"] for unit in units)
        roster = [
            RefereedUnit(
                self._sides[_side_key(unit)],
                unit["name"] + (f" (id {unit['id']})" if names[unit["name"]] > 1 else ""),
                _formation(unit, forces[unit["force"]] > 1),
                bonus=unit["bonus"],
                pilot=rating(unit["piloting"]),
                power=unit["battle_value"],
                drive=max(unit["speed"], 1),  # a unit that cannot move still takes its turn
                events=_events(self._last_round.get(unit["id"], unit), unit),
            )
            for unit in units
        ]
        return {unit["id"]: row for unit, row in zip(units, group(roster, "lance"), strict=True)}


def _side_key(unit: Facts) -> tuple[int, int]:
    return (unit["team"], 0) if unit["team"] > 0 else (0, unit["player"])


def _formation(unit: Facts, shared: bool) -> str | None:
    return (
        (f"{unit['force']} ({unit['force_id']})" if shared else unit["force"])
        if unit["force"]
        else None
    )


def _events(before: Facts, now: Facts) -> tuple[str, ...]:
    damage = before["points"] - now["points"]
    happened = {
        f"damage={damage}": damage > 0,
        "critical": now["criticals"] > before["criticals"],
        "failed-turn": now["fell"],
    }
    return tuple(event for event, did in happened.items() if did)


def _turns(steps: Sequence[TurnStep], acting: dict[RefereedUnit, Facts]) -> list[list[int]]:
    """A turn is one player's, so teammates share their side's or formation's turns in rotation."""
    pools: dict[tuple[str | None, ...], list[Facts]] = {}
    for row, unit in acting.items():
        for formation, name in {(None, None), (row.formation, None), (None, row.name)}:
            pools.setdefault((row.side, formation, name), []).append(unit)
    taken: Counter[tuple[str | None, ...]] = Counter()
    turns = []
    for step in steps:
        key = (step.side, None if step.unit else step.formation, step.unit)
        pool = _in_rotation(pools[key])
        unit = pool[taken[key]]
        taken[key] += 1
        peers = [u for u in pool if u["player"] == unit["player"] and not u["alone"]]
        named = [unit] if unit["alone"] else peers
        turns.append([unit["player"], *(u["id"] for u in named if step.unit or step.formation)])
    return turns


def _in_rotation(units: list[Facts]) -> list[Facts]:
    seen: Counter[int] = Counter()
    places = []
    for unit in units:
        seen[unit["player"]] += 1
        places.append(seen[unit["player"]])
    return [unit for _, unit in sorted(zip(places, units, strict=True), key=lambda pair: pair[0])]


def _announcement(ordered: OrderedRound, phase: str, secret: bool) -> str:
    heading = f"Round {ordered.number} {phase.lower()} ({ordered.system})"
    if secret:
        return f"{heading}: {ordered.order[0].side} goes first."

    def who(step: TurnStep) -> str:
        part = step.unit or step.formation
        return f"{step.side}'s {part}" if part else str(step.side)

    runs = ((name, len(list(turns))) for name, turns in groupby(map(who, ordered.order)))
    order = ", ".join(name if count == 1 else f"{name} x{count}" for name, count in runs)
    return f"{heading}: {order}."
