"""Has a turn-order system decide the turns of a game in the model."""

from sds.battle.state import Phase
from sds.battle.unit import Unit
from sds.initiative.hosted import Facts, TurnOrder
from sds.model.game import Game, Ordering
from sds.model.position import QueuedTurn
from sds.rules.codes import NONE


def ordering_by(system: TurnOrder) -> Ordering:
    def order(game: Game) -> tuple[QueuedTurn, ...] | None:
        if game.phase is Phase.DEPLOYMENT:
            return None
        position = game.position
        units = [u for u in game.battle(0).units if u.in_play and u.id in position.indices]
        forces = sorted({(int(position.unit(unit.id).side), unit.force) for unit in units})
        facts = [_facts(game, unit, forces) for unit in units]
        ruling = system.rule(game.round, game.phase.name, facts)
        return (
            tuple(QueuedTurn(side, frozenset(units) or None) for side, *units in ruling.turns)
            or None
        )

    return order


def _facts(game: Game, unit: Unit, forces: list[tuple[int, str]]) -> Facts:
    """A unit as the referee of a hosted game is told of it."""
    row, since = game.position.unit(unit.id), game.round - (game.phase is Phase.MOVEMENT)
    side, components = int(row.side), unit.internals.components if unit.internals else ()
    return {
        "id": unit.id,
        "name": unit.name,
        "player": side,
        "owner": unit.owner,
        "team": side + 1,
        "bonus": 0,
        "force": unit.force,
        "force_id": forces.index((side, unit.force)),
        "acts": not unit.done,
        "alone": False,
        "piloting": int(row.crew.piloting),
        "battle_value": unit.battle_value,
        "speed": unit.mobility.run,
        "points": sum(at.armor + at.rear_armor + at.structure for at in unit.locations),
        "criticals": sum(component.hits for component in components),
        "fell": bool(row.fell_in != NONE and row.fell_in >= since),
    }
