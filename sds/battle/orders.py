"""What a unit can be told to do in one activation."""

from dataclasses import dataclass

from sds.battle.hexes import Hex
from sds.battle.words import Blow, BlowTable, Part, Step


@dataclass(frozen=True, slots=True)
class Building:
    hex: Hex


Target = int | Hex | Building
"""A unit's id, a hex under artillery fire, or a building."""


@dataclass(frozen=True, slots=True)
class Shot:
    weapon: int
    load: int
    target: Target
    indirect: bool = False
    aimed_at: Part | None = None


@dataclass(frozen=True, slots=True)
class Strike:
    kind: Blow
    target: int
    to_hit: int
    damage: int
    table: BlowTable = BlowTable.FULL
    club: int = 0


@dataclass(frozen=True, slots=True)
class DeployOrder:
    hex: Hex
    facing: int


@dataclass(frozen=True, slots=True)
class MoveOrder:
    steps: tuple[Step, ...] = ()
    destination: Hex | None = None
    facing: int = 0
    jump: bool = False
    ram: int | None = None
    """The enemy that it charges, or with `jump` falls upon."""
    load: int | None = None
    unload: int | None = None
    inside: bool = False
    dump: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FireOrder:
    aim: int | None = None
    shots: tuple[Shot, ...] = ()
    spot: int | None = None
    second_aim: int | None = None
    searchlight: int | None = None
    flip_arms: bool = False


@dataclass(frozen=True, slots=True)
class StrikeOrder:
    strikes: tuple[Strike, ...] = ()


Order = DeployOrder | MoveOrder | FireOrder | StrikeOrder
