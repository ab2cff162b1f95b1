"""Whether one step of a move is legal. The search for moves and the model's check of one agree,
because both ask here. A `mover` is a MOVER, and `here` and `there` are FOOTINGs."""

from sds.battle.footing import BARRED, crossing
from sds.battle.jit import Record, leaf_kernel

STANDING_COST = 2


@leaf_kernel
def step_into(
    mover: Record, here: Record, altitude: int, there: Record, way: int, back: bool, side: bool
) -> tuple[int, int, bool, bool]:
    """The cost of a step or BARRED, its roll's modifier, whether it is along a road, and whether
    it rules out a run. It may lead `back`, to the `side`, or both."""
    cost, roll, paved = crossing(here, altitude, there, way, mover["legs"])
    if cost == BARRED or (back and (there["altitude"] != altitude or not mover["reverses"])):
        return BARRED, roll, paved, False
    return cost + mover["surcharge"] + side, roll, paved, back or (there["wet"] and not paved)


@leaf_kernel
def turning_cost(mover: Record) -> int:
    return int(not mover["turns_freely"])


@leaf_kernel
def standing_cost(mover: Record) -> int:
    """A Mek with too few points strains to rise with all that it has, which counts as a run."""
    return int(min(STANDING_COST, mover["run"]))


@leaf_kernel
def allowance(mover: Record, may_run: bool, on_road: bool) -> int:
    """The most points that a move can take."""
    return int((mover["boosted_run"] if may_run else mover["walk"]) + on_road)


@leaf_kernel
def is_a_run(mover: Record, spent: int, on_road: bool) -> bool:
    return bool(spent > allowance(mover, False, on_road))


@leaf_kernel
def may_strain(mover: Record, first_hex: bool, first_step_ahead: bool) -> bool:
    """One hex straight ahead is allowed whatever it costs. Troops may turn first."""
    return bool(mover["strains"] and (first_hex if mover["squad"] else first_step_ahead))


@leaf_kernel
def strained_points(mover: Record, spent: int) -> int:
    """Such a step takes all of a run, or of troops' walk."""
    return int(max(spent, mover["walk"] if mover["squad"] else mover["run"]))
