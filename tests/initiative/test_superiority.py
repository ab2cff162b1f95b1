import re

import pytest

from sds.initiative import Declarations, referee
from sds.initiative.superiority import force_superiority

# The Force Superiority table: a row for 1 to 9 of the loser's craft, a cell for 1 to 8 of the
# winner's.
TABLE = [
    "LW L,W2 L,W3 L,W4 L,W5 L,W6 L,W7 L,W8",
    "L2,W LW(2) LW(2),W L,W2,L,W2 L,W2,L,W3 L,W3,L,W3 L,W3,L,W4 L,W4,L,W4",
    "L3,W L2,W,L,W LW(3) LW(3),W L,W2,L,W2,L,W L,W2,L,W2,L,W2 L,W2,L,W2,L,W3 L,W2,L,W3,L,W3",
    "L4,W L2,W,L2,W L,LW(3) LW(4) LW(4),W L2,W2,L,W2,L,W2 L2,W2,L,W2,L,W3 L2,W2,L,W3,L,W3",
    "L5,W L3,W,L2,W L2,W,L2,W,L,W L,LW(4) LW(5) LW(5),W L2,W2,L2,W2,L,W3 L2,W2,L2,W3,L,W3",
    "L6,W L3,W,L3,W L2,W,L2,W,L2,W L2,W,L2,W,L2,W2 L,LW(5) LW(6) LW(6),W L2,W2,L2,W3,L2,W3",
    "L7,W L4,W,L3,W L3,W,L2,W,L2,W L3,W,L2,W,L2,W2 L3,W,L2,W2,L2,W2 L,LW(6) LW(7) LW(7),W",
    "L8,W L4,W,L4,W L3,W,L3,W,L2,W L3,W,L3,W,L2,W2 "
    "L3,W,L3,W2,L2,W2 L3,W2,L3,W2,L2,W2 L,LW(7) LW(8)",
    "L9,W L5,W,L4,W L3,W,L3,W,L3,W L3,W,L3,W,L3,W2 "
    "L3,W,L3,W2,L3,W2 L3,W2,L3,W2,L3,W2 L3,W3,L3,W2,L3,W2 L,LW(8)",
]
CELLS = [
    (losers, winners, cell)
    for losers, row in enumerate(TABLE, 1)
    for winners, cell in enumerate(row.split(), 1)
]


def spelt_out(cell):
    return "".join(who * int(n or 1) for who, n in re.findall(r"(LW|L|W)\(?(\d?)", cell))


def order(roster, **counts):
    units = roster("side,unit,pilot", *(f"{s},{i},5" for s, n in counts.items() for i in range(n)))
    rolls = ",".join(f"{side}={n}" for n, side in enumerate(counts, 1))
    round_ = referee("standard", units, seed=0, declared=Declarations(rolls))
    return "".join(step.side for step in round_.order)


def test_the_table_has_72_cells():
    assert len(CELLS) == 72


@pytest.mark.parametrize(("losers", "winners", "cell"), CELLS)
def test_a_cell(roster, losers, winners, cell):
    assert order(roster, L=losers, W=winners) == spelt_out(cell)


def test_first_three_player_example_by_the_right_cell(roster):
    # The source reads LW(2) for three against two and so gets ABCABBC. The cell is L2,W,L,W.
    assert order(roster, A=2, B=3, C=2) == "ABABCBC"


def test_second_three_player_example(roster):
    assert order(roster, A=2, B=3, C=5) == "ABCCABCCBC"


def test_past_the_table():
    assert force_superiority(10, 4) == "LLLWLLLWLLWLLW"
    assert force_superiority(4, 10) == "LWWLWWLWWWLWWW"
    for losers in range(1, 30):
        for winners in range(1, 30):
            moves = force_superiority(losers, winners)
            assert (moves.count("L"), moves.count("W")) == (losers, winners)
            assert moves[0] + moves[-1] == "LW"
