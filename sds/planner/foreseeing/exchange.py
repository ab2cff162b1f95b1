"""The fire and kicks that pass between two poses in one round."""

from typing import NamedTuple

import numpy as np

from sds.battle.dice import odds
from sds.battle.gunnery import PAST_COVER, pose_modifier, side_struck
from sds.battle.hexes import FULL_CIRCLE, HALF_TURN, HEXSIDE_DEGREES
from sds.battle.hit_tables import Side
from sds.battle.jit import Array, Record, leaf_kernel
from sds.battle.physical import kick_reaches
from sds.battle.sight import BLOCKED, bearing, cell_at, look, span
from sds.planner.valuing.survival import HitSize
from sds.planner.valuing.volleys import EASIEST, FARTHEST, HARDEST, Sector, sector

LINE = np.dtype(
    [
        ("range", "i4"),
        ("bearing", "i4"),  # from our pose to theirs
        ("outward", "i4"),  # the ground's modifier to our attacks, or BLOCKED
        ("inward", "i4"),  # and to theirs
        ("outward_share", "f4"),  # of our hits, those that cover does not stop
        ("inward_share", "f4"),
    ],
    align=True,
)
"""What depends only on two poses' hexes and heights."""


class Lineup(NamedTuple):
    """The units in a scene. Friends are numbered first, and then the enemies."""

    grid: Array
    fighters: Array
    volleys: Array  # by the target's defences, by fighter, then as `Appraisal.volleys`
    first_enemy: int
    enemy_poses: Array


class AttackWorth(NamedTuple):
    """The worth of one unit's guns and of its kick against another, and the Side they strike."""

    guns: float
    kick: float
    side: int


class Trade(NamedTuple):
    """The harm that we do, and all the harm that comes back."""

    guns: float
    kick: float
    side: int
    suffered: float


@leaf_kernel
def join(line: Record, grid: Array, ours: Record, theirs: Record) -> None:
    """Fill in the LINE between two poses."""
    a, b = cell_at(grid, ours["hex"]), cell_at(grid, theirs["hex"])
    dq, dr = b["q"] - a["q"], b["r"] - a["r"]
    line["range"] = distance = max(span(dq, dr), 1)
    line["outward"] = line["inward"] = BLOCKED
    if distance <= FARTHEST:
        view = look(grid, a, ours["top"], ours["tall"], b, theirs["top"], theirs["tall"])
        line["outward"], line["inward"] = view.outward, view.inward
        line["bearing"] = bearing(dq, dr)
        line["outward_share"] = PAST_COVER if view.far_legs_covered else 1.0
        line["inward_share"] = PAST_COVER if view.near_legs_covered else 1.0


@leaf_kernel
def apart(a: Record, b: Record) -> bool:
    """Whether two poses need different lines."""
    return bool(a["hex"] != b["hex"] or a["top"] != b["top"])


@leaf_kernel
def sector_of(pose: Record, degrees: int) -> int:
    """The Sector in which a pose finds something on this bearing."""
    return sector((degrees + FULL_CIRCLE - HEXSIDE_DEGREES * pose["facing"]) % FULL_CIRCLE)


@leaf_kernel
def trade(
    lineup: Lineup, friend: int, ours: Record, enemy: int, theirs: Record, line: Record
) -> Trade:
    dealt = _harm(lineup, friend, ours, enemy, theirs, line, True)
    taken = _harm(lineup, enemy, theirs, friend, ours, line, False)
    suffered = taken.guns * line["inward_share"] + taken.kick
    return Trade(dealt.guns * line["outward_share"], dealt.kick, dealt.side, suffered)


@leaf_kernel
def _harm(
    lineup: Lineup, unit: int, pose: Record, other: int, mark: Record, line: Record, outward: bool
) -> AttackWorth:
    """What a unit in one pose does to another in the pose `mark`."""
    terrain = line["outward"] if outward else line["inward"]
    if terrain == BLOCKED:
        return AttackWorth(0.0, 0.0, Side.FRONT.value)
    attacker, target, distance = lineup.fighters[unit], lineup.fighters[other], line["range"]
    degrees = line["bearing"] + (0 if outward else HALF_TURN * HEXSIDE_DEGREES)
    modifier = pose_modifier(pose, mark, distance, terrain)
    lies_in, side = sector_of(pose, degrees), side_struck(degrees, mark["facing"], target["boxy"])
    kick = 0.0
    if distance == 1 and lies_in == Sector.AHEAD:
        kick = _kick(attacker, pose, target, mark, modifier, side)
    if modifier > HARDEST:
        return AttackWorth(0.0, kick, side)
    column = max(modifier - EASIEST, 0)
    damage = lineup.volleys[target["defences"], unit, pose["pace"], lies_in, distance, column]
    rate = target["rate"][side, attacker["hit_size"]] * mark["exposure"]
    return AttackWorth(np.float64(damage * rate), kick, side)


@leaf_kernel
def _kick(
    attacker: Record, pose: Record, target: Record, mark: Record, modifier: int, side: int
) -> float:
    """The worth of a kick at an adjacent unit, less the risk of falling on a miss."""
    rise = (pose["top"] - attacker["height"]) - (mark["top"] - mark["tall"])
    in_reach = kick_reaches(rise, int(mark["tall"]))
    if not (attacker["kick"] and pose["tall"] and in_reach):
        return 0.0
    lands = odds(attacker["kick_number"] + modifier)
    on_the_legs = rise == 0 and mark["tall"]
    rate = target["leg_rate"] if on_the_legs else target["rate"][side, HitSize.HEAVY.value]
    gain: float = lands * (attacker["kick"] * rate + target["topple"])
    return max(gain - (1 - lands) * float(attacker["topple"]), 0.0)
