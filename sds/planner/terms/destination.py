"""Terms for getting where the unit's tactic or its orders want it."""

import numpy as np

from sds.battle.hexes import middle
from sds.battle.jit import Array
from sds.battle.poses import top_of
from sds.battle.unit import Unit
from sds.planner import routes
from sds.planner.candidates import Candidates
from sds.planner.terms.registry import position_term
from sds.planner.ties import best_of
from sds.planner.weights import Parameter

_SECOND_CHOICE = 3  # points that a unit will go out of its way for the force's chosen enemy
_RANGE_THAT_HALVES_APPEAL = 6
_PERCENT = 100  # keeps the differences between small rates well above a tie
_ORDERED = 4  # how much harder it goes for an enemy that orders name
_SEARCHING = 0.15  # how much a search matters, beside an ordered hex
_SAFE_WARD = 14  # hexes from the enemy
_WARD_S_HASTE = 2.0
_SWING = 7  # hexes that a flanking force goes wide
_FOOTHOLD_HASTE = 2


@position_term("closes on the enemy")
def approach(candidates: Candidates) -> Array | None:
    """Progress toward a place with a shot at the enemy that its force can best harm."""
    intent, board = candidates.intent, candidates.board
    if intent.goal or intent.exit or not candidates.prey:
        return None

    def appeal(enemy: Unit) -> float:
        away = candidates.force_centre.distance(enemy.at.hex)
        rate = candidates.briefing.appraise(enemy).rate
        return _PERCENT * rate / (_RANGE_THAT_HALVES_APPEAL + away)

    dry = [enemy for enemy in candidates.prey if top_of(board, enemy) >= board[enemy.at.hex].level]
    prey = [enemy for enemy in dry if enemy.id in intent.attack] or dry or candidates.prey
    choice = best_of(prey, appeal)
    marks = tuple(
        routes.Mark(board.index(e.at.hex), top_of(board, e), _SECOND_CHOICE * (e is not choice))
        for e in prey
    )
    field = routes.toward_shots(board, candidates.unit, marks, candidates.fighting_range)
    urge = 1 + candidates.weights[Parameter.IMPATIENCE] * intent.pressure
    return candidates.progress(field) * (urge * (_ORDERED if choice.id in intent.attack else 1))


@position_term("heads where it was sent")
def goal(candidates: Candidates) -> Array | None:
    """Progress toward an edge that it is to leave by, an ordered hex, or the place to search."""
    intent, board, unit = candidates.intent, candidates.board, candidates.unit
    if intent.exit:
        return candidates.progress(routes.toward_edge(board, unit, intent.exit))
    if intent.goal:
        field = routes.toward_hex(board, unit, intent.goal, intent.slack)
        return candidates.progress(field) * (_SEARCHING if intent.searching else 1.0)
    return None


@position_term("shields a friend")
def screen(candidates: Candidates) -> Array | None:
    """Standing between a friend and its nearest enemy, or for that friend, keeping far off."""
    ward = candidates.intent.ward
    if ward is None or not candidates.enemies:
        return None
    if ward is candidates.unit:
        safety: Array = np.minimum(candidates.nearest, _SAFE_WARD)
        return _WARD_S_HASTE * safety
    threat = min(candidates.enemies, key=lambda enemy: enemy.at.hex.distance(ward.at.hex))
    return -1.0 * candidates.distances_to(middle([ward.at.hex, threat.at.hex]))


@position_term("goes wide round the flank", by_tactic=True)
def swing(candidates: Candidates) -> Array | None:
    """The hexes that it goes wide of the enemy, on its force's side, until the two are close."""
    if not candidates.prey or candidates.intent.pressure:
        return None
    board, ours = candidates.board, candidates.force_centre
    theirs = middle([enemy.at.hex for enemy in candidates.prey])
    if ours.distance(theirs) <= _SWING:
        return None
    rows, columns = np.divmod(candidates.hexes, board.width)
    if candidates.briefing.command.home_edge() in ("E", "W"):
        across, our_line, their_line, breadth = rows, ours.y, theirs.y, board.height
    else:
        across, our_line, their_line, breadth = columns, ours.x, theirs.x, board.width
    room = breadth / 2 - their_line
    side = 1.0 if our_line - their_line + room / 2 >= 0 else -1.0
    wide: Array = np.minimum(side * (across - their_line), _SWING)
    return wide


@position_term("makes for good ground", by_tactic=True)
def foothold(candidates: Candidates) -> Array | None:
    """Progress toward woods, height or a rise to stand behind, while there is no need to press."""
    if candidates.intent.pressure:
        return None
    field = routes.toward_cover(candidates.board, candidates.unit)
    return _FOOTHOLD_HASTE * candidates.progress(field)


@position_term("keeps its distance", by_tactic=True)
def standoff(candidates: Candidates) -> Array | None:
    """The hexes by which the nearest enemy is inside the range that it seeks."""
    if not candidates.prey or candidates.intent.pressure:
        return None
    inside: Array = np.minimum(candidates.nearest - candidates.fighting_range, 0.0)
    return inside
