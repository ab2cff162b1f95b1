"""What each of a unit's poses can expect of each enemy, once that enemy has answered it."""

import math
from typing import NamedTuple

import numpy as np

from sds.battle.gunnery import FIRING_BLIND, SPOTTER_FIRES, pose_modifier
from sds.battle.hit_tables import Side
from sds.battle.jit import Array, Record, kernel, leaf_kernel
from sds.battle.sight import BLOCKED
from sds.planner.foreseeing.exchange import LINE, Lineup, apart, join, sector_of, trade
from sds.planner.foreseeing.replies import OpponentModel, Replies
from sds.planner.ties import TIE
from sds.planner.valuing.survival import HitSize
from sds.planner.valuing.volleys import EASIEST, FARTHEST, HARDEST, Sector

OUTLOOK = np.dtype(
    [
        ("guns", "f4"),  # the worth of our guns
        ("kick", "f4"),
        ("flanking", "f4"),  # of our guns when they strike side or rear
        ("lobs", "f4"),  # of our indirect fire
        ("feared", "f4"),  # the harm that we add to what the enemy could do to friends anyway
        ("risked", "f4"),  # all the harm that the enemy could do to us
        ("seen", "f4"),  # whether the two see each other
    ],
    align=True,
)
"""What passes between one of our poses and one enemy."""

JOINT_REPLY = np.dtype([("dealt", "f4"), ("feared", "f4")], align=True)
"""What passes between one of our poses and one sampled reply of every enemy."""

_TAKEN = 1e3  # what an enemy's liking for our own hex loses
_KEENNESS = 6  # how many times less a cunning enemy strays
_NEGLIGIBLE = -7.0  # the logarithm of a chance too small to count


class Subject(NamedTuple):
    """The friend whose poses are weighed."""

    number: int
    poses: Array
    lobs: Array


@kernel
def outlook(
    lineup: Lineup,
    subject: Subject,
    replies: Replies,
    opponent_model: OpponentModel,
    joint_replies: int,
) -> tuple[Array, Array]:
    """An OUTLOOK by enemy and pose, and a JOINT_REPLY by pose for so many joint replies.

    An enemy takes its best pose in each hex, and favours hexes by a softmax of their worth to it.
    With joint replies, `replies` is a sample, and each of its rows is a choice of its own.
    """
    enemies, candidates = len(replies.bounds) - 1, subject.poses
    expected = np.zeros((enemies, len(candidates)), OUTLOOK)
    joint = np.zeros((len(candidates), joint_replies), JOINT_REPLY)
    lines = np.zeros(len(replies.rows), LINE)
    choices, likings = np.zeros(len(lines) + 1, OUTLOOK), np.zeros(len(lines), np.float32)
    for number in range(len(candidates)):
        ours = candidates[number]
        if number == 0 or apart(ours, candidates[number - 1]):
            _join_all(lines, lineup, ours, replies.rows)
        for enemy in range(enemies):
            first, end = replies.bounds[enemy], replies.bounds[enemy + 1]
            count, held = 0, -1
            for at in range(first, end):
                reply, found = replies.rows[at], choices[count]
                place = lineup.enemy_poses[reply["pose"]]["hex"]
                liking = _meet(
                    found, lineup, subject, ours, enemy, reply, lines[at], opponent_model
                )
                for scene in range(at - first, joint_replies, end - first):
                    total = joint[number, scene]
                    total["dealt"] = max(total["dealt"], found["guns"] + found["kick"])
                    total["feared"] += found["feared"]
                if joint_replies or place != held:
                    likings[count] = liking
                    count, held = count + 1, place
                elif liking > likings[count - 1] + TIE:
                    choices[count - 1], likings[count - 1] = found, liking
            _blend(expected[enemy, number], choices, likings, count, opponent_model)
    return expected, joint


@leaf_kernel
def _join_all(lines: Array, lineup: Lineup, ours: Record, replies: Array) -> None:
    for at in range(len(replies)):
        theirs = lineup.enemy_poses[replies[at]["pose"]]
        if at == 0 or apart(theirs, lineup.enemy_poses[replies[at - 1]["pose"]]):
            join(lines[at], lineup.grid, ours, theirs)
        else:
            lines[at] = lines[at - 1]


@leaf_kernel
def _meet(
    found: Record,
    lineup: Lineup,
    subject: Subject,
    ours: Record,
    enemy: int,
    reply: Record,
    line: Record,
    opponent_model: OpponentModel,
) -> float:
    """Fill in the OUTLOOK of our pose against one reply, and return the enemy's liking for it."""
    theirs, fighter = lineup.enemy_poses[reply["pose"]], lineup.first_enemy + enemy
    guns = kick = suffered = lobbed = 0.0
    side, seen = Side.FRONT.value, line["outward"] != BLOCKED
    if seen:
        guns, kick, side, suffered = trade(lineup, subject.number, ours, fighter, theirs, line)
    elif lineup.fighters[subject.number]["lobs"] and reply["spotted"] != BLOCKED:
        rate = lineup.fighters[fighter]["rate"][Side.FRONT.value, HitSize.USUAL.value]
        lobbed = rate * _lob(subject.lobs, ours, theirs, line, reply["spotted"])
    overall = math.sqrt(suffered * suffered + reply["elsewhere"] ** 2)
    found["guns"], found["kick"], found["lobs"] = guns, kick, lobbed
    found["flanking"], found["seen"] = guns * (side != Side.FRONT), seen
    found["feared"], found["risked"] = overall - reply["elsewhere"], suffered
    liking: float = reply["appeal"] + overall - opponent_model.caution * (guns + kick)
    return liking - _TAKEN if theirs["hex"] == ours["hex"] else liking


@leaf_kernel
def _lob(lobs: Array, ours: Record, theirs: Record, line: Record, spotted: int) -> float:
    modifier = pose_modifier(ours, theirs, line["range"], spotted + FIRING_BLIND + SPOTTER_FIRES)
    if line["range"] > FARTHEST or modifier > HARDEST:
        return 0.0
    if Sector.RIGHT < sector_of(ours, line["bearing"]) < Sector.LEFT:
        return 0.0
    return float(lobs[line["range"], max(modifier - EASIEST, 0)])


@leaf_kernel
def _blend(
    blend: Record, choices: Array, likings: Array, count: int, opponent_model: OpponentModel
) -> None:
    """Average the choices, each by the chance that the enemy takes it: as it usually does, or
    with cunning, when it seldom strays from the best."""
    top, total, keen_total = -math.inf, 0.0, 0.0
    for row in range(count):
        top = max(top, likings[row])
    for row in range(count):
        gap = (likings[row] - top) / opponent_model.randomness
        likings[row] = math.exp(gap) if gap > _NEGLIGIBLE else 0.0
        total += likings[row]
        keen_total += likings[row] ** _KEENNESS
    for row in range(count):
        if likings[row]:
            choice, usual = choices[row], likings[row] / total
            chance = usual + opponent_model.cunning * (
                likings[row] ** _KEENNESS / keen_total - usual
            )
            blend["guns"] += chance * choice["guns"]
            blend["kick"] += chance * choice["kick"]
            blend["flanking"] += chance * choice["flanking"]
            blend["lobs"] += chance * choice["lobs"]
            blend["feared"] += chance * choice["feared"]
            blend["risked"] += chance * choice["risked"]
            blend["seen"] += chance * choice["seen"]
