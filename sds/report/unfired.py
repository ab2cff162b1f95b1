"""Says why a unit left each weapon out of its volley, or held its fire."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sds.battle.words import LoadTrait, Part
from sds.errors import SdsError
from sds.planner.attacking.special_shots import CLIMBS
from sds.report.anatomy import is_squad
from sds.report.sides import hex_of, is_enemy
from sds.tactics.command import Command
from sds.tactics.intent import Intent
from sds.wire.boards import BoardCache
from sds.wire.requests import decode_battle, decode_memory, decode_settings
from sds.wire.v1 import battle_pb2, bot_pb2

_LOWEST_ROLL = 2


def unfired(turn: bot_pb2.Activation, unit: battle_pb2.Unit, boards: BoardCache) -> list[str]:
    """A line for each reason, such as "2 x Medium Laser: no enemy in range"."""
    actor = next((actor for actor in turn.request.actors if actor.unit == unit.id), None)
    if actor is None:
        return []
    volley, by_reason = _Volley(turn, unit, actor, boards), defaultdict[str, Counter[str]](Counter)
    fired = {shot.weapon for shot in turn.response.fire.shots}
    for weapon in unit.weapons:
        if weapon.id not in fired and volley.is_worth_telling(weapon):
            by_reason[volley.reason(weapon)][weapon.name] += 1
    return [
        f"{', '.join(name if n == 1 else f'{n} x {name}' for name, n in weapons.items())}: {reason}"
        for reason, weapons in by_reason.items()
    ]


@dataclass(frozen=True)
class _Volley:
    turn: bot_pb2.Activation
    unit: battle_pb2.Unit
    actor: bot_pb2.Actor
    boards: BoardCache

    def is_worth_telling(self, weapon: battle_pb2.Weapon) -> bool:
        """MegaMek lists a squad's ways of climbing a Mek among its weapons."""
        shoots = any(max(load.ranges, default=0) for load in weapon.loads)
        a_gun = not is_squad(self.unit) or (shoots and not self._goes_alone(weapon))
        return a_gun or bool(self._offers[weapon.id])

    def reason(self, weapon: battle_pb2.Weapon) -> str:
        fire = self.turn.response.fire
        if not weapon.loads:
            return "out of action or out of ammunition"
        options = [o for o in self._offers[weapon.id] if o.shot.load < len(weapon.loads)]
        if not options:
            return self._why_no_shot(weapon)
        if fire.shots:
            options = [option for option in options if option.shot.target == fire.shots[0].target]
            if not options:
                return "no shot at this target"
            aim = fire.aim if fire.HasField("aim") else self.unit.stance.aim
            if not weapon.second_turret and all(o.aims and aim not in o.aims for o in options):
                return "out of arc with this twist"
            if self._goes_alone(weapon) or any(map(self._goes_alone, self._fired)):
                return "not allowed with the rest of this attack"
        elif held := self._why_held(options):
            return held
        return self._why_not_worth_it(weapon, options)

    def _why_no_shot(self, weapon: battle_pb2.Weapon) -> str:
        if self.unit.internals.vehicle.stunned_rounds:
            return "its crew is stunned"
        here, units = hex_of(self.unit), self.turn.request.battle.units
        reach = max(max(load.ranges, default=0) for load in weapon.loads)
        places = (hex_of(unit) for unit in units if is_enemy(unit))
        if here and not any(there and here.distance(there) <= reach for there in places):
            return "no known enemy in range"
        return "no line of fire, or needs over 12"

    def _why_held(self, options: Sequence[bot_pb2.ShotOption]) -> str:
        if self._intent and self._intent.holds_fire:
            return "under orders to hold fire"
        targets = (option.shot.target for option in options)
        spared = self._intent.spare if self._intent else frozenset()
        if all(target.HasField("unit") and target.unit in spared for target in targets):
            units = self.turn.request.battle.units
            clung_to = {unit.swarming for unit in units if unit.HasField("swarming")}
            if all(option.shot.target.unit in clung_to for option in options):
                return "it could hit the troops that swarm its target"
            return "its only targets are ones that SDS spares"
        return "held back while it spots" if self.turn.response.fire.HasField("spot") else ""

    def _why_not_worth_it(
        self, weapon: battle_pb2.Weapon, options: Sequence[bot_pb2.ShotOption]
    ) -> str:
        best = min(options, key=lambda option: option.to_hit)
        loads = [weapon.loads[option.shot.load] for option in options]
        costs = {
            "heat": self.unit.HasField("heat") and any(load.heat for load in loads),
            "ammunition": any(load.HasField("rounds") for load in loads),
            "risk of a jam": all(LoadTrait.JAMS in load.traits for load in loads),
        }
        paid = " and ".join(cost for cost, applies in costs.items() if applies)
        verdict = f"not worth the {paid}" if paid else "expected to add nothing"
        return f"needs {max(best.to_hit, _LOWEST_ROLL)}, and {verdict}"

    def _goes_alone(self, weapon: battle_pb2.Weapon) -> bool:
        climbs = any(trait in CLIMBS for load in weapon.loads for trait in load.traits)
        return climbs or weapon.location == Part.FIELD_GUNS

    @cached_property
    def _fired(self) -> list[battle_pb2.Weapon]:
        fired = {shot.weapon for shot in self.turn.response.fire.shots}
        return [weapon for weapon in self.unit.weapons if weapon.id in fired]

    @cached_property
    def _offers(self) -> dict[int, list[bot_pb2.ShotOption]]:
        offers, flipped = defaultdict(list), self.turn.response.fire.flip_arms
        for option in self.actor.flipped_shots if flipped else self.actor.shots:
            offers[option.shot.weapon].append(option)
        return offers

    @cached_property
    def _intent(self) -> Intent | None:
        """What SDS had the unit do. Another bot's memory cannot be read."""
        request = self.turn.request
        try:
            battle = decode_battle(request.battle, self.boards)
            memory = decode_memory(request.memory, battle)
            command = Command(battle, decode_settings(request.settings), memory)
            return command.intent(battle.by_id[self.unit.id])
        except SdsError:
            return None
