"""The legal moves that SDS leaves out on purpose. They are said here from the terrain alone, so
that the move generator is not checked against itself."""

from sds.battle.board import Ground
from sds.battle.hexes import Hex
from sds.battle.mover import MOST_POINTS
from sds.battle.paths import SIDESTEPPING_POINTS
from sds.battle.state import Battle
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Feature, Kind, Motive, Trait

_A_WALL, _LIQUID, _WEIGHT_AND_WALL = 5, 2, 1.1


def shunned(battle: Battle, unit: Unit) -> list[str]:
    """The hexes that SDS does not take a unit through, unless by a jump."""
    board = battle.board
    taken = {
        other.at.hex
        for other in (*battle.friends, *battle.enemies)
        if other.allegiance is Allegiance.ENEMY or Trait.LARGE in other.traits
    }
    places = map(board.hex_at, range(len(board.hexes)))
    return [str(place) for place in places if place in taken or _is_shunned(board[place], unit)]


def _is_shunned(ground: Ground, unit: Unit) -> bool:
    amount, mode = ground.amount, unit.mobility.mode
    if mode is Motive.VTOL:
        return False
    if amount(Feature.MAGMA) >= _LIQUID or amount(Feature.RAPIDS):  # waders are not charged
        return True
    if ground.find(Feature.BRIDGE):
        floats = mode in (Motive.WIGE, Motive.SUBMARINE)
        return floats or unit.at.elevation < 0 or amount(Feature.BRIDGE_STRENGTH) < unit.tons
    if ground.find(Feature.BUILDING):
        weak = amount(Feature.BUILDING_STRENGTH) < _WEIGHT_AND_WALL * unit.tons + 1
        kept_out = mode is Motive.WIGE or (unit.at.elevation > 0 and not unit.can.squad)
        free = ground.level >= amount(Feature.BUILDING_HEIGHT)  # MegaMek forgets the wall's cost
        return (
            amount(Feature.BUILDING) == _A_WALL or kept_out or free or (weak and not unit.can.squad)
        )
    if mode is Motive.WIGE:
        return bool(amount(Feature.WOODS))
    if ground.find(Feature.ICE):
        return bool(amount(Feature.WATER)) and mode in (Motive.DIVING, Motive.SUBMARINE)
    if unit.kind is Kind.MEK and mode in (Motive.TRACKED, Motive.WHEELED):
        return amount(Feature.WATER) > 0
    return Trait.DROWNS in unit.traits and amount(Feature.WATER) > 1


def omission(battle: Battle, unit: Unit, name: str, gait: str) -> str:
    """Why SDS does not end a move so, or the empty string if it should."""
    place = Hex(int(name[:2]) - 1, int(name[2:]) - 1)
    ground, mode = battle.board[place], unit.mobility.mode
    others = (other for other in (*battle.friends, *battle.enemies) if other is not unit)
    if any(other.at.hex == place for other in others):
        return "shares a hex"
    if gait == "jump":
        wet = any(battle.board[at].amount(Feature.WATER) for at in (place, unit.at.hex))
        if place == unit.at.hex:
            return "jumps out and back"
        if mode is Motive.WIGE or (mode is Motive.DIVING and wet):
            return "jumps where it would fly or swim"
        if ground.find(Feature.BUILDING):
            sound = ground.amount(Feature.BUILDING_STRENGTH) >= unit.tons and not unit.can.squad
            return "" if sound else "lands on a weak roof, or troops on any"
        return "lands on a bridge or in danger" * bool(
            ground.find(Feature.BRIDGE) or _is_shunned(ground, unit)
        )
    if place == unit.at.hex and (unit.at.prone or Trait.HULL_DOWN in unit.traits):
        return "" if unit.cannot_rise else "turns on the ground when it could stand"
    if mode is Motive.WIGE and ground.amount(Feature.WATER):
        return "ends over water, where the safest way is too short to stay aloft"
    if unit.mobility.walk == 0 and (mode is Motive.DIVING or not unit.can.squad):
        return "has no points, but MegaMek gives it one for a road or a dive"
    fastest = max(unit.mobility.run, unit.mobility.boosted_run)
    if unit.can.flies and Trait.MASC in unit.traits and gait == "run":
        return "may use a jet booster"
    if fastest > MOST_POINTS and gait == "run":
        return f"may spend more than {MOST_POINTS} points"
    if fastest > SIDESTEPPING_POINTS + 1 and Trait.MAY_SIDESTEP in unit.traits:
        return f"may step sideways after {SIDESTEPPING_POINTS} points"
    return ""
