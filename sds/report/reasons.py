"""Puts the scores behind an order into a player's words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from sds.planner.terms import TERMS

NEAR_TIE = 0.002
"""Scores that are closer than this, in Meks, are as good as equal."""
_NOTICEABLE = 0.0005
_SECOND_REASON = 0.25
"""The share of the first reason's weight that a second needs, to be worth telling."""
_ORDINALS = ("second", "third", "fourth")
_NO_ATTACK = ("hold fire", "make no attack")


class Meaning(NamedTuple):
    """`phrase` says what an order that gains by a term does."""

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
    "damage": Meaning("does more harm", "The harm that the attack is expected to do."),
    "knockdown": Meaning(
        "is likelier to knock the target down", "The chance that the target falls, and its harm."
    ),
    "heat": Meaning("stays cooler", "What the heat of these weapons will cost next round."),
    "ammunition": Meaning("saves ammunition", "The worth of the rounds used, for later shots."),
    "spotting": Meaning(
        "spots for a friend", "What a friend's indirect fire gains from a spotter."
    ),
    "falls": Meaning("is less likely to fall", "The harm of falling if the kick misses."),
}
_OF_DEPLOYMENT = {
    "footing": Meaning("has better footing", "Water, and ground that it could not safely leave."),
    "danger": Meaning("starts at a safer distance", "Starting too near the enemy."),
}
_BY_PHASE = {
    "deployment": _OF_DEPLOYMENT,
    "targeting": _OF_ATTACKS,
    "firing": _OF_ATTACKS,
    "physical": _OF_ATTACKS,
}
_NOUNS = {"deployment": "place", "movement": "move", "physical": "attack"}


def meaning(term: str, phase: str) -> Meaning:
    """A recording may hold terms from an older or a newer SDS, or from another bot."""
    if known := _BY_PHASE.get(phase, {}).get(term):
        return known
    if term in TERMS:
        return Meaning(TERMS[term].phrase, TERMS[term].description)
    return Meaning(
        f"does better on {term.replace('_', ' ')}", "This version of SDS has no note on this term."
    )


def distinct(labels: Iterable[str], phase: str) -> list[str]:
    """Labels of which no two are alike."""
    what = "way" if phase in _NOUNS else "set of weapons"
    counts: Counter[str] = Counter()
    told = []
    for label in labels:
        twins = counts[label]
        counts[label] += 1
        ordinal = _ORDINALS[twins - 1] if twins <= len(_ORDINALS) else f"{twins + 1}th"
        told.append(f"{label} (a {ordinal} {what})" if twins else label)
    return told


def advantages(better: Weighed, others: Sequence[Weighed], phase: str) -> str:
    """What one order does that others do not, such as "takes cover and stays cooler"."""
    names = dict.fromkeys(name for order in (better, *others) for name in order.terms)
    leads = {
        name: better.terms.get(name, 0) - fmean(other.terms.get(name, 0) for other in others)
        for name in names
    }
    least = max(_NOTICEABLE, _SECOND_REASON * max(leads.values(), default=0))
    best = sorted((name for name in leads if leads[name] >= least), key=lambda name: -leads[name])
    return " and ".join(meaning(name, phase).phrase for name in best[:2])


def why(choices: Sequence[Weighed], phase: str, second: str = "choice 2") -> str:
    """Why the first of these was chosen. `second` is what the reader's table calls the next."""
    if not choices:
        return ""
    chosen, *others = choices
    noun = _NOUNS.get(phase, "volley")
    if not others:
        return (
            f"It had no {'' if chosen.label.startswith(_NO_ATTACK) else 'other '}{noun} to weigh."
        )
    # That firing beats not firing tells a player nothing.
    rivals = [other for other in others if not other.label.startswith(_NO_ATTACK)]
    if not rivals:
        return f"It is the only {noun} that was weighed, and it is worth more than it costs."
    sentences = []
    if gains := advantages(chosen, rivals, phase):
        other = "" if chosen.label.startswith(_NO_ATTACK) else "other "
        sentences.append(f"It {gains}, compared with the {other}{noun}{'s' * (len(rivals) > 1)}.")
    if chosen.score - others[0].score < NEAR_TIE:
        sentences.append(f"It was a near tie: {second} was about as good.")
    return " ".join(sentences) or "It is a little better in several small ways."
