"""Terms for units that do not fight as Meks do: troops, trucks and convoys."""

import numpy as np

from sds.battle.jit import Array
from sds.battle.words import Trait
from sds.planner.moving import routes
from sds.planner.moving.candidates import Candidates, Exchange
from sds.planner.terms.registry import exchange_term, position_term

_WOODS_SHELTER = 0.6  # beside a building that stops everything
_NEAR_THE_FIGHT = 6  # hexes beyond their range, which an enemy may cover in a round
_FAR_OFF = 12  # hexes, beyond which only a shot keeps troops where they are
_CONVOY_LENGTH = 3  # hexes by which a unit may lead the last of its convoy


@position_term("is less within the enemy's range")
def keep_away(candidates: Candidates) -> Array | None:
    """For a unit with nothing to fight with, the hexes by which an enemy could have it in range."""
    if not candidates.defenceless or not candidates.enemies:
        return None
    reaches = np.array([[enemy.longest_range + enemy.mobility.run] for enemy in candidates.enemies])
    margin: Array = np.minimum(candidates.ranges - reaches - 1.0, 0.0).min(axis=0)
    return margin


@position_term("has better shelter")
def shelter(candidates: Candidates) -> Array | None:
    """For troops, the protection of the building or the woods that they end in. Unless they
    have ground to hold, it counts only near the enemy, so that they do not sit the fight out."""
    unit, intent = candidates.unit, candidates.intent
    if not unit.can.squad or intent.exit or intent.searching or unit in candidates.briefing.lifts:
        return None
    wooded = candidates.grid["leaves"].ravel()[candidates.hexes] > 0
    protection: Array = np.maximum(1.0 - candidates.poses["exposure"], _WOODS_SHELTER * wooded)
    if candidates.prey and not (intent.goal or intent.post):
        protection *= candidates.nearest <= min(unit.longest_range + _NEAR_THE_FIGHT, _FAR_OFF)
    return protection / (1 + intent.pressure)


@position_term("is better placed to climb a Mek")
def anti_mek(candidates: Candidates) -> Array | None:
    """For troops that can climb a Mek, ending in its hex to attack its legs or swarm it."""
    if Trait.ANTI_MEK not in candidates.unit.traits or not candidates.enemies:
        return None
    meks = np.array([[enemy.can.upright and enemy.done] for enemy in candidates.enemies])
    under: Array = ((candidates.ranges == 0) * meks * candidates.appetites).max(axis=0)
    return under


@position_term("outruns its convoy less")
def convoy(candidates: Candidates) -> Array | None:
    """On a mission to cross the map, the hexes by which it outruns the last of its force."""
    intent, board = candidates.intent, candidates.board
    if not intent.exit or not intent.in_convoy:
        return None
    to_go = routes.rows_from(board, intent.exit)
    behind = [
        to_go[board.index(unit.at.hex)] - unit.mobility.walk * (not unit.done)
        for unit in intent.comrades
        if unit.mobile and candidates.briefing.intent(unit).exit == intent.exit
    ]
    if not behind:
        return None
    lead: Array = np.maximum(max(behind) - to_go[candidates.hexes] - _CONVOY_LENGTH, 0.0)
    return -lead


@exchange_term("puts its troops down more safely")
def drop_site(exchange: Exchange) -> Array | None:
    """For a carrier that unloads, the harm that enemies who see the hex could do to the troops."""
    candidates = exchange.candidates
    if candidates.unloading is None:
        return None
    appraise = candidates.briefing.appraise
    damage = np.array(
        [
            np.append(appraise(enemy).by_range, 0).take(np.maximum(ranges, 1), mode="clip")
            for enemy, ranges in zip(candidates.enemies, candidates.ranges, strict=True)
        ]
    )
    harm: Array = (damage[:, exchange.among] * exchange.expected["seen"]).sum(axis=0, dtype=float)
    return harm * -appraise(candidates.unloading).blast_rate
