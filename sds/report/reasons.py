"""Puts the scores behind an order into a player's words.

A reason names the choice that it compares with, so that it can be read off the table beside it.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sds.planner.terms import TERMS

NEAR_TIE = 0.002
"""Scores that are closer than this, in Meks, are as good as equal."""
_NOTICEABLE = 0.00105
"""A lead that shows in a table of three decimals."""
_SECOND_REASON = 0.25
"""The share of the first reason's weight that a second needs, to be worth telling."""
_NO_ATTACK = ("hold fire", "make no attack")


class Meaning(NamedTuple):
    """`phrase` says what an order that gains by a term does better than another."""

    phrase: str
    description: str


class Weighed(NamedTuple):
    """An order that was considered, and its score term by term."""

    label: str
    terms: Mapping[str, float]

    @property
    def score(self) -> float:
        return sum(self.terms.values())


_OF_ATTACKS = {
    "damage": Meaning("can expect to do more harm", "The harm that it is expected to do."),
    "knockdown": Meaning(
        "has better prospects of a knockdown", "The chance that the target falls, and its harm."
    ),
    "heat": Meaning("stays cooler", "What the heat of these weapons will cost next round."),
    "ammunition": Meaning(
        "spares its ammunition or its guns",
        "The worth of the rounds used, for later shots, and the risk of a jam.",
    ),
    "spotting": Meaning(
        "spots for a friend", "What a friend's indirect fire gains from a spotter."
    ),
    "falls": Meaning("is less likely to fall", "The harm of falling if the kick misses."),
}
_OF_MOVES = {
    "ramming": Meaning("gains by ramming", "The harm of a ram, less what it costs the rammer."),
}
_OF_DEPLOYMENT = {
    "approach": Meaning("has a shorter way to go", "The march to the enemy, or to its goal."),
    "footing": Meaning("has better footing", "Water, and ground that it could not safely leave."),
    "danger": Meaning("starts at a safer distance", "Starting too near the enemy."),
    "spacing": Meaning("is less crowded", "Starting too near a friend."),
    "standoff": Meaning("starts farther back", "For a unit that belongs behind the line."),
}
_BY_PHASE = {
    "deployment": _OF_DEPLOYMENT,
    "movement": _OF_MOVES,
    "targeting": _OF_ATTACKS,
    "firing": _OF_ATTACKS,
    "physical": _OF_ATTACKS,
}
_ONLY_CHOICES = {
    "hold fire": "It had no shot worth weighing.",
    "make no attack": "It had no blow worth weighing.",
    "ejects": "It can neither move nor fire.",
    "leaves the board": "It has reached the edge by which it is to leave.",
    "waits to be picked up": "SDS leaves a pilot on foot where they landed.",
}


def meaning(term: str, phase: str) -> Meaning:
    """A recording may hold terms from an older or a newer SDS, or from another bot."""
    if known := _BY_PHASE.get(phase, {}).get(term):
        return known
    if term in TERMS:
        return Meaning(TERMS[term].phrase, TERMS[term].description)
    return Meaning(
        f"does better on {term.replace('_', ' ')}", "This version of SDS has no note on this term."
    )


def _advantages(better: Weighed, other: Weighed, phase: str) -> str:
    """The one or two things in which an order most leads another, such as "stays cooler"."""
    names = {**better.terms, **other.terms}
    by = {name: better.terms.get(name, 0) - other.terms.get(name, 0) for name in names}
    least = max(_NOTICEABLE, _SECOND_REASON * max(by.values(), default=0))
    best = sorted((name for name in by if by[name] >= least), key=lambda name: -by[name])
    return " and ".join(meaning(name, phase).phrase for name in best[:2])


def why(choices: Sequence[Weighed], phase: str) -> str:
    """Why the first of these was chosen. The reader's table numbers them from 1."""
    if len(choices) < 2:
        return _ONLY_CHOICES.get(choices[0].label, "It had no other choice.") if choices else ""
    chosen, *others = choices
    sentences, tied = [], 0
    for number, rival in enumerate(others, start=2):
        if chosen.score - rival.score < NEAR_TIE and not _advantages(chosen, rival, phase):
            tied += 1
            continue
        sentences.append(_comparison(chosen, rival, number, phase))
        break
    if tied:
        which = ("Choice 2 is", "Choices 2 and 3 are")[tied - 1] if tied < 3 else "All are"
        sentences.insert(0, f"{which} about as good.")
    attacks = _BY_PHASE.get(phase) is _OF_ATTACKS and not chosen.label.startswith(_NO_ATTACK)
    if attacks and tied == len(others) and chosen.score > 0:
        slight = "a little " * (chosen.score < NEAR_TIE)
        sentences.append(f"Attacking is worth {slight}more than not, which scores 0.")
    return " ".join(sentences)


def _comparison(chosen: Weighed, rival: Weighed, number: int, phase: str) -> str:
    lead = chosen.score - rival.score
    gains = _advantages(chosen, rival, phase) or "gains a little in several ways"
    told = f"Compared with choice {number}, it {gains}."
    verdict = "and is about as good" if lead > -NEAR_TIE else "and scores more"
    if losses := _advantages(rival, chosen, phase):
        verdict = "but that counts for less" if lead >= NEAR_TIE else verdict
        return f"{told} Choice {number} {losses}, {verdict}."
    return told if lead >= NEAR_TIE else f"{told} Choice {number} is about as good."
