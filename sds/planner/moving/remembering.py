"""What a move leaves in the memory, so that the next one does not undo it."""

from sds.battle.sight import bearing_to
from sds.planner.decision import Activation
from sds.planner.moving.candidates import Candidates


def remember_move(candidates: Candidates, chosen: Activation) -> None:
    """Note the unit's heading. A force whose patience has run out gives up the ground that it held,
    or its first shot would send it back there."""
    memory, unit = candidates.briefing.command.memory, candidates.unit
    start, end = unit.at.hex, chosen.choices[0].path[-1]
    memory.headings.pop(unit.id, None)
    if end != start:
        memory.headings[unit.id] = bearing_to(start, end)
    scheme = memory.schemes.get(unit.force)
    if scheme and scheme.posts and not (scheme.route or candidates.composure):
        memory.schemes[unit.force] = scheme._replace(account="having waited long enough", posts={})
