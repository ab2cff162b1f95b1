"""Moves that leave nothing to weigh: a unit leaves the board, ejects, or is only a pilot."""

from sds.battle.orders import MoveOrder
from sds.battle.unit import Unit
from sds.battle.words import Kind, Step, Trait
from sds.planner.briefing import Briefing
from sds.planner.decision import Activation, Choice
from sds.planner.moving import routes
from sds.planner.moving.refusals import was_refused


def parting_order(briefing: Briefing, unit: Unit) -> Activation | None:
    intent, stance = briefing.intent(unit), unit.at
    at_its_exit = intent.exit and routes.on_edge(briefing.battle.board, stance.hex, intent.exit)
    may_eject = unit.kind is Kind.MEK and Trait.MAY_EJECT in unit.traits
    steps: tuple[Step, ...]
    if not unit.can.fights:
        steps, summary = (), "waits to be picked up"
    elif at_its_exit and not intent.lingers and Trait.MAY_FLEE in unit.traits:
        steps, summary = (Step.FLEE,), "leaves the board"
    elif may_eject and not (unit.mobile or unit.armed or Trait.HIDDEN in unit.traits):
        steps, summary = (Step.EJECT,), "ejects"
    else:
        return None
    choice = Choice(summary, (), (stance.hex,), stance.facing)
    order = MoveOrder(steps, stance.hex, stance.facing)
    if steps and was_refused(briefing, unit, order):
        return None
    return Activation(unit.id, order, intent.tactic, (choice,))
