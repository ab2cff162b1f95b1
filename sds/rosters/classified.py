"""A roster's forces with their formations."""

from collections.abc import Sequence
from dataclasses import dataclass

from sds.formations import classify
from sds.formations.explanation import Explanation, explain
from sds.formations.tactic import Tactic
from sds.rosters.forces import RosterForce


@dataclass(frozen=True)
class ClassifiedForce:
    """A force's formation and opening tactic.

    `path` runs from the top of the force tree down to `name`, and `units` are MegaMek's names.
    Where there is no formation, `reason` says why. `explanation` is there only if it was asked for
    and there is a formation to explain.
    """

    name: str
    path: tuple[str, ...]
    units: tuple[str, ...]
    formation: str | None
    tactic: Tactic
    reason: str | None
    explanation: Explanation | None


def classify_forces(
    forces: Sequence[RosterForce], faction: str | None, any_size: bool, explained: bool
) -> list[ClassifiedForce]:
    """Classify each force. `faction` is MegaMek's code."""
    results = []
    for force in forces:
        found = classify(force.facts, faction, any_size)
        formation = found.formation
        why = explain(force.facts, formation, faction) if formation and explained else None
        results.append(
            ClassifiedForce(
                name=force.name,
                path=force.path,
                units=tuple(design.name for design in force.facts),
                formation=formation.name if formation else None,
                tactic=found.tactic,
                reason=found.reason,
                explanation=why,
            )
        )
    return results
