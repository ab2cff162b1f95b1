"""How hard a force presses for a fight, in rounds' worth of impatience."""

from sds.battle.state import Battle
from sds.battle.unit import Allegiance
from sds.tactics.memory import Closing, Memory
from sds.tactics.play import gap

_LONG_GAME = 12
"""From this round on, a side that is not ahead presses harder."""
_CLEARLY_AHEAD = 1.2
_OVERDUE_ROUNDS_A_PRESSURE = 6
_MOST_PRESSURE = 20.0
_A_ROUND_S_MARCH, _CONTACT = 3, 12  # hexes
_SKIRMISH = 4  # rounds
_LOST_IN_A_ROUND = 0.04  # the share of both sides' Battle Value, in a fight that is meant
_PRESSURE_A_WASTED_ROUND, _MOST_FOR_A_STAND_OFF = 0.6, 4.0
_BEATEN = 0.6  # the share of its Battle Value that a beaten enemy has left, at most
_WINNING, _PRESSURE_A_LEAD, _MOST_FOR_WINNING = 1.3, 8.0, 8.0


def note_closing(battle: Battle, memory: Memory) -> None:
    """Once a round, see whether the two sides marched toward each other. Only that round is
    excused, so that impatience is not cured by what it brings on."""
    if battle.friends and battle.combatants:
        hexes, last = gap(battle.friends, battle.combatants), memory.closing
        if last is None:
            memory.closing = Closing(hexes, 0)
        elif _CONTACT <= hexes <= last.hexes - _A_ROUND_S_MARCH:
            memory.closing = Closing(hexes, last.round + 1)


def pressure_on(force: str, patience: int, battle: Battle, memory: Memory) -> float:
    """It grows when the force has waited beyond its patience, when a game stalls or drags on, and
    when a beaten enemy is left to be hunted down. A round of marching is not one of waiting."""
    marched = memory.closing.round if memory.closing else 0
    impatient = max(battle.round - 1 - max(memory.fought.get(force, 0), marched) - patience, 0)
    ours, theirs = (sum(u.battle_value for u in s) for s in (battle.friends, battle.enemies))
    if ours <= _CLEARLY_AHEAD * theirs:
        extra = max(battle.round - _LONG_GAME, 0) / _OVERDUE_ROUNDS_A_PRESSURE
    else:
        extra = _for_winning(battle, ours, theirs)
    return min(impatient + max(extra, _for_a_stand_off(battle, marched)), _MOST_PRESSURE)


def _for_a_stand_off(battle: Battle, marched: int) -> float:
    """Long shots can go on for rounds and decide nothing, so a fight is judged by its cost."""
    at_first = sum(unit.full_battle_value for unit in battle.units)
    if battle.rules.double_blind or not at_first:
        return 0.0
    lost = 1 - sum(unit.battle_value for unit in battle.units if unit.in_play) / at_first
    wasted = battle.round - marched - _SKIRMISH - lost / _LOST_IN_A_ROUND
    return min(max(wasted, 0) * _PRESSURE_A_WASTED_ROUND, _MOST_FOR_A_STAND_OFF)


def _for_winning(battle: Battle, ours: int, theirs: int) -> float:
    at_first = sum(u.full_battle_value for u in battle.units if u.allegiance is Allegiance.ENEMY)
    if battle.rules.double_blind or not 0 < theirs < _BEATEN * at_first:
        return 0.0
    return min(_PRESSURE_A_LEAD * max(ours / theirs - _WINNING, 0), _MOST_FOR_WINNING)
