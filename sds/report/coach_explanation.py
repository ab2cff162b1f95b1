"""The coach's opinion of one unit's move, for `sds explain`."""

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import NamedTuple

from sds.errors import SdsError
from sds.planner.decision import Activation, Choice
from sds.report.coach import BLIND, Onlooker, case_of
from sds.report.coach_advice import advice, summary
from sds.report.coach_verdicts import Verdict, verdict_on
from sds.wire import narration
from sds.wire.recording import Recording


class Opinion(NamedTuple):
    """`compared` has the rival and then the move that was made, each scored by its chance."""

    played: str
    compared: Activation | None
    why: str


def second_opinions(recording: Recording, number: int, units: Collection[int]) -> Iterator[Opinion]:
    """One for each move that the opponent's units with these ids made in a round."""
    onlooker = Onlooker()
    for turn in takewhile(lambda t: t.request.battle.round <= number, recording.activations()):
        if turn.request.battle.rules.double_blind:
            raise SdsError(BLIND)
        stakes, moves = onlooker.watch(turn)
        for move in moves:
            unit = move.after
            if stakes.battle.round != number or unit.id not in units:
                continue
            played = f"{unit.name} ends its move in {narration.where(unit.at.hex, unit.at.facing)}"
            case = case_of(move, onlooker.stage)
            if isinstance(case, str):
                yield Opinion(played, None, f"SDS cannot judge this move, because {case}.")
            else:
                verdict = verdict_on(case)
                yield Opinion(played, _compared(verdict) if verdict else None, advice(verdict))


def _compared(verdict: Verdict) -> Activation:
    case, end = verdict.case, verdict.case.seen.after.at
    chances = (
        (summary(case, verdict.better), verdict.chance + verdict.cost),
        (f"end in {narration.where(end.hex, end.facing)}", verdict.chance),
    )
    choices = tuple(Choice(move, (("chance_of_winning", float(p)),)) for move, p in chances)
    return Activation(verdict.unit, case.moves.order(verdict.better), "", choices)
