"""Has a turn-order system decide the turns of a game in the model."""

from sds.battle.state import Phase
from sds.megamek.turn_order import Facts, TurnOrder
from sds.model.combatant import Combatant
from sds.model.events import Fall
from sds.model.game import Ordering
from sds.model.ratings import run_of
from sds.model.state import Go, State
from sds.model.value import battle_value_of


def ordering_by(system: TurnOrder) -> Ordering:
    def order(state: State) -> tuple[Go, ...] | None:
        if state.phase is Phase.DEPLOYMENT:
            return None
        forces = sorted({(unit.side, unit.design.unit.force) for unit in state.in_play()})
        facts = [_facts(state, unit, forces) for unit in state.in_play()]
        ruling = system.rule(state.round, state.phase.name, facts)
        return tuple(Go(side, frozenset(units) or None) for side, *units in ruling.turns) or None

    return order


def _facts(state: State, unit: Combatant, forces: list[tuple[int, str]]) -> Facts:
    """A unit as the referee of a hosted game is told of it."""
    force = unit.design.unit.force
    since = state.round - (state.phase is Phase.MOVEMENT)
    return {
        "id": unit.id,
        "name": unit.name,
        "player": unit.side,
        "owner": state.seats[unit.side].name,
        "team": unit.side + 1,
        "bonus": 0,
        "force": force,
        "force_id": forces.index((unit.side, force)),
        "acts": not unit.done,
        "alone": False,
        "piloting": unit.design.internals.piloting,
        "battle_value": battle_value_of(unit),
        "speed": run_of(unit),
        "points": sum(
            sum(table.values()) for table in (unit.armor, unit.rear_armor, unit.structure)
        ),
        "criticals": sum(unit.wear.hits),
        "fell": any(
            event.round >= since and isinstance(event.what, Fall) and event.what.unit == unit.id
            for event in state.events
        ),
    }
