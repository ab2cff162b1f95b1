"""The thirteen tactics: each is a goal, and weights on the one scorer that all of them share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sds.formations.tactic import Tactic

RESERVED = frozenset(
    {"flanking", "swing", "evasion", "exposure", "stillness", "foothold", "standoff", "sighting"}
)
"""The weights that count only under a tactic that names them."""

_OPENING = "It is the opening of the force's formation, or a player orders it."


@dataclass(frozen=True, slots=True)
class Play:
    """How a tactic is played.

    `weights` multiplies the scorer's. `closes_to` is the range it seeks: where it out-damages the
    enemy ("best"), "contact" or its "longest" useful range. `patience` is how many rounds it goes
    without a fight before it presses, harder each round, so that no tactic stalls a game.
    """

    goal: str
    signature: str
    cause: str
    weights: Mapping[str, float] = field(default_factory=dict)
    closes_to: str = "best"
    patience: int = 2


PLAYBOOK: Mapping[Tactic, Play] = {
    Tactic.ENGAGE: Play(
        "Fight at the range that favours the force, with its fire on one target.",
        "None: the others are measured against it.",
        "It is the opening, the force has no formation, its formation is disabled, or a player "
        "orders it.",
    ),
    Tactic.ADVANCE: Play(
        "Close as a body, taking fire on the way, and finish with kicks and punches.",
        "It is within three hexes earlier, and makes more physical attacks.",
        _OPENING,
        {"approach": 2.2, "fire_taken": 0.95, "kicks": 1.35, "cohesion": 1.3, "danger": 0.5},
        closes_to="contact",
        patience=1,
    ),
    Tactic.FLANK: Play(
        "Move out to one side together, then turn in on the enemy's sides and backs.",
        "A larger share of its hits strike side or rear.",
        _OPENING,
        {"flanking": 1.0, "swing": 1.0, "approach": 0.8},
    ),
    Tactic.HARASS: Play(
        "Keep moving fast, and shoot from where few guns can reply.",
        "Its movement modifier is higher, and fewer enemy guns bear on it.",
        _OPENING,
        {"evasion": 3.5, "exposure": 0.9, "fire_taken": 1.4, "danger": 2.0, "cohesion": 0.6},
    ),
    Tactic.BOMBARD: Play(
        "Stay far off or behind cover, and use indirect fire and artillery.",
        "Its shots are longer, and some are indirect.",
        _OPENING,
        {"standoff": 2.0, "indirect": 1.8},
        closes_to="longest",
        patience=3,
    ),
    Tactic.ENTRENCH: Play(
        "Occupy woods, high ground or partial cover, and let the enemy come.",
        "It spends more rounds in cover and moves fewer hexes.",
        _OPENING,
        {"foothold": 1.8, "stillness": 1.0, "cover": 4.0, "height": 1.5, "approach": 0.3},
        patience=4,
    ),
    Tactic.BREAK: Play(
        "Get out of sight, to cool down or to leave a losing fight.",
        "Fewer enemies have a line of sight to it.",
        "Its Meks average heat 9 or more near the enemy, or it is outweighed two to one while "
        "friends are elsewhere.",
        {"exposure": 1.5, "fire_taken": 1.3, "approach": 0.0, "reach": 0.3},
    ),
    Tactic.CONTROL: Play(
        "Go to a hex and hold the ground around it.",
        "It spends its rounds within two hexes of the place.",
        "A player orders it to hold a hex.",
        {"cover": 2.0, "cohesion": 0.0},
    ),
    Tactic.REGROUP: Play(
        "Come back together, then fight on.",
        "Its units draw nearer to one another.",
        "Two of its mobile units are more than twelve hexes apart.",
        {"cohesion": 4.0, "approach": 0.5},
    ),
    Tactic.REPOSITION: Play(
        "Leave a place with no shots for one that has them.",
        "It is shooting again within three rounds.",
        "It has had no worthwhile shot for three rounds with an enemy in range.",
        {"approach": 2.0, "cover": 0.3, "height": 2.0},
        patience=1,
    ),
    Tactic.SCREEN: Play(
        "Stand between the enemy and a friend who is crippled or bombarding.",
        "The friend draws a smaller share of the enemy's fire.",
        "An enemy is within eight hexes of such a friend, and two fit units are as near.",
    ),
    Tactic.SPOT: Play(
        "Keep the enemy in sight for friends who fire indirectly, and hold fire to help their aim.",
        "Indirect shots follow at the enemies it spots.",
        "It is a harassing or flanking force, still far from the enemy, and another is bombarding.",
        {"sighting": 1.0, "fire_taken": 1.2, "cover": 2.0},
        closes_to="longest",
    ),
    Tactic.WITHDRAW: Play(
        "Leave by an edge, keeping front armour to the enemy where that costs little.",
        "Its units leave the board alive.",
        "A player orders it to flee, its mission has a destination edge, or all its units are "
        "crippled under forced withdrawal.",
        {"fire_dealt": 0.4, "kicks": 0.3, "reach": 0.0, "cohesion": 0.0, "cover": 0.0},
    ),
}
