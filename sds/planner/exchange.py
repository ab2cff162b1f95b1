"""The fire and kicks that pass between poses in one round, and how enemies choose among theirs."""

import math

import numpy as np

from sds.battle.dice import odds
from sds.battle.gunnery import FRONT, side_struck
from sds.battle.jit import Array, Record, kernel, leaf_kernel
from sds.battle.sight import BLOCKED, bearing, cell_at, look, span
from sds.battle.volley import EASIEST, FARTHEST, HARDEST, sector
from sds.planner.ties import TIE

GUNS, KICKS, FLANK, LOBS, FEARED, RISKED, SEEN = range(7)
"""What `outlook` gives for a pose and an enemy: the worth of its guns, of its kick, of its guns
when they strike side or rear, and of its indirect fire; the harm that it adds to what the enemy
could do to friends anyway; all that the enemy could do to it; and whether they see each other."""

REPLY = np.dtype(
    [
        ("pose", "i4"),  # an index into the enemies' poses
        ("spotted", "i4"),  # the best spotter's modifier, or BLOCKED
        ("elsewhere", "f4"),  # the harm it could do to our other units
        ("appeal", "f4"),  # what it is worth to the enemy, that harm and our unit aside
    ],
    align=True,
)
"""An enemy's move, as one of our units finds it."""

_LINE = np.dtype(
    [(name, "i4") for name in ("range", "bearing", "out", "back")]
    + [("out_legs", "f4"), ("back_legs", "f4")],
    align=True,
)
_PAST_COVER = 28 / 36  # the share of hits that do not fall on covered legs
_INDIRECT = 2  # for firing blind, and for a spotter who also shoots


@leaf_kernel
def _join(line: Record, grid: Array, ours: Record, theirs: Record) -> None:
    """Work out what depends only on two poses' hexes and heights."""
    a, b = cell_at(grid, ours["hex"]), cell_at(grid, theirs["hex"])
    dq, dr = b["q"] - a["q"], b["r"] - a["r"]
    line["range"] = distance = max(span(dq, dr), 1)
    line["out"] = line["back"] = BLOCKED
    if distance <= FARTHEST:
        out, back, out_legs, back_legs = look(
            grid, a, ours["top"], ours["tall"], b, theirs["top"], theirs["tall"]
        )
        line["out"], line["back"], line["bearing"] = out, back, bearing(dq, dr)
        line["out_legs"] = _PAST_COVER if out_legs else 1.0
        line["back_legs"] = _PAST_COVER if back_legs else 1.0


@leaf_kernel
def _apart(a: Record, b: Record) -> bool:
    return bool(a["hex"] != b["hex"] or a["top"] != b["top"])


@leaf_kernel
def _blow(
    volleys: Array,
    unit: int,
    by: Record,
    pose: Record,
    at: Record,
    mark: Record,
    distance: int,
    degrees: int,
    terrain: int,
) -> tuple[float, float, int]:
    """The worth of one unit's guns and of its kick against another, and the side they strike."""
    if terrain == BLOCKED:
        return 0.0, 0.0, FRONT
    modifier = pose["attack"] + mark["defence"] + terrain
    if mark["prone"]:
        modifier += -2 if distance == 1 else 1
    off_nose = (degrees + 360 - 60 * pose["facing"]) % 360
    side = side_struck(degrees, mark["facing"], at["boxy"])
    kick = 0.0
    if distance == 1 and by["kick"] and pose["tall"] and sector(off_nose) == 0:
        rise = pose["top"] - by["height"] - mark["top"] + mark["tall"]
        if rise == 0 or (rise == 1 and mark["tall"]):
            lands = odds(by["kick_number"] + modifier)
            rate = at["leg_rate"] if rise == 0 and mark["tall"] else at["rate"][side, 3]
            kick = max(lands * (by["kick"] * rate + at["topple"]) - (1 - lands) * by["topple"], 0.0)
    if at["stealth"]:
        modifier += (distance > 5) + (distance > 11)
    if modifier > HARDEST:
        return 0.0, kick, side
    damage = volleys[unit, pose["gait"], sector(off_nose), distance, max(modifier - EASIEST, 0)]
    return damage * at["rate"][side, by["calibre"]], kick, side


@leaf_kernel
def _trade(
    volleys: Array,
    fighters: Array,
    unit: int,
    ours: Record,
    enemy: int,
    theirs: Record,
    line: Record,
) -> tuple[float, float, int, float]:
    """Our guns, our kick and the side they strike, then all the harm that comes back."""
    us, them, distance = fighters[unit], fighters[enemy], line["range"]
    guns, kick, side = _blow(
        volleys, unit, us, ours, them, theirs, distance, line["bearing"], line["out"]
    )
    shot, kicked, _ = _blow(
        volleys, enemy, them, theirs, us, ours, distance, line["bearing"] + 180, line["back"]
    )
    return guns * line["out_legs"], kick, side, shot * line["back_legs"] + kicked


@kernel
def crossfire(
    grid: Array, volleys: Array, fighters: Array, friends: Array, poses: Array, bounds: Array
) -> Array:
    """For each friend and each enemy pose: harm dealt, harm taken, a spotter's modifier, range.

    Fighters are the friends and then the enemies. Enemy n has poses `bounds[n]:bounds[n + 1]`.
    """
    found = np.zeros((4, len(friends), len(poses)), np.float32)
    line = np.zeros(1, _LINE)[0]
    for unit in range(len(friends)):
        ours = friends[unit]
        for enemy in range(len(bounds) - 1):
            for at in range(bounds[enemy], bounds[enemy + 1]):
                if at == bounds[enemy] or _apart(poses[at], poses[at - 1]):
                    _join(line, grid, ours, poses[at])
                found[2, unit, at], found[3, unit, at] = BLOCKED, line["range"]
                if line["out"] != BLOCKED:
                    guns, kick, _, harm = _trade(
                        volleys, fighters, unit, ours, len(friends) + enemy, poses[at], line
                    )
                    found[0, unit, at], found[1, unit, at] = guns + kick, harm
                    found[2, unit, at] = line["out"] + ours["attack"]
    return found


@kernel
def replies_to(
    fire: Array, unit: int, poses: Array, bounds: Array, habit: Array, mind: Array, samples: int
) -> tuple[Array, Array, Array, Array]:
    """Every enemy pose as a REPLY to the friends other than `unit`, and a fair sample of them.

    `mind` is the enemy's whim, caution and drive; `habit` is the appeal of a pose in itself.
    Returns the replies, the sample, its bounds, and the harm friends expect to do each enemy.
    """
    whim, caution, drive = mind[0], mind[1], mind[2]
    replies = np.zeros(len(poses), REPLY)
    liking, suffered = np.zeros(len(poses)), np.zeros(len(poses))
    for at in range(len(poses)):
        squares, spotted, nearest = 0.0, np.float32(BLOCKED), np.float32(1e6)
        for friend in range(fire.shape[1]):
            nearest = min(nearest, fire[3, friend, at])
            if friend != unit:
                suffered[at] += fire[0, friend, at]
                squares += fire[1, friend, at] ** 2
                spotted = min(spotted, fire[2, friend, at])
        reply = replies[at]
        reply["pose"], reply["spotted"], reply["elsewhere"] = at, spotted, math.sqrt(squares)
        reply["appeal"] = habit[at] - caution * suffered[at] - drive * max(nearest, 4)
        harm = math.sqrt(squares + fire[1, unit, at] ** 2)
        liking[at] = reply["appeal"] + harm - caution * fire[0, unit, at]
    sample = np.zeros(samples * (len(bounds) - 1), REPLY)
    limits, support = np.zeros(len(bounds), np.int64), np.zeros(len(bounds) - 1)
    for enemy in range(len(bounds) - 1):
        draws = 1 if bounds[enemy + 1] - bounds[enemy] == 1 else samples
        limits[enemy + 1] = limits[enemy] + draws
        drawn = _draw(poses, liking, bounds[enemy], bounds[enemy + 1], whim, draws)
        for place in range(draws):
            at = drawn[(place * (1 + 4 * (enemy & 1)) + enemy) % draws]
            sample[limits[enemy] + place] = replies[at]
            sample[limits[enemy] + place]["appeal"] -= liking[at]  # it was drawn by that already
            support[enemy] += suffered[at] / draws
    return replies, sample, limits, support


@kernel
def _draw(poses: Array, liking: Array, first: int, end: int, whim: float, draws: int) -> Array:
    """Evenly spaced quantiles of an enemy's choice of hex, with its best pose in each."""
    best = np.empty(end - first, np.int64)
    count = 0
    for at in range(first, end):
        if at == first or poses[at]["hex"] != poses[at - 1]["hex"]:
            best[count] = at
            count += 1
        elif liking[at] > liking[best[count - 1]] + TIE:
            best[count - 1] = at
    top = -1e30
    for place in range(count):
        top = max(top, liking[best[place]])
    running, total = np.empty(count), 0.0
    for place in range(count):
        total += math.exp((liking[best[place]] - top) / whim)
        running[place] = total
    drawn, place = np.empty(draws, np.int64), 0
    for draw in range(draws):
        while place < count - 1 and running[place] < total * (draw + 0.5) / draws:
            place += 1
        drawn[draw] = best[place]
    return drawn


@kernel
def outlook(
    grid: Array,
    volleys: Array,
    fighters: Array,
    lobs: Array,
    unit: int,
    candidates: Array,
    poses: Array,
    replies: Array,
    bounds: Array,
    mind: Array,
    scenes: int,
) -> tuple[Array, Array]:
    """What each candidate pose can expect of each enemy, once that enemy has answered it.

    An enemy takes its best pose in each hex, and favours hexes by a softmax of their worth to it.
    Also returns, for `scenes` joint replies, the best harm dealt and the sum of the harm feared.
    """
    enemies = len(bounds) - 1
    expected = np.zeros((len(candidates), enemies, SEEN + 1), np.float32)
    by_scene = np.zeros((2, len(candidates), scenes), np.float32)
    lines = np.zeros(len(replies), _LINE)
    choices = np.zeros((len(replies), SEEN + 2), np.float32)
    first_enemy = len(fighters) - enemies
    for number in range(len(candidates)):
        ours = candidates[number]
        moved_on = number == 0 or _apart(ours, candidates[number - 1])
        for enemy in range(enemies):
            first, end = bounds[enemy], bounds[enemy + 1]
            count, held = 0, -1
            for at in range(first, end):
                reply = replies[at]
                theirs = poses[reply["pose"]]
                if moved_on:
                    if at == first or _apart(theirs, poses[replies[at - 1]["pose"]]):
                        _join(lines[at], grid, ours, theirs)
                    else:
                        lines[at] = lines[at - 1]
                line = lines[at]
                guns = kick = harm = lobbed = 0.0
                side = FRONT
                if line["out"] != BLOCKED:
                    guns, kick, side, harm = _trade(
                        volleys, fighters, unit, ours, first_enemy + enemy, theirs, line
                    )
                elif fighters[unit]["lobs"] and reply["spotted"] != BLOCKED:
                    rate = fighters[first_enemy + enemy]["rate"][FRONT, 1]
                    lobbed = rate * _lob(lobs, ours, theirs, line, reply["spotted"])
                overall = math.sqrt(harm * harm + reply["elsewhere"] ** 2)
                feared = overall - reply["elsewhere"]
                for scene in range(at - first, scenes, end - first):
                    by_scene[0, number, scene] = max(by_scene[0, number, scene], guns + kick)
                    by_scene[1, number, scene] += feared
                liking = reply["appeal"] + overall - mind[1] * (guns + kick)
                if theirs["hex"] == ours["hex"]:
                    liking -= 1e3
                if scenes or theirs["hex"] != held:
                    count, held = count + 1, theirs["hex"]
                elif liking <= choices[count - 1, SEEN + 1] + TIE:
                    continue
                row = count - 1
                choices[row, GUNS], choices[row, KICKS], choices[row, LOBS] = guns, kick, lobbed
                choices[row, FLANK] = guns * (side != FRONT)
                choices[row, FEARED], choices[row, RISKED] = feared, harm
                choices[row, SEEN], choices[row, SEEN + 1] = line["out"] != BLOCKED, liking
            _blend(choices, count, mind[0], expected, number, enemy)
    return expected, by_scene


@leaf_kernel
def _lob(lobs: Array, ours: Record, theirs: Record, line: Record, spotted: int) -> float:
    modifier = ours["attack"] + theirs["defence"] + spotted + _INDIRECT
    if line["range"] > FARTHEST or modifier > HARDEST:
        return 0.0
    if sector((line["bearing"] + 360 - 60 * ours["facing"]) % 360) not in (0, 1, 5):
        return 0.0
    return float(lobs[line["range"], max(modifier - EASIEST, 0)])


@leaf_kernel
def _blend(
    choices: Array, count: int, whim: float, expected: Array, number: int, enemy: int
) -> None:
    top, total = -1e30, 0.0
    for row in range(count):
        top = max(top, choices[row, SEEN + 1])
    for row in range(count):
        gap = (choices[row, SEEN + 1] - top) / whim
        if gap > -7:
            weight = math.exp(gap)
            total += weight
            for part in range(SEEN + 1):
                expected[number, enemy, part] += weight * choices[row, part]
    for part in range(SEEN + 1):
        expected[number, enemy, part] /= total
