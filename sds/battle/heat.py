"""The heat scale."""

from bisect import bisect_right

from sds.battle.dice import HIGHEST_ROLL

MYOMER_HEAT = 9
"""The heat from which triple-strength myomer works."""
AUTOMATIC_SHUTDOWN = 30
HEAT_A_POINT_OF_SPEED = 5

_AIM_STEPS = (8, 13, 17, 24)
_SHUTDOWN_STEPS = (14, 18, 22, 26, AUTOMATIC_SHUTDOWN)
_SHUTDOWN_NUMBERS = (0, 4, 6, 8, 10, HIGHEST_ROLL + 1)
_EXPLOSION_STEPS = (19, 23, 28)
_EXPLOSION_NUMBERS = (0, 4, 6, 8)
_MOST_SPEED_LOST = 5
_MYOMER_SPEED = 2


def heat_modifier(level: int) -> int:
    """What a Mek's heat adds to its shots."""
    return bisect_right(_AIM_STEPS, level)


def speed_lost(level: int, myomer: bool = False) -> int:
    """The walking points that heat takes away. Warm triple-strength myomer gives some back."""
    lost = min(level // HEAT_A_POINT_OF_SPEED, _MOST_SPEED_LOST)
    return lost - _MYOMER_SPEED * (myomer and level >= MYOMER_HEAT)


def shutdown_number(level: int) -> int:
    """The roll that avoids a shutdown, or 0 when none is needed."""
    return _SHUTDOWN_NUMBERS[bisect_right(_SHUTDOWN_STEPS, level)]


def explosion_number(level: int) -> int:
    """The roll that keeps ammunition from exploding, or 0 when none is needed."""
    return _EXPLOSION_NUMBERS[bisect_right(_EXPLOSION_STEPS, level)]
