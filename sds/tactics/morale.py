"""When a side gives a battle up."""

from sds.battle.character import Character
from sds.battle.state import Battle
from sds.battle.unit import Allegiance
from sds.model.chance import chance_of, sides_of
from sds.objectives.judge import out_of_reach, score
from sds.tactics.command import Command
from sds.tactics.precedence import LOST
from sds.tactics.prospects import chance_on_objectives

HOPELESS = 0.003
"""The chance of winning below which a side of usual bravery gives up."""
LEAST_LOSSES = 1 / 3
"""The share of its Battle Value that it must first have lost. No side runs before it has fought."""
_FEW, _SURER = 4, 0.6
"""Luck evens out in a crowd. The logarithm of the odds is multiplied by this power of the units in
play over so few. Both were chosen on the quick policy's games, with 4 and with 12 units a side."""
_OUT_OF_REACH = 0.02
_BRAVERY = 5.0  # the factor by which the bravest side's threshold is lower, and a coward's higher


def review(command: Command) -> list[str]:
    """Give up, once and for good, if the fight is hopeless and the objectives are out of reach."""
    battle, memory = command.battle, command.memory
    if not command.settings.morale or memory.beaten_in is not None:
        return []
    character = command.character._replace(**memory.side_orders.sliders)
    if not (is_hopeless(battle, character) and _has_no_aim_left(command)):
        return []
    memory.beaten_in = battle.round
    if any(force.cause == LOST for force in command.statuses()):
        return ["The fight is hopeless, so I withdraw. Say 'engage' to have me fight on."]
    return []


def concedes(command: Command) -> bool:
    """A beaten side that may not withdraw concedes, unless it has won on objectives."""
    beaten = command.settings.morale and command.memory.beaten_in is not None
    return beaten and not command.battle.mission.forced_withdrawal and score(command.standings) != 1


def _has_no_aim_left(command: Command) -> bool:
    battle = command.battle
    if out_of_reach([each for each in command.standings if not each.objective.is_round_limit]):
        return True
    fight = chance_of(*sides_of(battle))
    return bool(command.plan) and chance_on_objectives(battle, command.plan, fight) < _OUT_OF_REACH


def is_hopeless(battle: Battle, character: Character) -> bool:
    """Reinforcements and allies count for the side, and unseen enemies do not count against it."""
    ours, theirs = sides_of(battle)
    whole = sum(u.full_battle_value for u in battle.units if u.allegiance is not Allegiance.ENEMY)
    if sum(unit.battle_value for unit in ours) > (1 - LEAST_LOSSES) * whole:
        return False
    threshold: float = HOPELESS / _BRAVERY ** character.lean("bravery")
    chance, crowd = chance_of(ours, theirs), max((len(ours) + len(theirs)) / _FEW, 1.0)
    sureness: float = crowd**_SURER
    return bool(chance**sureness * (1 - threshold) < (1 - chance) ** sureness * threshold)
