"""Times each turn-order system, per unit, on 40 units and on 400."""

import timeit
from functools import partial

from sds.initiative import SYSTEMS, referee
from sds.rosters.reader import Document
from sds.rosters.sides import read_sides


def microseconds_a_unit(system: str, units: int) -> float:
    side = Document("", ",".join(f"Lance {number}=4" for number in range(units // 8)))
    order = partial(referee, system, read_sides([side, side]), seed=1)
    return min(timeit.repeat(order, number=4000 // units, repeat=5)) / 4000 * 1e6


def main() -> None:
    print(f"{'microseconds a unit':<20}{'40':>8}{'400':>8}{'ratio':>8}")
    for system in SYSTEMS:
        few, many = (microseconds_a_unit(system, units) for units in (40, 400))
        print(f"{system:<20}{few:8.1f}{many:8.1f}{many / few:8.2f}")


if __name__ == "__main__":
    main()
