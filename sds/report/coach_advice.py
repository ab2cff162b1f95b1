"""Puts a verdict into words: the fault, the better move, what that risks, and the cost.

Every figure is a mean of the plays on which the verdict rests.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sds.battle.hexes import FACING_NAMES, Hex
from sds.battle.jit import Array
from sds.battle.poses import Pace
from sds.battle.words import Feature
from sds.objectives.wording import describe
from sds.phrases import series
from sds.report.coach_moves import Case
from sds.report.coach_verdicts import Verdict

_VERBS = {Pace.WALK: "walk", Pace.RUN: "run", Pace.JUMP: "jump", Pace.LONG_JUMP: "jump"}
_DRIVING = {Pace.WALK: "cruise", Pace.RUN: "go at flank speed"}
_HAZARDS = (
    *(Feature.ICE, Feature.WATER, Feature.MAGMA, Feature.FIRE, Feature.SWAMP, Feature.MUD),
    *(Feature.SNOW, Feature.TUNDRA, Feature.RUBBLE, Feature.PAVEMENT),
)
_NOTICED_DAMAGE, _NOTICED_CHANCE, _NOTICED_HEAT, _NOTICED_STAKE = 2.0, 0.05, 3, 0.02
_NOTICED_FALLS = 0.15
_A_FALL, _A_LOSS, _THE_GAME = 25, 100, 300
"""As points of damage, for choosing the faults that are told."""
_SECOND_FAULT = 0.4
"""The share of the first fault's size that a second needs."""
_CAUSE = 0.4
"""The share of a difference that something must account for, to be called its cause."""
_NO_SHOT = 0.5


@dataclass(frozen=True)
class Outcome:
    """What one move was likely to bring in its round."""

    move: int
    mishap: float
    lost: float
    friend_lost: float
    enemy_lost: float
    down: float
    taken: float
    friends_take: float
    enemy_takes: float
    heat: float
    target_modifier: float
    attackers: float
    fire_given: float
    fire_from_behind: float
    blows_given: float
    blows_taken: float
    by_objectives: float
    """What the objectives add to the opponent's chance."""


def outcomes(verdict: Verdict) -> tuple[Outcome, Outcome]:
    """Those of the move that was made, and of the better one."""
    case = verdict.case
    made = _outcome(case, case.made, verdict.made_tallies)
    return made, _outcome(case, verdict.better, verdict.better_tallies)


def advice(verdict: Verdict | None) -> str:
    if verdict is None or not verdict.is_mistake:
        return "SDS finds no move that is clearly better."
    case, (made, better) = verdict.case, outcomes(verdict)
    faults = sorted(_faults(case, made, better), reverse=True)
    told = [words for size, words in faults[:2] if size >= _SECOND_FAULT * faults[0][0]]
    told.sort(key=lambda words: not words.startswith("It "))  # what it did, then what that risked
    if made.mishap - better.mishap >= _NOTICED_CHANCE:
        told = [_hazard(case, made), *told[:1]]
    risks = [*_risks(case, made, better)]
    risk = f"The risk is that {series(risks)}." if risks else "That risks no more in this round."
    cost, margin = round(100 * verdict.cost), max(round(100 * verdict.margin), 1)
    return (
        f"{' '.join(told) or 'It lost a little in several ways.'} "
        f"Better was to {summary(case, verdict.better)}. {risk} "
        f"The move cost {cost} points of its side's chance of winning, give or take {margin}."
    )


def route(case: Case, move: int) -> tuple[Hex, ...]:
    return case.moves.route(move, case.seen.before.at.hex)


def summary(case: Case, move: int) -> str:
    """Such as "run to 0712, facing NE"."""
    unit, pose, path = case.seen.before, case.moves.poses[move], route(case, move)
    pace, facing = Pace(int(pose["pace"])), FACING_NAMES[pose["facing"]]
    rises = "stand up and " * (unit.at.prone and not pose["prone"])
    if path[-1] == path[0]:
        turns = pose["facing"] != unit.at.facing and not unit.can.squad
        deed = "stand up" if rises else "stay"
        return f"{deed} in {path[0]}" + f" and turn to face {facing}" * bool(turns)
    verb = "fly" if unit.can.flies else _VERBS[pace]
    if unit.can.rams and not unit.can.upright:
        verb = _DRIVING.get(pace, verb)
    return f"{rises}{verb} to {path[-1]}" + f", facing {facing}" * (not unit.can.squad)


def _outcome(case: Case, move: int, tallies: Array) -> Outcome:
    plays, start = tallies.reshape(-1, tallies.shape[-1]), case.trial.start()
    harm = (start["points"] - plays["points"]).mean(axis=0)
    friendly = np.array([piece.side == 1 for piece in case.trial.position.pieces])
    friends = friendly & (np.arange(len(friendly)) != case.index)
    own, stakes, trial = plays[:, case.index], case.seen.stakes, case.trial
    means = ("heat", "target_modifier", "attackers", "fire_given", "fire_from_behind")
    return Outcome(
        move,
        mishap=case.falls(move) or own["mishap"].mean(),
        down=(own["prone"] & own["in_play"]).mean(),
        lost=1 - own["in_play"].mean(),
        friend_lost=(~plays["in_play"][:, friends]).any(axis=1).mean(),
        enemy_lost=(~plays["in_play"][:, ~friendly]).any(axis=1).mean(),
        taken=harm[case.index],
        friends_take=harm[friends].sum(),
        enemy_takes=harm[~friendly].sum(),
        by_objectives=(stakes.in_a_fight(trial, tallies) - stakes.after(trial, tallies)).mean(),
        **{name: own[name].mean() for name in (*means, "blows_given", "blows_taken")},
    )


def _faults(case: Case, made: Outcome, better: Outcome) -> Iterator[tuple[float, str]]:
    """Each way in which the move did worse, with its size."""
    if (gap := made.down - better.down) >= _NOTICED_FALLS:
        fell = f"Its chance of ending the round prone was {_shares(made.down, better.down)}."
        yield _A_FALL * gap, "It stayed on the ground." if case.seen.after.at.prone else fell
    if (gap := made.taken - better.taken) >= _NOTICED_DAMAGE:
        damage = _rather(made.taken, better.taken)
        yield gap, f"{_exposure(case, made, better)}, and was likely to take {damage}."
    if (gap := better.enemy_takes - made.enemy_takes) >= _NOTICED_DAMAGE:
        damage = _rather(made.enemy_takes, better.enemy_takes)
        yield gap, f"{_poor_attack(made, better)}, and its side was likely to deal {damage}."
    if (gap := made.friends_take - better.friends_take) >= _NOTICED_DAMAGE:
        damage = _rather(made.friends_take, better.friends_take)
        yield gap, f"It left the fire to its friends, who were likely to take {damage}."
    if (gap := made.lost - better.lost) >= _NOTICED_CHANCE:
        yield _A_LOSS * gap, f"Its chance of being destroyed was {_shares(made.lost, better.lost)}."
    if (gap := made.friend_lost - better.friend_lost) >= _NOTICED_CHANCE:
        shares = _shares(made.friend_lost, better.friend_lost)
        yield _A_LOSS * gap, f"The chance of losing a friend was {shares}."
    if (gap := better.enemy_lost - made.enemy_lost) >= _NOTICED_CHANCE:
        shares = _shares(made.enemy_lost, better.enemy_lost)
        yield _A_LOSS * gap, f"The chance of destroying an enemy was only {shares}."
    if (gap := better.by_objectives - made.by_objectives) >= _NOTICED_STAKE:
        stakes = case.seen.stakes
        aims = "; ".join(
            f"{'the enemy' if aim.ours else 'its side'} was to {describe(aim, stakes.battle)}"
            for aim in stakes.open_objectives
        )
        yield _THE_GAME * gap, f"It did worse by the objectives: {aims}."


def _hazard(case: Case, made: Outcome) -> str:
    unit, board = case.seen.before, case.moves.board
    entered = route(case, made.move)[1:]
    found = next((f for f in _HAZARDS for place in entered if board[place].find(f)), None)
    if found:
        deed = "crossed" if found in (Feature.ICE, Feature.PAVEMENT) else "went into"
        return f"It {deed} the {found}, where {_mishap(case, made)}."
    deed = "tried to stand" if unit.at.prone else "made a risky move"
    return f"It {deed}, and so {_mishap(case, made)}."


def _exposure(case: Case, made: Outcome, better: Outcome) -> str:
    enough, board = _CAUSE * (made.taken - better.taken), case.moves.board
    here, there = board[case.seen.after.at.hex], board[route(case, better.move)[-1]]
    if made.fire_from_behind - better.fire_from_behind >= enough:
        return "It showed its back to the enemy"
    if made.blows_taken - better.blows_taken >= enough:
        return "It stood within reach of a physical attack"
    if case.seen.after.at.elevation < 0 and not there.amount(Feature.WATER):
        return "It ended its move in the water"
    if round(made.attackers) > round(better.attackers):
        guns = round(made.attackers)
        return f"It drew the fire of {guns} {'enemy' if guns == 1 else 'enemies'}"
    if round(made.target_modifier) < round(better.target_modifier):
        modifiers = (round(each.target_modifier) for each in (made, better))
        return "It earned a movement modifier of only {:+} rather than {:+}".format(*modifiers)
    if there.find(Feature.WOODS) and not here.find(Feature.WOODS):
        return "It stayed out of the woods"
    return "It gave the enemy better attacks"


def _poor_attack(made: Outcome, better: Outcome) -> str:
    enough = _CAUSE * (better.enemy_takes - made.enemy_takes)
    if made.fire_given < _NO_SHOT <= better.fire_given:
        return "It had no shot worth the name"
    if better.blows_given - made.blows_given >= enough:
        return "It passed up a good physical attack"
    if better.fire_given - made.fire_given >= enough:
        return "It had poorer shots"
    return "It made for poorer attacks all round"


def _risks(case: Case, made: Outcome, better: Outcome) -> Iterator[str]:
    """Each way in which the better move does worse."""
    if better.mishap - made.mishap >= _NOTICED_CHANCE:
        yield f"{_mishap(case, better)} on the way"
    if better.taken - made.taken >= _NOTICED_DAMAGE:
        yield f"it takes {_rather(better.taken, made.taken)}"
    if better.lost - made.lost >= _NOTICED_CHANCE:
        yield f"its chance of being destroyed is {_shares(better.lost, made.lost)}"
    if better.friends_take - made.friends_take >= _NOTICED_DAMAGE:
        yield f"its friends take {_rather(better.friends_take, made.friends_take)}"
    if made.enemy_takes - better.enemy_takes >= _NOTICED_DAMAGE:
        yield f"its side deals {_rather(better.enemy_takes, made.enemy_takes)}"
    if better.heat - made.heat >= _NOTICED_HEAT:
        yield f"it ends the round at {better.heat:.0f} heat rather than {made.heat:.0f}"


def _mishap(case: Case, outcome: Outcome) -> str:
    what = "falls" if case.falls(outcome.move) else "skids, sticks or is harmed"
    return f"it {what} {outcome.mishap:.0%} of the time"


def _shares(share: float, other: float) -> str:
    return f"{share:.0%} rather than {other:.0%}"


def _rather(damage: float, other: float) -> str:
    return f"{damage:.0f} damage rather than {other:.0f}"
