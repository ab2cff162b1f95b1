"""Units and ground for a position, in the wire's terms. Nothing here knows the model."""

from dataclasses import dataclass, field, replace

from sds.battle.board import Board, Ground, Terrain
from sds.battle.hexes import Hex
from sds.battle.internals import DeviceTrait, VehicleDamage
from sds.battle.unit import Moved, Stance, Unit
from sds.battle.words import Feature, Kind, Motive, Trait
from tests.model.designs import designs

NORTH, SOUTH = 0, 3
SIZE = (9, 26)


@dataclass(frozen=True)
class Piece:
    """A design, where it stands, and what has already happened to it.

    `broken` names critical hits as "LL hip, CT gyro", and `lost` locations as "LA RL". `armor` and
    `structure` give the points left by location, where "CTr" is the rear. `rounds` is for each bin.
    """

    design: str | Unit = "Hunchback"
    at: tuple[int, int] | None = None
    facing: int | None = None
    prone: bool = False
    elevation: int | None = None
    heat: int = 0
    piloting: int = 5
    wounds: int = 0
    unconscious: bool = False
    traits: str = ""
    moved: Moved | None = None
    done: bool = False
    broken: str = ""
    lost: str = ""
    armor: dict[str, int] = field(default_factory=dict)
    structure: dict[str, int] = field(default_factory=dict)
    rounds: int | None = None
    network: int = 0
    carried_by: int | None = None
    swarming: int | None = None
    vehicle: dict[str, object] = field(default_factory=dict)

    def fresh(self):
        unit = designs()[self.design] if isinstance(self.design, str) else self.design
        if not unit.internals:
            return unit
        return rebuilt(
            replace(unit, crew=replace(unit.crew, piloting=self.piloting)), piloting=self.piloting
        )

    def worn(self, board):
        unit, ground = self.fresh(), board[Hex(*self.at)]
        floats = unit.mobility.mode in (Motive.HOVER, Motive.WIGE) or ground.find(Feature.ICE)
        depth = 0 if floats else ground.amount(Feature.WATER)
        vehicle = None if unit.kind is Kind.MEK else VehicleDamage(**self.vehicle)
        elevation = -depth if self.elevation is None else self.elevation
        if unit.internals:
            unit = rebuilt(unit, components=self._components(unit), vehicle=vehicle)
        return replace(
            unit,
            stance=Stance(Hex(*self.at), self.facing, self.facing, elevation, self.prone),
            heat=unit.heat and replace(unit.heat, level=self.heat),
            crew=replace(unit.crew, hits=self.wounds, unconscious=self.unconscious),
            traits=unit.traits | set(map(Trait, self.traits.split())),
            locations=tuple(map(self._location, unit.locations)),
            moved=self.moved,
            done=self.done,
            network=self.network,
            carried_by=self.carried_by,
            swarming=self.swarming,
        )

    def _location(self, whole):
        if whole.name in self.lost.split():
            return replace(whole, armor=0, rear_armor=0, structure=0)
        return replace(
            whole,
            armor=self.armor.get(whole.name, whole.armor),
            rear_armor=self.armor.get(f"{whole.name}r", whole.rear_armor),
            structure=self.structure.get(whole.name, whole.structure),
        )

    def _components(self, unit):
        components = list(unit.internals.components)
        for name in filter(None, self.broken.split(", ")):
            index = next(i for i, each in enumerate(components) if is_named(each, name))
            components[index] = replace(components[index], hits=components[index].hits + 1)
        if self.rounds is not None:
            components = [
                replace(each, amount=self.rounds) if each.kind == "bin" else each
                for each in components
            ]
        return tuple(components)


def is_named(component, name):
    """Whether "LL hip" or "RT AC/20" names a component."""
    return name in (f"{component.location} {word}" for word in (component.kind, component.name))


def rebuilt(design, **changes):
    """A design with some fields of its internals changed."""
    unit = designs()[design] if isinstance(design, str) else design
    return replace(unit, internals=replace(unit.internals, **changes))


def with_equipment(design, *components):
    unit = designs()[design]
    return rebuilt(unit, components=(*unit.internals.components, *components))


def with_munition(design, bin_trait, **load):
    """A design whose bins hold a special munition, which changes some fields of their loads."""
    unit = designs()[design]
    special = frozenset({DeviceTrait(bin_trait)})
    components = tuple(
        replace(each, traits=special) if each.kind == "bin" else each
        for each in unit.internals.components
    )
    weapons = tuple(
        replace(gun, loads=tuple(replace(x, **load) if x.ammunition else x for x in gun.loads))
        for gun in unit.weapons
    )
    return replace(rebuilt(unit, components=components), weapons=weapons)


def ground(text):
    """From words such as "level:2 woods:1"."""
    levels = {name: int(level) for name, level in (word.split(":") for word in text.split())}
    level = levels.pop("level", 0)
    return Ground(level, tuple(Terrain(Feature(name), each) for name, each in levels.items()))


def laid(terrain, size=SIZE):
    """A board that is all one ground, or is open but for some hexes (x, y) and whole rows y."""
    width, height = size
    texts = [
        terrain if isinstance(terrain, str) else terrain.get((x, y), terrain.get(y, ""))
        for y in range(height)
        for x in range(width)
    ]
    palette = list(dict.fromkeys(texts))
    return Board(width, height, tuple(map(ground, palette)), tuple(map(palette.index, texts)))
