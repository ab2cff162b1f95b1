"""Follows each unit from one sighting to the next, and tells what was done to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sds.battle.state import Phase
from sds.phrases import series
from sds.report import harm
from sds.report.anatomy import points
from sds.report.losses import Interval, cause_of_loss, fate
from sds.report.sides import is_enemy
from sds.wire.v1.battle_pb2 import Unit


@dataclass(frozen=True)
class Result:
    """What befell one unit. Only a loss has a `cause`."""

    unit: int
    enemy: bool
    text: str
    notes: list[str] = field(default_factory=list)
    damage: int = 0
    cause: str = ""
    mishaps: int = 0
    value_lost: int = 0


class Aftermath:
    def __init__(self) -> None:
        self._last_seen: dict[int, Unit] = {}

    def results(self, changed: Iterable[Unit], interval: Interval) -> list[Result]:
        """What has befallen these units since each was last seen, with the losses last."""
        results = []
        for unit in changed:
            if result := _result(self._last_seen.get(unit.id), unit, interval):
                results.append(result)
            # A copy, because a part of a message keeps the whole request in memory.
            self._last_seen[unit.id] = Unit()
            self._last_seen[unit.id].CopyFrom(unit)
        return sorted(results, key=lambda result: bool(result.cause))


def _result(before: Unit | None, unit: Unit, interval: Interval) -> Result | None:
    gone, who = unit.HasField("removal"), (unit.id, is_enemy(unit))
    if before and before.HasField("removal"):
        return None
    if unit.kind == "pilot":
        left = gone and before is not None
        return Result(*who, f"{unit.name} is no longer on the field") if left else None
    if before is None:
        unseen = "It was lost before this recording first shows it."
        return Result(*who, f"{unit.name} {fate(unit)}", cause=unseen) if gone else None
    hits, value_lost = harm.hits(before, unit), max(before.battle_value - unit.battle_value, 0)
    notes = [f"Points lost: {series(hits)}."] if hits else []
    if gone:
        cause = cause_of_loss(before, unit, interval)
        return Result(*who, f"{unit.name} {fate(unit)}", notes, cause=cause, value_lost=value_lost)
    watched = unit.id in interval.units
    mishaps = harm.mishaps(before, unit, moving=watched and not interval.resolves(Phase.FIRING))
    if not (told := [*filter(None, [harm.damage_taken(before, unit)]), *mishaps]):
        return None
    text = f"{unit.name} {series(told)}{'' if watched else ', at some time while out of sight'}"
    damage = max(points(before) - points(unit), 0)
    return Result(*who, text, notes, damage, mishaps=len(mishaps), value_lost=value_lost)
