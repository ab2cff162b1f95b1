"""What never changes about a unit, and the wear that its components have taken."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sds.battle.internals import Component, Device, DeviceTrait, Internals, VehicleDamage
from sds.battle.limbs import legs_of
from sds.battle.unit import Location, Unit
from sds.battle.words import Kind, Motive, Part
from sds.model.editions import Rulebook

ARMS = (Part.LEFT_ARM, Part.RIGHT_ARM)


@dataclass(frozen=True, slots=True)
class Wear:
    """The state of a unit's components. Each tuple has an entry for each of them, in order.

    It compares by value, so that what follows from it is worked out once.
    """

    hits: tuple[int, ...]
    armored_slots: tuple[int, ...]
    rounds: tuple[int, ...]
    out: frozenset[int]  # the indices of those that are out of action for good
    jammed: frozenset[int]
    blown_off: frozenset[int]  # those that were whole when their limb was blown off
    lost: frozenset[Part]
    flooded: frozenset[Part]
    vehicle: VehicleDamage

    @classmethod
    def of(cls, unit: Unit, internals: Internals) -> "Wear":
        components = internals.components
        lost = frozenset(location.name for location in unit.locations if not location.structure)
        dead = lost | internals.breached
        return cls(
            hits=tuple(c.slots if c.location in lost else c.hits for c in components),
            armored_slots=tuple(c.armored_slots for c in components),
            rounds=tuple(c.amount if c.kind is Device.BIN else 0 for c in components),
            out=frozenset(
                index
                for index, c in enumerate(components)
                if c.disabled or c.hits or c.location in dead
            ),
            jammed=_having(DeviceTrait.JAMMED, components),
            blown_off=_having(DeviceTrait.BLOWN_OFF, components),
            lost=lost,
            flooded=internals.breached,
            vehicle=internals.vehicle or VehicleDamage(),
        )


def _having(trait: DeviceTrait, components: Iterable[Component]) -> frozenset[int]:
    return frozenset(index for index, c in enumerate(components) if trait in c.traits)


@dataclass(frozen=True, eq=False)
class Design:
    """A unit as it was first seen, whole or damaged, with its components indexed."""

    unit: Unit
    internals: Internals
    rulebook: Rulebook

    @cached_property
    def first_wear(self) -> Wear:
        return Wear.of(self.unit, self.internals)

    @cached_property
    def components(self) -> tuple[Component, ...]:
        return self.internals.components

    @cached_property
    def is_mek(self) -> bool:
        return self.unit.kind is Kind.MEK

    @cached_property
    def is_quad(self) -> bool:
        return self.unit.mobility.mode is Motive.QUAD

    @cached_property
    def legs(self) -> tuple[Part, ...]:
        return legs_of(self.unit)

    @cached_property
    def locations(self) -> dict[Part, Location]:
        return {location.name: location for location in self.unit.locations}

    def find(self, kind: Device, location: Part | None = None) -> tuple[int, ...]:
        """The indices of the components of a kind, in one location or in all."""
        return self._indices.get((kind, location), ())

    def within(self, location: Part) -> tuple[int, ...]:
        """The indices of the components in a location."""
        return self._indices.get((None, location), ())

    def pieces(self, equipment: int | None) -> tuple[int, ...]:
        """The indices of the components that make up the equipment with an id."""
        return self._pieces.get(equipment, ())

    def whole(self, indices: Iterable[int]) -> frozenset[int]:
        """These components, and the rest of any that is spread over several locations."""
        return frozenset(
            piece
            for index in indices
            for piece in self.pieces(self.components[index].id) or [index]
        )

    def bins(self, weapon: int, ammunition: str) -> tuple[int, ...]:
        """The bins that feed a munition to the weapon with an id, in the order they are used."""
        launcher = self.components[self.pieces(weapon)[0]]
        if DeviceTrait.ONE_SHOT in launcher.traits:
            return self.pieces(launcher.linked)
        return self.magazine(ammunition)

    def magazine(self, ammunition: str) -> tuple[int, ...]:
        """The bins that hold a munition."""
        return self._magazines.get(ammunition, ())

    @cached_property
    def _indices(self) -> dict[tuple[Device | None, Part | None], tuple[int, ...]]:
        found: dict[tuple[Device | None, Part | None], tuple[int, ...]] = {}
        for index, c in enumerate(self.components):
            for key in ((c.kind, c.location), (c.kind, None), (None, c.location)):
                found[key] = (*found.get(key, ()), index)
        return found

    @cached_property
    def _pieces(self) -> dict[int | None, tuple[int, ...]]:
        found: dict[int | None, tuple[int, ...]] = {}
        for index, component in enumerate(self.components):
            if component.id is not None:
                found[component.id] = (*found.get(component.id, ()), index)
        return found

    @cached_property
    def _magazines(self) -> dict[str, tuple[int, ...]]:
        found: dict[str, tuple[int, ...]] = {}
        for index in sorted(self.find(Device.BIN), key=lambda i: self.components[i].id or 0):
            component = self.components[index]
            if component.location:  # a one-shot launcher's round has none, and is its alone
                found[component.ammunition] = (*found.get(component.ammunition, ()), index)
        return found
