"""Finds the tactics that situations brought on in recorded games, and what each then achieved."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean

from sds.arena.rounds import Round, rounds_of
from sds.battle.gunnery import IMPOSSIBLE, to_hit
from sds.battle.unit import Load, Unit
from sds.formations.tactic import Tactic
from sds.wire.v1.bot_pb2 import ForceStatus

_EYES = Load("eyes", (99, 99, 99), (0, 0, 0))
_LONGEST = 3
_RAISING = (Tactic.REPOSITION, Tactic.SPOT)

_Measure = Callable[[Round, Round, ForceStatus], float | None]
"""A measure of one round, given the round after it too."""


def _sight_lines(now: Round, _: Round, force: ForceStatus) -> float | None:
    seen = [
        sum(to_hit(now.battle, enemy, _EYES, unit) != IMPOSSIBLE for enemy in now.enemies)
        for unit in now.members(force.name)
    ]
    return fmean(seen) if seen else None


def _spread(now: Round, _: Round, force: ForceStatus) -> float | None:
    pairs = combinations(now.members(force.name), 2)
    return max((a.at.hex.distance(b.at.hex) for a, b in pairs), default=None)


def _shots(now: Round, _: Round, force: ForceStatus) -> float:
    return sum(shot.attacker.force == force.name for shot in now.shots)


def _spotted_shots(now: Round, _: Round, force: ForceStatus) -> float:
    marks = {now.spotted.get(unit) for unit in force.units}
    return sum(shot.indirect and shot.target.id in marks for shot in now.shots)


def _ward_damage(now: Round, then: Round, force: ForceStatus) -> float | None:
    """A ward that is destroyed counts for all that it had left."""

    def points(unit: Unit) -> int:
        return sum(part.armor + part.rear_armor + part.structure for part in unit.locations)

    wards = (u for u in now.battle.friends if force.cause.startswith(f"{u.name} is "))
    ward = next((unit for unit in wards if unit.id in then.battle.by_id), None)
    return None if ward is None else points(ward) - points(then.battle.by_id[ward.id])


MEASURES: dict[str, tuple[str, _Measure]] = {
    Tactic.BREAK: ("enemies that see each unit", _sight_lines),
    Tactic.REGROUP: ("hexes between its farthest units", _spread),
    Tactic.REPOSITION: ("shots a round", _shots),
    Tactic.SCREEN: ("damage a round to the friend", _ward_damage),
    Tactic.SPOT: ("indirect shots a round at what it spots", _spotted_shots),
}


@dataclass(frozen=True)
class Detour:
    """A tactic's measure in the round before it was taken up, and over its first rounds."""

    recording: Path
    round: int
    tactic: str
    cause: str
    before: float
    during: float

    @property
    def worked(self) -> bool:
        """Whether the measure moved the way that the tactic means it to."""
        return self.during > self.before if self.tactic in _RAISING else self.during < self.before


def detours(recording: Path) -> Iterator[Detour]:
    rounds = [*rounds_of(recording)]
    for at in range(1, len(rounds) - 1):
        was = {force.name: force.tactic for force in rounds[at - 1].forces}
        for force in rounds[at].forces:
            if force.tactic not in MEASURES or was.get(force.name) == force.tactic:
                continue
            measure = MEASURES[force.tactic][1]
            span = range(at, min(at + _LONGEST, len(rounds) - 1))
            kept = [n for n in span if _plays(rounds[n].forces, force)]
            values = [measure(rounds[n], rounds[n + 1], force) for n in kept]
            before = measure(rounds[at - 1], rounds[at], force)
            if before is not None and (known := [v for v in values if v is not None]):
                number = rounds[at].battle.round
                yield Detour(recording, number, force.tactic, force.cause, before, fmean(known))


def _plays(forces: Sequence[ForceStatus], force: ForceStatus) -> bool:
    return any((other.name, other.tactic) == (force.name, force.tactic) for other in forces)


def detour_figures(recordings: Iterable[Path]) -> list[tuple[str, str]]:
    found = [detour for recording in recordings for detour in detours(recording)]
    lines = []
    for tactic, (name, _) in MEASURES.items():
        if of := [detour for detour in found if detour.tactic == tactic]:
            before, during = fmean(d.before for d in of), fmean(d.during for d in of)
            worked = sum(detour.worked for detour in of)
            figure = f"{during:.2f}, from {before:.2f}; better in {worked} of {len(of)} spells"
            lines.append((f"{tactic}: {name}", figure))
    return lines
