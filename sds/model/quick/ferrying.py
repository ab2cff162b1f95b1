"""Slow troops begin the game in a carrier, which puts them down when it nears the enemy."""

from sds.rules.codes import NONE, STEP
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.routes import plot
from sds.rules.state import State
from sds.rules.transport import board_carrier, ferry, has_room_for, may_stop

_SLOW = 1
_DROP_RANGE = 10
_LAST_ROUND_ABOARD = 3  # a carrier that fights from afar would never get near


@rule
def start_aboard(state: State, troops: Combatant) -> bool:
    """In place of deploying. False unless they are slow and a carrier has room."""
    for carrier in state.units:
        slow = max(troops.design.walk, troops.design.jump) <= _SLOW
        if slow and carrier.in_play and has_room_for(state, carrier, troops):
            board_carrier(state, carrier, troops)
            return True
    return False


@rule
def is_due(state: State, carrier: Combatant, range_to_enemy: int) -> bool:
    """Whether a carrier has troops that it should put down."""
    late = state.table.round_number >= _LAST_ROUND_ABOARD
    return carrier.vehicle.passengers > 0 and (late or range_to_enemy <= _DROP_RANGE)


@rule
def put_down(state: State, carrier: Combatant) -> bool:
    """Follow the table's route and unload at its end, or else have a VTOL land where it is to do
    so. If neither can be done it makes no move, and the route may have been lost."""
    for landing in range(1 + carrier.design.flies):
        for index in range(carrier.elevation * landing):
            state.table.route[index].step = STEP.DOWN
        if landing and plot(state, carrier, carrier.elevation, NONE) != NONE:
            return False
        for troops in state.units:
            if may_stop(state, carrier, troops, False):
                ferry(state, carrier, troops, False)
                return True
    return False
