"""Who goes first, and the order of a phase's turns."""

from collections.abc import Sequence

from sds.model.dice import Dice
from sds.model.state import SIDES, Go


def roll_initiative(dice: Dice) -> int:
    """The side that loses, and so acts first. A tie is rolled again."""
    while True:
        first, second = dice.two(), dice.two()
        if first != second:
            return int(second < first)


def alternate(counts: Sequence[int], first: int, front_loaded: bool) -> list[Go]:
    """Share out each side's turns. One with twice as many left takes two at a time, and so on."""
    left = list(counts)
    queue = []
    for laps in range(min((count for count in counts if count), default=0), 0, -1):
        for side in SIDES[::-1] if first else SIDES:
            turns = -(-left[side] // laps) if front_loaded else left[side] // laps
            queue += [Go(side)] * turns
            left[side] -= turns
    return queue
