"""Sets out a recorded position in the model, as nearly as the model can play it.

The model refuses what it does not cover. The coach would rather judge the rest of such a game,
so it leaves those things out, or puts the usual in their place, and says so.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count

from sds.battle.board import Board, Ground
from sds.battle.hit_tables import MEK_PARTS
from sds.battle.internals import Build, Component, Device, Internals
from sds.battle.limbs import legs_of
from sds.battle.state import Battle, Turn
from sds.battle.unit import Unit
from sds.battle.words import Kind, Part, Trait
from sds.model import coverage
from sds.model.equipment import internals_of
from sds.model.position import GamePosition
from sds.model.setup import resume
from sds.phrases import series

_MOST_NAMED = 3
_IGNORED_BUILDS = frozenset({Build.QUIRKS, Build.ABILITIES})
_LEG = (Device.HIP, Device.UPPER_LEG, Device.LOWER_LEG, Device.FOOT)
_ARM = (Device.SHOULDER, Device.UPPER_ARM, Device.LOWER_ARM, Device.HAND)
_HEAD = (Device.LIFE_SUPPORT, Device.SENSORS, Device.COCKPIT)
_A_LOST_LEG, _A_GYRO_HIT = 5, 3
"""What they add to a piloting roll."""


class Stage:
    """Follows one game. Show it each battle in turn, so that it knows the undamaged designs."""

    def __init__(self) -> None:
        self._designs: dict[int, Unit] = {}
        self._absent: dict[int, str] = {}
        self._ignored: dict[str, None] = {}
        self._guessed = False

    def follow(self, battle: Battle) -> None:
        for unit in battle.units:
            if unit.in_play and unit.id not in self._designs:
                self._designs[unit.id] = _as_played(unit)

    def position(self, turn: Turn) -> GamePosition:
        """The bot's side is side 0. Raises `UncoveredError`."""
        battle = turn.battle
        board, lacking = _plain_board(battle.board)
        self._ignored |= dict.fromkeys(lacking)
        rules = replace(battle.rules, conditions_modifier=0, dark=False)
        if rules != battle.rules:
            self._ignored["darkness or weather"] = None
        if battle.shells:
            self._ignored["the shells that were in flight"] = None
        units = tuple(self._cast(battle))
        battle = replace(battle, board=board, rules=rules, shells=(), units=units)
        return resume(replace(turn, battle=battle), self._designs)

    def limits(self) -> list[str]:
        """A sentence for each way in which the positions differed from the game."""
        told = []
        if self._absent:
            told.append(f"The model cannot play {_some(self._absent.values())}, so it did without.")
        if self._ignored:
            told.append(f"Rounds were played out without {_some(self._ignored)}.")
        if self._guessed:
            told.append(
                "Where the recording lacks a unit's critical slots, usual ones were assumed."
            )
        return told

    def can_play(self, unit: Unit) -> bool:
        """A unit that it cannot play is remembered, and named among the limits."""
        gaps = [] if unit.kind is Kind.PILOT else [*coverage.unit_gaps(_as_played(unit))]
        if gaps:
            self._absent[unit.id] = gaps[0]
        return not gaps

    def _cast(self, battle: Battle) -> Iterator[Unit]:
        present = {unit.id for unit in battle.units if unit.on_board and self.can_play(unit)}
        for unit in battle.units:
            aboard = unit.in_play and unit.carried_by in present
            if not (unit.id in present or (aboard and self.can_play(unit))):
                continue
            played = _as_played(unit)
            if unit.internals and unit.internals.traits & _IGNORED_BUILDS:
                self._ignored["quirks and pilots' abilities"] = None
            elif played.internals and not unit.internals:
                self._guessed = True
                # What is assumed counts the damage so far, so it serves as the design.
                if not _alike(played, self._designs.get(unit.id)):
                    self._designs[unit.id] = played
            yield played


def _alike(unit: Unit, other: Unit | None) -> bool:
    return other is not None and (unit.internals, unit.weapons) == (other.internals, other.weapons)


def _some(names: Iterable[str]) -> str:
    named = [*names]
    more = len(named) - _MOST_NAMED
    return series([*named[:_MOST_NAMED], f"{more} more"] if more > 0 else named)


@lru_cache(maxsize=32)
def _plain_board(board: Board) -> tuple[Board, tuple[str, ...]]:
    """A board without the terrain that the model lacks, and the names of that."""
    lacking = {
        terrain
        for terrain in {terrain for ground in board.palette for terrain in ground.terrains}
        if coverage.board_gaps(Board(1, 1, (Ground(0, (terrain,)),), (0,)))
    }
    if not lacking:
        return board, ()
    palette = tuple(
        replace(ground, terrains=tuple(each for each in ground.terrains if each not in lacking))
        for ground in board.palette
    )
    return replace(board, palette=palette), tuple(sorted(coverage.board_gaps(board)))


@lru_cache(maxsize=256)
def _as_played(unit: Unit) -> Unit:
    if not unit.can.fights or (unit.internals is None and internals_of(unit)):
        return unit
    internals = unit.internals or _usual_internals(unit)
    return replace(
        unit,
        internals=replace(internals, traits=internals.traits - _IGNORED_BUILDS),
        mobility=replace(unit.mobility, hex_surcharge=0),
        traits=unit.traits - {Trait.HULL_DOWN},
    )


def _usual_internals(unit: Unit) -> Internals:
    """What a unit is likely to have under its armour, from what the wire says of the rest."""
    ids = count(max((weapon.id for weapon in unit.weapons), default=0) + 1)
    parts = [Component(Device.WEAPON, gun.location, gun.id, gun.name, 1) for gun in unit.weapons]
    parts += _usual_bins(unit, ids)
    walk, piloting = unit.mobility.cool_walk or unit.mobility.walk, unit.crew.piloting
    if unit.kind is not Kind.MEK:
        return Internals(walk, piloting, tuple(parts))
    legs = legs_of(unit)
    parts += _usual_systems(unit, legs)
    jets = range(unit.mobility.jump)
    parts += [Component(Device.JUMP_JET, Part.CENTER_TORSO, next(ids)) for _ in jets]
    lost_legs = sum(part.name in legs and not part.structure for part in unit.locations)
    piloting -= _A_LOST_LEG * lost_legs + _A_GYRO_HIT * bool(unit.gyro_hits)
    return Internals(walk, max(piloting, 0), tuple(parts), unit.heat.sinking if unit.heat else 0)


def _usual_bins(unit: Unit, ids: Iterator[int]) -> Iterator[Component]:
    """A bin for each munition, in the locations that are known to hold one."""
    homes = [part.name for part in unit.locations for _ in range(part.explosive_slots)]
    loads = (load for gun in unit.weapons for load in gun.loads if load.rounds is not None)
    for munition, load in {load.ammunition: load for load in loads}.items():
        # The first release names no munitions, so all weapons draw on one bin.
        rounds = load.rounds if munition else _all_rounds(unit)
        home = homes.pop() if homes else None
        yield Component(
            Device.BIN,
            home or (Part.CENTER_TORSO if unit.kind is Kind.MEK else Part.BODY),
            next(ids),
            slots=int(home is not None),
            explosion=round(max(load.damage) * load.projectiles),
            amount=rounds or 0,
            ammunition=munition,
        )


def _all_rounds(unit: Unit) -> int:
    return sum({x.name: x.rounds or 0 for gun in unit.weapons for x in gun.loads}.values())


def _usual_systems(unit: Unit, legs: Iterable[Part]) -> Iterator[Component]:
    for part in (part for part in unit.locations if part.name in MEK_PARTS):
        limb = _LEG if part.name in legs else _ARM if part.name.endswith("A") else ()
        for device in _HEAD if part.name is Part.HEAD else limb:
            yield Component(device, part.name, slots=1)
        centre = part.name is Part.CENTER_TORSO
        for device, left, hits in (
            (Device.ENGINE, part.engine_slots, unit.engine_hits * centre),
            (Device.GYRO, part.gyro_slots, unit.gyro_hits * centre),
        ):
            if left + hits:
                yield Component(device, part.name, slots=left + hits, hits=hits)
