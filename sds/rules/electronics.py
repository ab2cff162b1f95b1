"""What ECM jams, and what C3 networks and Narc pods do where it does not."""

from sds.battle.sight import BLOCKED, ECM_RADIUS, bearing, nearest_facing, next_on_line, span
from sds.rules.codes import GADGET
from sds.rules.combatant import Combatant
from sds.rules.compiling import rule
from sds.rules.places import distance_between, pose_of, view_between
from sds.rules.ratings import are_enemies, has_ecm, is_awake, is_hidden, is_on_board
from sds.rules.state import State
from sds.rules.systems import among

NO_POD, FRESH_POD, LIVE_POD = range(3)
"""A Narc pod begins to transmit in the round after it strikes."""
NARC_BONUS = 2  # on the cluster table


@rule
def is_jammed(state: State, unit: Combatant, start: Combatant, end: Combatant) -> bool:
    """Whether the line between two units passes within reach of ECM that is hostile to a unit. A
    line along hexsides has two lanes, and is traced from each end to take in both."""
    for enemy in state.units:
        jams = has_ecm(enemy) and are_enemies(unit, enemy)
        if jams and (_passes_near(start, end, enemy) or _passes_near(end, start, enemy)):
            return True
    return False


@rule
def is_narced(unit: Combatant) -> bool:
    """A pod is lost with the location that it is on."""
    narced = False
    for part in unit.locations:
        narced |= part.pod == LIVE_POD and not part.lost
    return narced


@rule
def is_linked(state: State, unit: Combatant) -> bool:
    """Whether a unit's C3 computer works, and has a master if it needs one."""
    mastered = not among(unit.systems.gadgets, GADGET.C3_SLAVE)
    for other in state.units:
        if _is_member(unit, other) and among(other.systems.gadgets, GADGET.C3_MASTER):
            mastered |= not is_jammed(state, unit, unit, other)
    return mastered and _is_member(unit, unit) and not is_jammed(state, unit, unit, unit)


@rule
def spotting_range(state: State, unit: Combatant, target: Combatant) -> int:
    """The distance to a target from the nearest in a unit's network that sees it, itself too."""
    nearest = distance_between(unit, target)
    for other in state.units:
        if not (_is_member(unit, other) and distance_between(other, target) < nearest):
            continue
        sees = view_between(state.grid, pose_of(other), pose_of(target)).outward != BLOCKED
        linked = is_linked(state, unit) and is_linked(state, other)
        if sees and linked and not is_jammed(state, unit, unit, other):
            nearest = distance_between(other, target)
    return nearest


@rule
def has_c3(unit: Combatant) -> bool:
    return unit.systems.gadgets >> GADGET.C3_SLAVE > 0


@rule
def _is_member(unit: Combatant, other: Combatant) -> bool:
    """Stealth armour that is on cuts its wearer off."""
    if not unit.network or other.network != unit.network or other.side != unit.side:
        return False
    return has_c3(other) and is_on_board(other) and is_awake(other) and not is_hidden(other)


@rule
def _passes_near(start: Combatant, end: Combatant, jammer: Combatant) -> bool:
    dq, dr, q, r = end.q - start.q, end.r - start.r, 0, 0
    for _ in range(2 * span(dq, dr) + 1):
        if span(start.q + q - jammer.q, start.r + r - jammer.r) <= ECM_RADIUS:
            return True
        if q == dq and r == dr:
            break
        q, r = next_on_line(q, r, dq, dr, nearest_facing(bearing(dq, dr)))
    return False
