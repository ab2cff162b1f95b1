"""Gathers all that the battle report shows of a recording."""

from dataclasses import asdict

from sds.errors import SdsError
from sds.report.coach import Coaching, coach
from sds.report.coach_page import add_advice, coach_card
from sds.report.ending import ending_of
from sds.report.scene import Json
from sds.report.scorecard import scorecard
from sds.report.sides import names_in, renamed
from sds.report.steps import Steps
from sds.report.story import line_up, turning_points
from sds.wire.recording import Recording
from sds.wire.v1 import bot_pb2

_UNCOACHED = "This page was written without the coach. To add it, run sds report on the recording."


def replay(recording: Recording, *, coached: bool = False) -> Json:
    """Everything that the battle report's scripts draw."""
    names = names_in(recording)
    builder = Steps(names)
    for event in renamed(recording.events(), names):
        if isinstance(event, bot_pb2.Instruction):
            builder.add_instruction(event)
        else:
            builder.add_activation(event)
    if not builder.steps:
        raise SdsError("The recording ends before its first turn, so there is nothing to show.")
    coaching = coach(recording, names) if coached else Coaching(limits=[_UNCOACHED])
    add_advice(builder.steps, coaching)
    chances = {swing.round: (swing.before, swing.after) for swing in coaching.swings}
    units = builder.identities.values()
    fielded = sum(unit["value"] for unit in units)
    return {
        "player": names.ours,
        "opponent": names.theirs,
        "started": recording.started,
        "ending": asdict(ending_of(recording, names)),
        "lineUp": line_up(recording.player or "SDS", names, units, builder.double_blind),
        "turningPoints": turning_points(builder.results, names, fielded, chances),
        "objectives": [asdict(line) for line in scorecard(recording, names).lines],
        "changes": builder.tactics.changes,
        "coach": coach_card(coaching),
        "cutOff": recording.cut_off,
        "doubleBlind": builder.double_blind,
        "grounds": builder.maps.grounds,
        "boards": builder.maps.boards,
        "units": builder.identities,
        "glossary": builder.glossary,
        "steps": builder.steps,
    }
