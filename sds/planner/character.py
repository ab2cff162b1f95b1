"""How Princess's five sliders bend the planner's weights and the range that a unit seeks."""

from functools import lru_cache

from sds.battle.character import Character
from sds.planner.weights import Weights

FACTORS: dict[str, dict[str, float]] = {
    "aggression": {"approach": 6.0, "reach": 1.5, "kicks": 1.6, "kiting": 0.2, "impatience": 1.5},
    "bravery": {"fire_dealt": 1.3, "overexposure": 0.3, "prominence": 0.3},
    "self_preservation": {"fire_taken": 1.7, "danger": 2.5, "cover": 3.0},
    "caution": {"falls": 3.0, "hazards": 2.0, "brink": 2.0, "heat": 1.3},
    "herding": {"cohesion": 6.0, "support": 4.0, "abreast": 3.0, "focus": 1.3},
}
"""The factors on the weights with a slider at 10. At 0 they divide, and at 5 they are 1."""
_STANDOFF = 0.3  # the weight of keeping its distance, for a unit with no aggression


@lru_cache(maxsize=256)
def in_character(weights: Weights, character: Character) -> Weights:
    if character == Character():
        return weights
    bent = {
        name: weights[name] * factor ** character.lean(slider)
        for slider, factors in FACTORS.items()
        for name, factor in factors.items()
    }
    bent["standoff"] = max(weights["standoff"], -_STANDOFF * character.lean("aggression"))
    return weights.changed(bent)


def sought_range(character: Character, best: int, longest: int) -> int:
    """Aggression draws the best range in toward contact, and its lack out toward the longest."""
    lean = character.lean("aggression")
    return round(best + abs(lean) * ((1 if lean > 0 else max(longest, best)) - best))
