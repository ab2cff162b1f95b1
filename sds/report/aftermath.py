"""Follows each unit from one sighting to the next, and tells what was done to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sds.phrases import series
from sds.report import harm
from sds.report.losses import Interval, cause_of_loss, fate
from sds.report.sides import is_enemy
from sds.report.story import RoundToll
from sds.wire.v1.battle_pb2 import Unit


@dataclass(frozen=True)
class Result:
    """What befell one unit. Only a loss has a `cause`."""

    unit: int
    text: str
    notes: list[str] = field(default_factory=list)
    damage: int = 0
    cause: str = ""


class Aftermath:
    def __init__(self) -> None:
        self.tolls: list[RoundToll] = []
        self._last_seen: dict[int, Unit] = {}

    def results(
        self, units: Mapping[int, Unit], interval: Interval, round_number: int, first_step: int
    ) -> list[Result]:
        """What has changed since each unit was last seen, with the losses last."""
        changes = [
            (before, unit, result)
            for unit in units.values()
            if (result := _result(before := self._last_seen.get(unit.id), unit, interval))
        ]
        changes.sort(key=lambda change: bool(change[-1].cause))
        for step, (before, unit, result) in enumerate(changes, start=first_step):
            if not self.tolls or self.tolls[-1].round != round_number:
                self.tolls.append(RoundToll(round_number, step))
            toll = self.tolls[-1]
            value = before.battle_value if before else unit.full_battle_value
            toll.value_lost[is_enemy(unit)] += max(value - unit.battle_value, 0)
            if result.cause or not toll.units_lost:
                toll.step = step
            if result.cause:
                toll.units_lost.append(unit.name)
        self._last_seen.update(units)
        return [result for *_, result in changes]


def _result(before: Unit | None, unit: Unit, interval: Interval) -> Result | None:
    gone = unit.HasField("removal")
    if before and before.HasField("removal"):
        return None
    if unit.kind == "pilot":
        return Result(unit.id, f"{unit.name} is no longer on the field") if gone else None
    if before is None:
        unseen = "It was lost before this recording first shows it."
        return Result(unit.id, f"{unit.name} {fate(unit)}", cause=unseen) if gone else None
    hits = harm.hits(before, unit)
    notes = [f"Damage: {series(hits)}."] if hits else []
    if gone:
        cause = cause_of_loss(before, unit, interval)
        return Result(unit.id, f"{unit.name} {fate(unit)}", notes, cause=cause)
    moving = interval.began == "movement" and interval.ended != "review"
    damage = max(harm.points(before) - harm.points(unit), 0)
    told = [f"takes {damage} damage"] * bool(damage) + harm.mishaps(before, unit, moving=moving)
    return Result(unit.id, f"{unit.name} {series(told)}", notes, damage) if told else None
