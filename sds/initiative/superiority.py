"""Interleaves the moves of sides that differ in number."""

from collections.abc import Callable, Sequence

# The cells of Silent Death's Force Superiority table that are not an even `spread`, by the
# loser's and the winner's number of craft.
_UNEVEN_CELLS = {
    (3, 5): "LWWLWWLW",
    (4, 6): "LLWWLWWLWW",
    (4, 7): "LLWWLWWLWWW",
    (4, 8): "LLWWLWWWLWWW",
    (5, 7): "LLWWLLWWLWWW",
    (5, 8): "LLWWLLWWWLWWW",
    (6, 4): "LLWLLWLLWW",
    (6, 8): "LLWWLLWWWLLWWW",
    (7, 4): "LLLWLLWLLWW",
    (7, 5): "LLLWLLWWLLWW",
    (8, 4): "LLLWLLLWLLWW",
    (8, 5): "LLLWLLLWWLLWW",
    (8, 6): "LLLWWLLLWWLLWW",
    (9, 4): "LLLWLLLWLLLWW",
    (9, 5): "LLLWLLLWWLLLWW",
    (9, 6): "LLLWWLLLWWLLLWW",
    (9, 7): "LLLWWWLLLWWLLLWW",
}


def spread(losers: int, winners: int) -> str:
    """Two sides' moves as a letter each, L or W, in as many turns as the smaller side has units.

    The larger side's moves are shared out evenly. Those left over fall in the loser's first turns
    or in the winner's last.
    """
    turns = min(losers, winners)
    return "".join(
        "L" * (losers // turns + (turn < losers % turns))
        + "W" * (winners // turns + (turn >= turns - winners % turns))
        for turn in range(turns)
    )


def force_superiority(losers: int, winners: int) -> str:
    """The table's cell, or an even spread past its nine rows and eight columns."""
    return _UNEVEN_CELLS.get((losers, winners)) or spread(losers, winners)


def interleave(counts: Sequence[tuple[str, int]], pattern: Callable[[int, int], str]) -> list[str]:
    """The side that makes each move, given the sides from lowest to highest and their numbers.

    Each side is the winner against the one below it, and moves straight after the move of that
    side's that `pattern` has it follow.
    """
    order: list[str] = []
    below, below_count = "", 0
    for side, count in counts:
        if not count:
            continue
        if not order:
            order = [side] * count
        else:
            replies = iter(pattern(below_count, count).split("L")[1:])
            earlier, order = order, []
            for mover in earlier:
                order.append(mover)
                if mover == below:
                    order += [side] * len(next(replies))
        below, below_count = side, count
    return order
