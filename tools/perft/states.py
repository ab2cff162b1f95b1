"""The states in which moves go wrong, and how to put one of MegaMek's units into each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sds.battle.board import Ground
from sds.battle.structures import HARDENED
from sds.battle.words import Feature
from tools.census.classes import UnitClass

_RIGHT_LEG, _LEFT_LEG, _CENTER_TORSO = 6, 7, 1  # MegaMek's numbers for locations
_HIP, _GYRO_SLOTS = 0, (3, 4)  # and for critical slots
_TORNADO, _STRONG_GALE, _HEAVY_FOG = 6, 3, 2


def _open(ground: Ground) -> bool:
    return not (ground.find(Feature.BUILDING) or ground.find(Feature.BRIDGE))


def _has(feature: Feature) -> Callable[[Ground], bool]:
    return lambda ground: ground.find(feature) is not None


@dataclass(frozen=True)
class State:
    name: str
    suits: Callable[[UnitClass], bool] = lambda _: True
    prepare: Callable[[Any], object] = lambda _: None
    """Changes a unit that stands as it would deploy."""
    where: Callable[[Ground], bool] = _open
    forced: bool = False
    """Whether the unit is put on such ground though it could not deploy there."""


def _walks(of: UnitClass) -> bool:
    return of.kind == "mek" and not of.converted


def _drives(of: UnitClass) -> bool:
    return of.kind in ("vehicle", "vtol")


def _troops(of: UnitClass) -> bool:
    return of.kind in ("infantry", "battle_armor")


def _flies(of: UnitClass) -> bool:
    return of.motive in ("vtol", "wige") or (of.converted and "LAM" in of.features)


def _grounded(of: UnitClass) -> bool:
    return not _flies(of) and of.motive not in ("none", "submarine")


def _lands_on_roofs(of: UnitClass) -> bool:
    return (_walks(of) or of.kind == "protomek") and "superheavy" not in of.features


def _stop_short(unit: Any) -> None:
    """Leave a unit as a fall or a sideslip does, with points still to spend."""
    for field, value in (("mpUsed", 2), ("delta_distance", 1)):
        unit.getClass().getField(field).setInt(unit, value)


def _fall(unit: Any) -> None:
    unit.setProne(True)
    _stop_short(unit)


def _fall_in_reverse(unit: Any) -> None:
    _fall(unit)
    unit.setMovedBackwards(True)


def _hit(unit: Any, location: int, *slots: int) -> None:
    for slot in slots:
        unit.getCritical(location, slot).setHit(True)
        unit.getCritical(location, slot).setDestroyed(True)


def _lose_a_leg(unit: Any) -> None:
    unit.setInternal(-3, _RIGHT_LEG)  # destroyed
    unit.setProne(True)


def _lose_both_legs(unit: Any) -> None:
    for leg in (_RIGHT_LEG, _LEFT_LEG):
        unit.setInternal(-3, leg)
    unit.setElevation(0)
    unit.setProne(True)


def _lose_the_gyro(unit: Any) -> None:
    _hit(unit, _CENTER_TORSO, *_GYRO_SLOTS)
    unit.setProne(True)


def _overheat(unit: Any) -> None:
    unit.getClass().getField("heat").setInt(unit, 5 * unit.getWalkMP())


def _dump(unit: Any) -> None:
    for ammunition in list(unit.getAmmo())[:1]:
        ammunition.setDumping(True)


def _load(unit: Any) -> None:
    """The friendly platoon boards, if there is room."""
    rider = unit.getGame().getEntity(unit.getId() + 1)
    if unit.canLoad(rider, False):
        unit.load(rider, False)
        rider.setTransportId(unit.getId())
        rider.setPosition(None)


def _hex_of(unit: Any) -> Any:
    return unit.getGame().getBoard().getHex(unit.getPosition())


def _onto_the_roof(unit: Any) -> None:
    unit.setElevation(_hex_of(unit).maxTerrainFeatureElevation(False))


def _over_the_trees(unit: Any) -> None:
    unit.setElevation(_hex_of(unit).maxTerrainFeatureElevation(False) + 1)


def _go_under(unit: Any) -> None:
    unit.setElevation(-_hex_of(unit).depth())


def _perform_poorly(unit: Any) -> None:
    unit.getGame().getOptions().getOption("stratops_quirks").setValue(True)
    unit.getQuirks().getOption("poor_performance").setValue(True)


def _weather(setter: str, value: float) -> Callable[[Any], object]:
    return lambda unit: getattr(unit.getGame().getPlanetaryConditions(), setter)(value)


def _dry_and_bare(ground: Ground) -> bool:
    return not ground.terrains


def _enterable(ground: Ground) -> bool:
    return 0 < ground.amount(Feature.BUILDING) <= HARDENED and not ground.find(
        Feature.BUILDING_ARMOR
    )


FRESH = State("fresh")
STATES = (
    FRESH,
    State("prone", _walks, lambda unit: unit.setProne(True)),
    State("after a fall", _walks, _fall),
    State("after a fall in reverse", _walks, _fall_in_reverse),
    State(
        "down with no legs",
        lambda of: of.kind == "mek" and _flies(of),
        _lose_both_legs,
        _dry_and_bare,
    ),
    State(
        "after a sideslip", lambda of: of.motive in ("hover", "vtol") and _drives(of), _stop_short
    ),
    State("hull down", _walks, lambda unit: unit.setHullDown(True)),
    State("with a hip hit", _walks, lambda unit: _hit(unit, _RIGHT_LEG, _HIP)),
    State("with a leg gone", _walks, _lose_a_leg),
    State("with no gyro", _walks, _lose_the_gyro),
    State("with motive damage", _drives, lambda unit: unit.setMotiveDamage(unit.getWalkMP() // 2)),
    State("stunned", _drives, lambda unit: unit.stunCrew()),
    State("stuck", _grounded, lambda unit: unit.setStuck(True)),
    State("too hot to move", lambda of: of.kind == "mek", _overheat),
    State("with no points", _drives, lambda unit: unit.setMotiveDamage(unit.getWalkMP())),
    State("shut down", lambda of: not _troops(of), lambda unit: unit.setShutDown(True)),
    State("hidden", prepare=lambda unit: unit.setHidden(True)),
    State("dumping", lambda of: of.kind in ("mek", "vehicle"), _dump),
    State("performing poorly", lambda of: of.kind in ("mek", "vehicle"), _perform_poorly),
    State("loaded", lambda of: "troop carrier" in of.features, _load),
    State("in water", where=lambda ground: _open(ground) and _has(Feature.WATER)(ground)),
    State("on a road", where=_has(Feature.ROAD)),
    State(
        "on a bridge",
        lambda of: _grounded(of) and "superheavy" not in of.features,
        where=_has(Feature.BRIDGE),
        forced=True,
    ),
    State("under a bridge", _walks, _go_under, _has(Feature.BRIDGE)),
    State("stranded in woods", _grounded, where=_has(Feature.WOODS), forced=True),
    State("in a building", _grounded, where=_enterable),
    State(
        "upstairs",
        lambda of: _troops(of) and of.motive in ("leg", "jump", "motorized"),
        lambda unit: unit.setElevation(1),
        _enterable,
    ),
    State("on a roof", _lands_on_roofs, _onto_the_roof, _enterable),
    State("landed", _flies, lambda unit: unit.setElevation(0), _dry_and_bare),
    State(
        "aloft", lambda of: of.motive == "vtol", lambda unit: unit.setElevation(3), _dry_and_bare
    ),
    State("over woods", lambda of: of.motive == "vtol", _over_the_trees, _has(Feature.WOODS)),
    State("in fog", prepare=_weather("setFog", _HEAVY_FOG)),
    State("in a gale", prepare=_weather("setWindStrength", _STRONG_GALE)),
    State("in a tornado", _walks, _weather("setWindStrength", _TORNADO)),
)
