"""What a unit's components can still do: its speed, balance and cooling after damage."""

import math
from functools import cached_property, lru_cache

from sds.battle.hit_tables import TORSOS
from sds.battle.internals import Armor, Build, Cockpit, Device, Gyro
from sds.battle.words import Part
from sds.model.design import ARMS, Design, Wear

MUST_FAIL = 13
"""The target of a piloting roll that cannot be made."""
FATAL_ENGINE_HITS = 3
BLINDING_SENSOR_HITS = 2

LEG_ACTUATORS = (Device.UPPER_LEG, Device.LOWER_LEG, Device.FOOT)
_HEAT_AN_ENGINE_HIT = 5
_WING_SINKING = 3
_LOST_LEG, _BAD_HIP, _BAD_GYRO, _FOUR_LEGS, _ENHANCED_LEGS = 5, 2, 3, -2, -2
_HURT_DRIVER = 2


class Systems:
    """One design in one state of wear. Each answer is worked out when first asked for."""

    def __init__(self, design: Design, wear: Wear) -> None:
        self.design, self.wear = design, wear

    def working(self, kind: Device, location: Part | None = None) -> list[int]:
        """The indices of the components of a kind that work."""
        return [index for index in self.design.find(kind, location) if index not in self.wear.out]

    def is_broken(self, kind: Device, location: Part) -> bool:
        """Whether a location has such a component, and it is out of action."""
        return not self.wear.out.isdisjoint(self.design.find(kind, location))

    def hits_on(self, kind: Device) -> int:
        """The critical hits on a system. Every slot in a flooded location counts."""
        components, wear = self.design.components, self.wear
        return sum(
            components[i].slots if components[i].location in wear.flooded else wear.hits[i]
            for i in self.design.find(kind)
        )

    @cached_property
    def engine_hits(self) -> int:
        return self.hits_on(Device.ENGINE)

    @cached_property
    def gyro_hits(self) -> int:
        return self.hits_on(Device.GYRO)

    @cached_property
    def gyro_damage(self) -> int:
        """0 for a gyro that keeps its balance, 1 for a damaged one, and more for one destroyed."""
        return max(self.gyro_hits - (self.design.internals.gyro is Gyro.HEAVY_DUTY), 0)

    @cached_property
    def sensor_hits(self) -> int:
        return self.hits_on(Device.SENSORS)

    @cached_property
    def lost_legs(self) -> int:
        return len(self.wear.lost.intersection(self.design.legs))

    @cached_property
    def bad_hips(self) -> int:
        return sum(self.is_broken(Device.HIP, leg) for leg in self._legs_left)

    @cached_property
    def bad_actuators(self) -> int:
        """A hit hip stands for all the damage in its leg."""
        legs = (leg for leg in self._legs_left if not self.is_broken(Device.HIP, leg))
        return sum(self.is_broken(kind, leg) for leg in legs for kind in LEG_ACTUATORS)

    @cached_property
    def lamed(self) -> bool:
        """Whether it has lost so many legs that it can only hobble."""
        return self.lost_legs > self.design.is_quad

    @cached_property
    def walk(self) -> int:
        """Walking points before heat. It may be below zero, which myomer has to make up."""
        points = self.design.internals.walk
        if not self.design.is_mek:
            vehicle = self.wear.vehicle
            return 0 if vehicle.immobilized or vehicle.engine_hit else points - vehicle.lost_points
        if self.design.is_quad:
            points = {0: points, 1: points - 1, 2: 1}.get(self.lost_legs, 0)
        elif self.lost_legs:
            return int(self.lost_legs == 1)
        elif self.bad_hips > 1:
            return 0
        for _ in range(self.bad_hips):
            points = math.ceil(points / 2)
        return points - self.bad_actuators

    def run(self, walk: int) -> int:
        """Running points, given the walking points."""
        if self.lamed:
            return walk
        weighed_down = self.design.is_mek and self.design.internals.armor is Armor.HARDENED
        return max(math.ceil(walk * 3 / 2) - weighed_down, 0)

    @cached_property
    def jump(self) -> int:
        if not self.design.is_mek:
            return self.design.unit.mobility.jump if self.walk > 0 else 0
        jets = len({self.design.components[i].id for i in self._counted(Device.JUMP_JET)})
        return jets and jets + self._wing_lift

    @cached_property
    def wading_jump(self) -> int:
        """Jumping points with its legs under water."""
        jets = (index for torso in TORSOS for index in self.working(Device.JUMP_JET, torso))
        return len({self.design.components[index].id for index in jets})

    @cached_property
    def piloting(self) -> int:
        """The target of a plain piloting roll, were the unit able to make one."""
        internals = self.design.internals
        if not self.design.is_mek:
            vehicle = self.wear.vehicle
            hurt = _HURT_DRIVER * vehicle.driver_hit + vehicle.commander_hit
            return internals.piloting + sum(vehicle.motive_grades) + hurt
        if self.design.is_quad:
            legs = {0: _FOUR_LEGS, 1: 0}.get(self.lost_legs, _LOST_LEG)
        else:
            legs = _LOST_LEG * self.lost_legs
        gyro = _BAD_GYRO if self.gyro_damage else self.gyro_hits
        clumsy = (internals.cockpit is Cockpit.SMALL) + (internals.armor is Armor.HARDENED)
        actuators = _BAD_HIP * self.bad_hips + self.bad_actuators
        enhanced = _ENHANCED_LEGS * self.has_enhanced_legs
        return internals.piloting + legs + gyro + clumsy + actuators + enhanced

    @cached_property
    def has_enhanced_legs(self) -> bool:
        return all(self.working(Device.ACTUATOR_ENHANCEMENT, leg) for leg in self.design.legs)

    @cached_property
    def legless(self) -> bool:
        return self.lost_legs > self.design.is_quad + 1

    @cached_property
    def armless(self) -> bool:
        return self.wear.lost.issuperset(ARMS)

    @cached_property
    def rolls_to_run(self) -> bool:
        return bool(self.gyro_damage or self.bad_hips)

    @cached_property
    def rolls_to_land(self) -> bool:
        return bool(self.gyro_damage or self.bad_hips or self.bad_actuators or self.lost_legs)

    @cached_property
    def sinking(self) -> int:
        """The heat that it sheds in a round, out of water."""
        wing = _WING_SINKING * self._has_wing
        return self.design.internals.engine_sinking + self._shed(None) + wing

    @cached_property
    def leg_sinking(self) -> int:
        return sum(self._shed(leg) for leg in self.design.legs)

    @cached_property
    def engine_heat(self) -> int:
        fusion = Build.FUSION in self.design.internals.traits
        return _HEAT_AN_ENGINE_HIT * self.engine_hits * fusion

    @cached_property
    def has_myomer(self) -> bool:
        return bool(self.design.find(Device.TSM))

    @cached_property
    def has_ecm(self) -> bool:
        return bool(self.working(Device.ECM))

    @cached_property
    def can_hide(self) -> bool:
        """Whether it has stealth armour, and the ECM suite to run it."""
        return self.has_ecm and bool(self.design.find(Device.STEALTH))

    @cached_property
    def anti_missile_systems(self) -> dict[int, tuple[int, ...]]:
        """Those that can fire, each with its bins. A laser system has none."""
        ready = {}
        for index in self.working(Device.ANTI_MISSILE):
            linked = self.design.pieces(self.design.components[index].linked)
            bins = (
                self.design.magazine(self.design.components[linked[0]].ammunition) if linked else ()
            )
            if not linked or self.rounds_in(bins):
                ready[index] = bins
        return ready

    def rounds_in(self, bins: tuple[int, ...]) -> int:
        return sum(self.wear.rounds[index] for index in bins if index not in self.wear.out)

    @cached_property
    def live_bins(self) -> list[int]:
        """The bins that would explode if hit."""
        components, wear = self.design.components, self.wear
        return [
            index
            for index in self.design.find(Device.BIN)
            if wear.rounds[index]
            and components[index].explosion
            and components[index].slots > wear.hits[index]
        ]

    @cached_property
    def _legs_left(self) -> list[Part]:
        return [leg for leg in self.design.legs if leg not in self.wear.lost]

    @cached_property
    def _has_wing(self) -> bool:
        components, wings = self.design.components, self.design.find(Device.PARTIAL_WING)
        return any(self.wear.hits[index] < components[index].slots for index in wings)

    @cached_property
    def _wing_lift(self) -> int:
        """Each hit on a partial wing costs a point of the lift that it had when first seen."""
        wings = self.design.find(Device.PARTIAL_WING)
        if not wings:
            return 0
        hits = sum(self.wear.hits[index] - self.design.first_wear.hits[index] for index in wings)
        return max(self.design.components[wings[0]].amount - hits, 0)

    def _counted(self, kind: Device, location: Part | None = None) -> list[int]:
        """MegaMek goes on counting the heat sinks and jump jets of a limb that is blown off."""
        out = self.wear.out - self.wear.blown_off
        return [index for index in self.design.find(kind, location) if index not in out]

    def _shed(self, location: Part | None) -> int:
        sinks = (self.design.components[i] for i in self._counted(Device.HEAT_SINK, location))
        return sum({sink.id: sink.amount for sink in sinks}.values())


@lru_cache(maxsize=1024)
def systems_of(design: Design, wear: Wear) -> Systems:
    return Systems(design, wear)
