"""Charges and deaths from above: moves that end in the hex of an enemy that has already moved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from sds.battle import physical
from sds.battle.dice import odds
from sds.battle.gunnery import pose_modifier
from sds.battle.hexes import FACINGS, HALF_TURN, Hex
from sds.battle.moves import Moves, occupancy, reach
from sds.battle.orders import MoveOrder
from sds.battle.paths import Occupant
from sds.battle.poses import Pace, pose_of
from sds.battle.unit import Unit
from sds.battle.words import BACKWARD_STEPS, Feature, Step, Trait
from sds.planner.briefing import appetite
from sds.planner.moving.candidates import Candidates
from sds.planner.moving.refusals import was_refused
from sds.planner.moving.routes import on_edge
from sds.planner.valuing.perils import perils
from sds.planner.valuing.survival import AttackKind, HitSize

_MISSED_DROP_FALLS = 3.0  # a miss is a certain fall from two levels up, onto the back
_MOST_WOODS = 2


@dataclass(frozen=True, slots=True)
class RamOption:
    """One way to ram. The unit is shot at in `waits_in` until the attack is resolved."""

    order: MoveOrder
    summary: str
    path: tuple[Hex, ...]
    waits_in: Hex
    worth: float
    """Of the attack and its risks, in Meks. A unit that rams does not shoot."""


def ram_options(candidates: Candidates, at_least: float) -> Iterator[RamOption]:
    """The rams that are worth more than the shots that the unit would give up."""
    unit, briefing, battle = candidates.unit, candidates.briefing, candidates.briefing.battle
    refused = any(r.move.ram is not None and r.unit == unit.id for r in briefing.turn.rejected)
    if Trait.MAY_RAM not in unit.traits or unit.at.prone or refused:
        return
    if not candidates.briefing.budget.strikes or candidates.intent.exit or candidates.intent.goal:
        return
    farthest = max(unit.mobility.run, unit.mobility.jump)
    for enemy in candidates.prey:
        if enemy.done and enemy.can.rams and 0 < unit.at.hex.distance(enemy.at.hex) <= farthest:
            board, everyone = battle.board, (*battle.friends, *battle.enemies)
            if not enemy.can.upright and on_edge(board, enemy.at.hex, "NEAREST"):
                continue  # a wreck that is driven off the board stops the server; see UPSTREAM.md
            occupants = occupancy(board, unit, everyone)
            occupants[board.index(enemy.at.hex)] = Occupant.PREY.value
            moves = reach(board, unit, occupants, perils(board, unit))
            for index in np.flatnonzero(moves.poses["hex"] == board.index(enemy.at.hex)).tolist():
                option = _option(candidates, enemy, moves, index)
                if (
                    option
                    and option.worth > at_least
                    and not was_refused(briefing, unit, option.order)
                ):
                    yield option


def _option(candidates: Candidates, enemy: Unit, moves: Moves, index: int) -> RamOption | None:
    unit, board, pose = candidates.unit, candidates.board, moves.poses[index]
    order, path = moves.order(index), moves.route(index, unit.at.hex)
    (mark,) = pose_of(board, enemy)
    own, theirs = candidates.own, candidates.briefing.appraise(enemy)
    waits_in = enemy.at.hex.step((order.facing + HALF_TURN) % FACINGS)
    if waits_in not in board:
        return None
    if pose["pace"] >= Pace.JUMP:
        if waits_in.distance(unit.at.hex) >= enemy.at.hex.distance(unit.at.hex):
            return None
        ram = physical.death_from_above(unit, enemy, pose_modifier(pose, mark, 1, 0))
        verb, dealt_as, taken_as = "fall upon", AttackKind.PUNCH, AttackKind.KICK
        on_a_miss = _MISSED_DROP_FALLS * own.fall
    else:
        head_on = BACKWARD_STEPS.isdisjoint(order.steps) and order.steps[-1] is Step.FORWARD
        level = abs(board[waits_in].level - board[enemy.at.hex].level) <= unit.height
        if not (head_on and level) or enemy.at.prone or (unit.can.upright > enemy.can.upright):
            return None
        woods = min(board[enemy.at.hex].amount(Feature.WOODS), _MOST_WOODS)
        ram = physical.charge(unit, enemy, int(pose["hexes"]), pose_modifier(pose, mark, 1, woods))
        verb, dealt_as, taken_as, on_a_miss = "charge", AttackKind.FRONT, AttackKind.FRONT, 0.0
    dealt = ram.damage * float(theirs.worth.rates[dealt_as, HitSize.USUAL])
    dealt += theirs.fall_risk(physical.RAMMED_MODIFIER)
    dealt += theirs.shove_loss(physical.drop_behind(board, enemy.at.hex, order.facing))
    taken = ram.damage_taken * float(own.worth.rates[taken_as, HitSize.USUAL])
    taken += own.fall_risk(ram.modifier)
    lands = odds(ram.number)
    worth = lands * (min(dealt, theirs.worth.whole) * appetite(candidates.intent, enemy) - taken)
    worth -= (1 - lands) * on_a_miss + float(pose["falls"] + pose["peril"]) * own.fall
    summary = f"{verb} {enemy.name} in {enemy.at.hex}"
    return RamOption(replace(order, ram=enemy.id), summary, path, waits_in, worth)
