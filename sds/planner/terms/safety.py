"""Terms for dangers other than this round's gunfire."""

from collections.abc import Iterator

import numpy as np

from sds.battle import physical
from sds.battle.dice import odds, odds_of_each
from sds.battle.jit import Array
from sds.battle.limbs import legs_of
from sds.battle.poses import Pace, top_of
from sds.battle.unit import Unit
from sds.planner.foreseeing import brinks
from sds.planner.moving import routes
from sds.planner.moving.candidates import Candidates
from sds.planner.moving.shelling import blast_damage
from sds.planner.terms.registry import position_term

_STILL_IN_FLIGHT = 0.7  # the share of a shell that is feared before the round in which it lands
_LAMED = 0.5  # the share of its worth that a Mek loses with a leg
_USUAL_MOVE_MODIFIER = 1
_BEST_SHOTS = 1.5  # as a multiple of its usual fire
_TURNS_IN_A_CHARGE = 1


@position_term("risks fewer mishaps on the way")
def hazards(candidates: Candidates) -> Array | None:
    """What ice, bog, fire, magma, mines and failing boosters are expected to cost it."""
    peril: Array = candidates.poses["peril"].astype(float)
    return peril * (-candidates.own.fall / candidates.stake) if peril.any() else None


@position_term("gets nearer to dry land")
def submerged(candidates: Candidates) -> Array | None:
    """Progress out of water that is over its head, where it can neither shoot nor be of use."""
    unit, board = candidates.unit, candidates.board
    if top_of(board, unit) >= board[unit.at.hex].level or unit.at.prone:
        return None
    return candidates.progress(routes.toward_land(board, unit)) / max(unit.mobility.walk, 1)


@position_term("risks less from its own artillery")
def shells(candidates: Candidates) -> Array | None:
    """The damage of its own side's shells, and most of that of those that land in a later round,
    since it may not be able to get away then."""
    battle, own = candidates.briefing.battle, candidates.own
    if not battle.shells:
        return None
    now = blast_damage(battle.board, (shell for shell in battle.shells if shell.rounds == 0))
    later = blast_damage(battle.board, (shell for shell in battle.shells if shell.rounds > 0))
    damage: Array = (now + _STILL_IN_FLIGHT * later)[candidates.hexes]
    return damage * (-own.blast_rate / candidates.stake)


def _within_reach(enemy: Unit, ranges: Array) -> Array:
    """Which poses an enemy stands beside, or can still walk up to."""
    steps = 0 if enemy.done else max(enemy.mobility.walk, enemy.mobility.jump)
    near: Array = ranges <= steps + 1
    return near


@position_term("is less open to a crippling kick")
def maiming(candidates: Candidates) -> Array | None:
    """The risk of losing a leg to one kick from a heavier Mek that has yet to move."""
    unit, briefing = candidates.unit, candidates.briefing
    names = legs_of(unit)
    legs = [p.armor + p.structure for p in unit.locations if p.name in names and p.structure]
    if not legs or not briefing.budget.foresees:
        return None
    risk = None
    for number, enemy in enumerate(candidates.enemies):
        if not enemy.done and (damage := physical.kick_damage(enemy)) >= min(legs):
            needs = physical.kick_number(enemy, briefing.battle.rules) + _USUAL_MOVE_MODIFIER
            lands = odds_of_each(needs + candidates.poses["defence"].astype(int))
            takes_a_leg = sum(damage >= leg for leg in legs) / len(legs)
            near = _within_reach(enemy, candidates.ranges[number])
            risk = np.maximum(near * lands * takes_a_leg, 0.0 if risk is None else risk)
    if risk is None:
        return None
    loss: Array = risk * (-_LAMED * candidates.own.worth.whole / candidates.stake)
    return loss


@position_term("is less open to a charge")
def rammed(candidates: Candidates) -> Array | None:
    """The harm of a charge or a death from above by an enemy that has yet to move, and of being
    driven off a cliff or the map, as far as that is worse than the shots given up for it."""
    unit, briefing = candidates.unit, candidates.briefing
    if not unit.can.rams or not briefing.budget.foresees:
        return None
    worst, rate = None, candidates.own.rate
    for number, enemy in enumerate(candidates.enemies):
        if enemy.done or not enemy.can.upright or not enemy.awake or enemy.at.prone:
            continue
        shots = _BEST_SHOTS * briefing.appraise(enemy).firepower * rate
        shoved = brinks.loss_if_rammed(candidates, enemy)
        for ram, reach in _rams_by(enemy, unit):
            harm = ram.damage * rate + shoved
            tempting = odds(ram.number) * (harm - ram.damage_taken * rate) > shots
            if (exposed := tempting & (candidates.ranges[number] <= reach)).any():
                lands = odds_of_each(ram.number + candidates.poses["defence"].astype(int))
                extra = (lands * harm - shots) * exposed
                worst = np.maximum(extra, 0.0 if worst is None else worst)
    return None if worst is None else worst / -candidates.stake


def _rams_by(enemy: Unit, unit: Unit) -> Iterator[tuple[physical.Ram, int]]:
    """An enemy's rams at a unit that stands still, each with the hexes that it reaches."""
    run, jump = enemy.mobility.run, enemy.mobility.jump
    yield physical.charge(enemy, unit, run - _TURNS_IN_A_CHARGE, Pace.RUN.value), run
    if jump:
        yield physical.death_from_above(enemy, unit, Pace.JUMP.value), jump


@position_term("is less likely to be pushed off a cliff or the map's edge")
def brink(candidates: Candidates) -> Array | None:
    """The risk of being pushed off a cliff, or off the map, by a Mek that can get beside it."""
    if not (
        candidates.enemies and candidates.unit.can.upright and candidates.briefing.budget.foresees
    ):
        return None
    pushed = brinks.loss_if_pushed(candidates)
    if not pushed.any():
        return None
    chance = np.zeros(len(pushed))
    for enemy, ranges in zip(candidates.enemies, candidates.ranges, strict=True):
        if enemy.can.upright and enemy.awake and not enemy.at.prone:
            lands = odds(physical.push_number(enemy) + 2 * _USUAL_MOVE_MODIFIER)
            chance = np.maximum(chance, lands * _within_reach(enemy, ranges))
    if not chance.any():
        return None
    loss: Array = chance * pushed
    return loss / -candidates.stake
