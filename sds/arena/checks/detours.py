"""Finds the tactics that situations brought on in recorded games, and what each then achieved."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from sds.arena.checks.rounds import rounds_of
from sds.tactics.evidence import Playing
from sds.tactics.plays import PLAYBOOK

_LONGEST = 3
MEASURES = {name: play.spell_measure for name, play in PLAYBOOK.items() if play.spell_measure}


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
        rises = MEASURES[self.tactic].should_rise
        return self.during > self.before if rises else self.during < self.before


def detours(recording: Path) -> Iterator[Detour]:
    rounds = [*rounds_of(recording)]
    for at in range(1, len(rounds) - 1):
        was = {force.force: force.tactic for force in rounds[at - 1].forces}
        for force in rounds[at].forces:
            if force.tactic not in MEASURES or was.get(force.force) == force.tactic:
                continue
            measure = MEASURES[force.tactic].of
            span = range(at, min(at + _LONGEST, len(rounds) - 1))
            kept = [n for n in span if _plays(rounds[n].forces, force)]
            values = [measure(rounds[n], rounds[n + 1], force) for n in kept]
            before = measure(rounds[at - 1], rounds[at], force)
            if before is not None and (known := [v for v in values if v is not None]):
                number = rounds[at].battle.round
                yield Detour(recording, number, force.tactic, force.cause, before, fmean(known))


def _plays(forces: Sequence[Playing], force: Playing) -> bool:
    return any((other.force, other.tactic) == (force.force, force.tactic) for other in forces)


def detour_figures(recordings: Iterable[Path]) -> list[tuple[str, str]]:
    found = [detour for recording in recordings for detour in detours(recording)]
    lines = []
    for tactic, measure in MEASURES.items():
        if of := [detour for detour in found if detour.tactic == tactic]:
            before, during = fmean(d.before for d in of), fmean(d.during for d in of)
            worked = sum(detour.worked for detour in of)
            figure = f"{during:.2f}, from {before:.2f}; better in {worked} of {len(of)} spells"
            lines.append((f"{tactic}: {measure.name}", figure))
    return lines
