"""The term for a Mek that troops are swarming."""

import numpy as np

from sds.battle.dice import odds
from sds.battle.jit import Array
from sds.battle.poses import Pace
from sds.planner.moving.candidates import Candidates
from sds.planner.terms.registry import position_term
from sds.planner.valuing.swarms import harm_of_swarm, swarm_on

_JUMP_MODIFIER = 4  # to the piloting roll by which a landing throws troops off
_DROWNING_DEPTH = 2
_LYING_DOWN = 1.0  # in rounds of fire, for the poor shots and the getting up


@position_term("may be rid of the troops that swarm it")
def dislodging(candidates: Candidates) -> Array | None:
    """For a swarmed Mek, the harm that it is spared by a jump, by wading in over the heads of
    unarmoured troops, or by throwing itself down, less what that fall costs it."""
    unit, briefing, poses = candidates.unit, candidates.briefing, candidates.poses
    swarm = swarm_on(briefing.battle, unit)
    if swarm is None or not unit.can.upright or unit.at.prone:
        return None
    cell, piloting = candidates.grid.ravel()[candidates.hexes], unit.crew.piloting
    falls = poses["prone"] * odds(piloting)
    rid = np.maximum(falls, (poses["pace"] >= Pace.JUMP) * odds(piloting + _JUMP_MODIFIER))
    if swarm.can.troops:
        wades = (poses["soaks"] > 0) & (cell["depth"] >= _DROWNING_DEPTH)
        rid = np.maximum(rid, wades & (poses["top"] < cell["level"]))
    a_fall = candidates.own.fall * candidates.weights["falls"] * briefing.prudence
    gain = rid * harm_of_swarm(briefing, unit, swarm) - falls * a_fall
    worth: Array = gain / candidates.stake - _LYING_DOWN * poses["prone"]
    return worth
