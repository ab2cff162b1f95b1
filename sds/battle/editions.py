"""The rules that differ between editions. Those of a weapon itself come with its loads."""

from collections.abc import Mapping
from dataclasses import dataclass

from sds.battle.words import Edition


@dataclass(frozen=True, slots=True)
class Rulebook:
    kick_modifier: int
    secondary_modifiers: tuple[int, int]  # for a target outside the forward arc, and within it
    punch_modifier: int
    lower_arm_spoils_aim: bool
    props_on_one_arm: bool  # whether a prone Mek that has lost an arm can fire
    falls_turn: bool  # whether a fall gives any facing; otherwise only a roll of 1 reverses it
    front_loaded: bool  # whether the larger side takes its spare turns first
    immobile_units_move: bool  # whether they still take a turn in the movement phase
    explosion_caps: tuple[int, int] | None  # the most damage without CASE, and with it


RULEBOOKS: Mapping[Edition, Rulebook] = {
    Edition.TOTAL_WARFARE: Rulebook(
        kick_modifier=-2,
        secondary_modifiers=(2, 1),
        punch_modifier=0,
        lower_arm_spoils_aim=True,
        props_on_one_arm=False,
        falls_turn=True,
        front_loaded=False,
        immobile_units_move=True,
        explosion_caps=None,
    ),
    Edition.CORE: Rulebook(
        kick_modifier=-1,
        secondary_modifiers=(1, 1),
        punch_modifier=-1,
        lower_arm_spoils_aim=False,
        props_on_one_arm=True,
        falls_turn=False,
        front_loaded=True,
        immobile_units_move=False,
        explosion_caps=(20, 10),
    ),
}


def rulebook(edition: Edition) -> Rulebook:
    """An edition that SDS does not know is taken for Total Warfare."""
    return RULEBOOKS.get(edition, RULEBOOKS[Edition.TOTAL_WARFARE])
