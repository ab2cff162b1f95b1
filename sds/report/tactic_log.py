"""Follows each of the bot's forces, and says why its tactic changed and what disabled it."""

import re
from collections.abc import Iterable, Mapping, Sequence

from sds.phrases import series
from sds.report.anatomy import points
from sds.report.scene import Json
from sds.report.sides import ReportNames, is_enemy, is_fighting
from sds.tactics.changes import why_changed
from sds.wire.v1.battle_pb2 import Unit
from sds.wire.v1.bot_pb2 import ForceStatus

_GAIN = re.compile(r", and it expects to gain (\d{1,9}) damage a round")
_WORDS_OF_0_1_0 = {
    "going round by the ": "going round by its own ",
    "it has had no worthwhile shot for": "it has rated its shots as poor, or had none, for",
}


class TacticLog:
    """`changes` has a line for each, in which the tactic stands between `before` and `after`."""

    def __init__(self, names: ReportNames) -> None:
        self.changes: list[Json] = []
        self._names = names
        self._statuses: dict[str, ForceStatus] = {}
        self._shown: dict[str, Json] = {}

    def follow(
        self, statuses: Iterable[ForceStatus], units: Mapping[int, Unit], number: int, step: int
    ) -> list[Json]:
        """Take note of the forces in a round, and return what the page shows of each."""
        shown = []
        for force in statuses:
            if (earlier := self._statuses.get(force.name)) != force:
                self._follow(earlier, force, units, number, step)
                self._statuses[force.name] = force
            shown.append(self._shown[force.name])
        return shown

    def _follow(
        self,
        earlier: ForceStatus | None,
        force: ForceStatus,
        units: Mapping[int, Unit],
        number: int,
        step: int,
    ) -> None:
        last = self._shown.get(force.name, {})
        same = earlier and (earlier.tactic, earlier.cause) == (force.tactic, force.cause)
        cause = last["cause"] if same else self._cause(force.cause, units)
        disabled = force.disabled_in_round if force.HasField("disabled_in_round") else None
        self._shown[force.name] = {
            "name": force.name,
            "formation": force.formation,
            "tactic": force.tactic,
            "cause": cause,
            "since": last["since"] if same else number,
            "disabled": disabled,
        }
        if disabled is not None and last.get("disabled") is None:
            self.changes.append({"step": step, "before": _disabling(force, units)})
        if earlier is None or earlier.tactic != force.tactic:
            verb = "changes to" if earlier else "opens on"
            why = cause
            if earlier:
                why = why_changed(earlier.tactic, force.opening, cause, earlier.cause)
            words = {"before": f"{force.name} {verb} ", "after": why and f": {why}"}
            self.changes.append({"step": step, "tactic": force.tactic, **words})

    def _cause(self, cause: str, units: Mapping[int, Unit]) -> str:
        def narrow(bearers: Sequence[int]) -> Sequence[int]:
            seen = (units[number] for number in bearers if number in units)
            friends = [unit for unit in seen if not is_enemy(unit) and is_fighting(unit)]
            crippled = [u for u in friends if "crippled" in u.traits and " is crippled" in cause]
            return [unit.id for unit in crippled or friends]

        for old, new in _WORDS_OF_0_1_0.items():
            cause = cause.replace(old, new)
        if (gain := _GAIN.search(cause)) and int(gain[1]) > _weaker_side(units):
            cause = cause.replace(gain[0], "")  # a forecast does not stop at the last point
        return self._names.reworded(cause, narrow)


def _weaker_side(units: Mapping[int, Unit]) -> int:
    fighting = [unit for unit in units.values() if is_fighting(unit)]
    return min(sum(points(u) for u in fighting if is_enemy(u) == side) for side in (False, True))


def _disabling(force: ForceStatus, units: Mapping[int, Unit]) -> str:
    members = (units[number] for number in force.units if number in units)
    lost = [
        unit.name
        for unit in members
        if unit.HasField("removal") and unit.removal.round <= force.disabled_in_round
    ]
    by = f"the loss of {series(lost)}" if lost else "its losses"
    return f"{force.name} has its {force.formation} formation disabled by {by}"
