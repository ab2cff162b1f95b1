"""What the battle report's scripts are given of the coach's findings."""

from collections.abc import Sequence

from sds.battle.poses import Pace
from sds.battle.words import Kind
from sds.model.coverage import PLAYED_KINDS
from sds.phrases import percent, series
from sds.report.coach import Coaching, Swing
from sds.report.coach_advice import advice, route
from sds.report.scene import Json

_KINDS = {
    Kind.MEK: "Meks",
    Kind.PROTOMEK: "ProtoMeks",
    Kind.VEHICLE: "vehicles",
    Kind.VTOL: "VTOLs",
    Kind.INFANTRY: "infantry",
    Kind.BATTLE_ARMOR: "battle armour",
}


def coach_card(coaching: Coaching) -> Json:
    return {
        "swings": [_in_points(swing) for swing in coaching.swings],
        "judged": coaching.moves_judged,
        "kinds": _kinds(),
        "byObjectives": coaching.by_objectives,
        "limits": coaching.limits,
    }


def add_advice(steps: Sequence[Json], coaching: Coaching) -> None:
    """Put each better move on the step that shows the move that was made."""
    moves = {(s["round"], s["unit"]): s for s in steps if s["kind"] == "seen" and "path" in s}
    for rank, mistake in enumerate(coaching.mistakes):
        if step := moves.get((mistake.round, mistake.unit)):
            pose = mistake.case.moves.poses[mistake.better]
            step["why"] = advice(mistake)
            step["advice"] = {
                "rank": rank,
                "path": [[*place] for place in route(mistake.case, mistake.better)],
                "facing": int(pose["facing"]),
                "jump": int(pose["pace"]) >= Pace.JUMP,
            }


def _kinds() -> str:
    judged = series(words for kind, words in _KINDS.items() if kind in PLAYED_KINDS)
    return f"It judges the moves of {judged}, but not their choice of targets."


def _in_points(swing: Swing) -> Json:
    """The three moments are rounded before they are compared, so that the parts add up."""
    before, after = percent(swing.before), percent(swing.after)
    told: Json = {"round": swing.round, "before": before, "after": after}
    if swing.choice is not None:
        expected = percent(swing.before + swing.choice)
        told |= {"choice": expected - before, "dice": after - expected}
    return told
