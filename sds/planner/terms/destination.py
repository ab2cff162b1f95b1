"""Terms for getting where the unit's tactic or its orders want it."""

import numpy as np

from sds.battle.hexes import FULL_CIRCLE, Hex, middle
from sds.battle.jit import Array
from sds.battle.poses import top_of
from sds.battle.sight import bearing_to
from sds.battle.terrain import distances
from sds.battle.unit import Unit
from sds.battle.words import Trait
from sds.planner.moving import routes
from sds.planner.moving.candidates import Candidates
from sds.planner.terms.registry import position_term
from sds.planner.ties import best_of
from sds.planner.weights import Parameter
from sds.tactics.ground import enemy_ground
from sds.tactics.intent import Hand
from sds.tactics.play import gap

_SECOND_CHOICE = 3  # points that a unit will go out of its way for the force's chosen enemy
_RANGE_THAT_HALVES_APPEAL = 6
_PERCENT = 100  # keeps the differences between small rates well above a tie
_MARCHING = 3.5  # how much harder it goes on while no enemy could have a good shot at it
_FORDING = 2.5  # and when it is out of range, with water between
_ORDERED = 4  # how much harder it goes for an enemy that orders name
_BREAKING_THROUGH = 18  # about as keen as for an ordered hex, so that a river or a wall is crossed
_BRAWLER_S_SIGHTS = 12  # hexes
_LULL, _MOST_IDLE_ROUNDS, _LONGEST_CHASE = 2, 3, 5  # rounds
_AS_GOOD_AS_WON = 0.9
_A_SWERVE = 0.002  # points a degree, so that of many moves as good it takes the straightest
_A_WRECK = 60  # points that an unarmed unit goes round rather than lose all that it is worth
_SEARCHING = 0.15  # how much a search matters, beside an ordered hex
_SAFE_WARD = 14  # hexes from the enemy
_WARD_S_HASTE, _GUARD_S_HASTE = 2.0, 12.0
_IN_THE_WAY = 1  # hexes that going by a guard may add to the way from the enemy to the friend
_NOT_IN_FRONT = 3  # hexes astray, for a guard that is no nearer the enemy than the friend is
_SWING = 7  # hexes that a flanking force goes wide
_ORDERED_SWING = 1.5
_QUARTER_CIRCLE = FULL_CIRCLE / 4
_FLANK_S_BREADTH = 1  # hexes
_FOOTHOLD_HASTE = 2


@position_term("gets nearer to a good firing place")
def approach(candidates: Candidates) -> Array | None:
    """Progress toward a place with a shot at the enemy that its force can best harm. It counts far
    more for a fit unit whose best weapon is a physical one, once it is near the enemy, and for one
    that a building or water keeps out of range. A side that has won gives up a hopeless chase."""
    intent, board = candidates.intent, candidates.board
    if intent.goal or intent.exit or not candidates.prey or _is_outrun(candidates):
        return None

    def appeal(enemy: Unit) -> float:
        away = candidates.force_centre.distance(enemy.at.hex)
        rate = candidates.briefing.appraise(enemy).rate
        return _PERCENT * rate / (_RANGE_THAT_HALVES_APPEAL + away)

    dry = [enemy for enemy in candidates.prey if top_of(board, enemy) >= board[enemy.at.hex].level]
    dry = [
        enemy for enemy in dry if enemy.id not in intent.harmless or enemy.id in intent.attack
    ] or dry
    prey = [enemy for enemy in dry if enemy.id in intent.attack] or dry or candidates.prey
    choice = best_of(prey, appeal)
    marks = tuple(
        routes.Mark(board.index(e.at.hex), top_of(board, e), _SECOND_CHOICE * (e is not choice))
        for e in prey
    )
    field = routes.toward_shots(board, candidates.unit, marks, candidates.fighting_range)
    progress = candidates.progress(field)
    progress -= _A_SWERVE * candidates.off_course(bearing_to(candidates.unit.at.hex, choice.at.hex))
    through = candidates.poses["inside"] & (not candidates.unit.can.squad)
    if through.any() and (way_round := progress[~through].max(initial=0)) >= 1:
        progress = np.minimum(progress, way_round)  # haste is no reason to go through a wall
    urge = _urge(candidates, gap([candidates.unit], prey), progress)
    return progress * (urge * (_ORDERED if choice.id in intent.attack else 1))


def _urge(candidates: Candidates, away: int, progress: Array) -> float:
    """How keen it is to get nearer to an enemy so many hexes away."""
    unit, poses = candidates.unit, candidates.poses
    fit = Trait.CRIPPLED not in unit.traits
    brawls = fit and candidates.own.is_brawler and away <= _BRAWLER_S_SIGHTS
    walled_in = not unit.can.squad and _is_only_way(poses["inside"], progress)
    fords = fit and _is_only_way(poses["soaks"] > 0, progress)
    return max(
        1 + candidates.urgency + _left_out(candidates),
        0 if candidates.intent.post else _MARCHING * _share_out_of_reach(candidates),
        _BREAKING_THROUGH * (brawls or (walled_in and away > unit.longest_range)),
        _FORDING * (fords and away > candidates.own.useful_range),
    )


def _share_out_of_reach(candidates: Candidates) -> float:
    """Of the enemy's firepower, the share that cannot be brought to bear on it in this round."""
    here, briefing = candidates.unit.at.hex, candidates.briefing
    enemies = [briefing.appraise(enemy) for enemy in candidates.enemies]
    far = (e for e in enemies if here.distance(e.unit.at.hex) > e.useful_range + e.unit.top_speed)
    return sum(enemy.firepower for enemy in far) / sum(enemy.firepower for enemy in enemies)


def _left_out(candidates: Candidates) -> float:
    """The added urge of a unit that has had no shot while its friends fight."""
    memory, now = candidates.briefing.command.memory, candidates.briefing.battle.round
    latest = max(memory.fought.values(), default=0)
    if candidates.intent.post or now - latest > _LULL:
        return 0.0
    idle = min(latest - memory.fired.get(candidates.unit.id, 0), _MOST_IDLE_ROUNDS)
    return candidates.weights[Parameter.JOINING] * idle


def _is_outrun(candidates: Candidates) -> bool:
    """Whether its side is well ahead, and all that is left of the enemy has kept out of its reach
    for some rounds by being faster."""
    briefing, unit = candidates.briefing, candidates.unit
    memory, now = briefing.command.memory, briefing.battle.round
    chased = now - memory.fired.get(unit.id, max(memory.fought.values(), default=now))
    if chased <= _LONGEST_CHASE or briefing.chance < _AS_GOOD_AS_WON or candidates.intent.attack:
        return False
    return all(
        enemy.top_speed > unit.top_speed + 1
        and (contact := memory.contacts.get(enemy.id)) is not None
        and now - contact.stirred <= _LULL
        for enemy in candidates.prey
    )


def _is_only_way(these: Array, progress: Array) -> bool:
    """Whether a unit can get nearer only by one of these moves."""
    return bool(these.any() and progress[~these].max(initial=0) < 1 <= progress[these].max())


@position_term("gets nearer to where it is going")
def goal(candidates: Candidates) -> Array | None:
    """Progress toward an edge that it is to leave by, an ordered hex, or the place to search.
    A unit with nothing to fight with goes round the enemy's guns."""
    intent, board, unit = candidates.intent, candidates.board, candidates.unit
    if intent.exit:
        field, haste = routes.toward_edge(board, unit, intent.exit), 1.0
    elif intent.goal and not (intent.searching and candidates.defenceless):
        field = routes.toward_hex(board, unit, intent.goal, intent.slack)
        haste = _SEARCHING if intent.searching else 1.0
    else:
        return None
    if candidates.defenceless and candidates.enemies:
        field = routes.with_tolls(board, unit, field, _tolls(candidates))
    return candidates.progress(field) * (haste * intent.haste)


def _tolls(candidates: Candidates) -> Array:
    """In points, the fire that a unit can expect for each hex that it drives through. Each enemy
    is taken to walk toward it."""
    briefing, board, own = candidates.briefing, candidates.board, candidates.own
    every, damage = np.arange(len(board.hexes)), np.zeros(len(board.hexes))
    for enemy in briefing.battle.combatants:
        ranges = distances(candidates.grid, board.index(enemy.at.hex), every) - enemy.mobility.walk
        within = np.maximum.accumulate(briefing.appraise(enemy).by_range[::-1])[::-1]
        damage += np.append(within, 0).take(ranges, mode="clip")
    lost = np.minimum(damage * own.rate / own.worth.whole, 1.0)
    tolls: Array = lost * _A_WRECK / max(candidates.unit.mobility.run, 1)
    return tolls


@position_term("is better placed for the screen")
def screen(candidates: Candidates) -> Array | None:
    """Standing between a friend and its nearest enemy, or for that friend, keeping far off."""
    ward = candidates.intent.ward
    if ward is None or not candidates.enemies:
        return None
    if ward is candidates.unit:
        safety: Array = np.minimum(candidates.nearest, _SAFE_WARD)
        return _WARD_S_HASTE * safety
    threat = min(candidates.enemies, key=lambda enemy: enemy.at.hex.distance(ward.at.hex))
    apart, to_threat = ward.at.hex.distance(threat.at.hex), candidates.distances_to(threat.at.hex)
    aside = np.maximum(candidates.distances_to(ward.at.hex) + to_threat - apart - _IN_THE_WAY, 0)
    astray: Array = aside + _NOT_IN_FRONT * (to_threat >= apart)
    return astray * (-_GUARD_S_HASTE if candidates.intent.guards_closely else -1.0)


@position_term("gets farther round the flank", by_tactic=True)
def swing(candidates: Candidates) -> Array | None:
    """Progress round the enemy, by the side that its force has chosen or been ordered to take."""
    intent, ours = candidates.intent, candidates.force_centre
    if not candidates.prey:
        return None
    if not intent.flank:
        return _toward_post(candidates, _FLANK_S_BREADTH)
    theirs = middle([enemy.at.hex for enemy in candidates.prey])
    rows, columns = np.divmod(candidates.hexes, candidates.board.width)
    ahead = np.array([theirs.x - ours.x, theirs.y - ours.y])
    east, south = ahead / max(float(np.hypot(*ahead)), 1.0)
    to_the_left = south * (columns - ours.x) - east * (rows - ours.y)
    way: Array = np.minimum(to_the_left * (1 if intent.flank is Hand.LEFT else -1), _SWING)
    return way * (_ORDERED_SWING * _still_to_swing(candidates, theirs))


def _toward_post(candidates: Candidates, slack: int) -> Array | None:
    post = candidates.intent.post
    if post is None or not candidates.composure:
        return None
    field = routes.toward_post(candidates.board, candidates.unit, post, slack)
    return candidates.composure * candidates.progress(field)


def _still_to_swing(candidates: Candidates, theirs: Hex) -> float:
    """The share of a quarter circle round the enemy that an ordered force has yet to go. It is
    measured from the enemy's front, which faces away from where the enemy deployed."""
    board, ours = candidates.board, candidates.force_centre
    lair = enemy_ground(candidates.briefing.battle)
    front = Hex(board.width - 1 - lair.x, board.height - 1 - lair.y)
    turned = (bearing_to(theirs, ours) - bearing_to(lair, front)) % FULL_CIRCLE
    if candidates.intent.flank is Hand.RIGHT:
        turned = FULL_CIRCLE - turned
    gone = turned if turned <= FULL_CIRCLE / 2 else 0
    return max(1 - gone / _QUARTER_CIRCLE, 0.0)


@position_term("gets nearer to good ground", by_tactic=True)
def foothold(candidates: Candidates) -> Array | None:
    """Progress toward its hex of the ground that its force has chosen, until it must press.
    Until an enemy is seen no ground is chosen, and any cover will do."""
    if not candidates.enemies and candidates.composure:
        cover = routes.toward_cover(candidates.board, candidates.unit)
        return _FOOTHOLD_HASTE * candidates.composure * candidates.progress(cover)
    progress = _toward_post(candidates, 0)
    return None if progress is None else _FOOTHOLD_HASTE * progress


@position_term("keeps its distance better", by_tactic=True)
def standoff(candidates: Candidates) -> Array | None:
    """The hexes by which the nearest enemy is inside the range that it seeks."""
    if not candidates.prey or not candidates.composure:
        return None
    inside: Array = np.minimum(candidates.nearest - candidates.fighting_range, 0.0)
    in_line = candidates.intent.post is not None
    share = 1.0 if in_line else candidates.weights[Parameter.GIVING_GROUND]
    return inside * (share * candidates.composure)
