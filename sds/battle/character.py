"""Princess's five sliders, which say what sort of opponent a bot is."""

from collections.abc import Iterable
from typing import NamedTuple

from sds.phrases import series

USUAL, HIGHEST = 5, 10


class Character(NamedTuple):
    """Each runs from 0 to 10. With all five at 5, SDS plays at full strength."""

    aggression: int = USUAL
    bravery: int = USUAL
    self_preservation: int = USUAL
    caution: int = USUAL
    """How much it minds a piloting roll."""
    herding: int = USUAL

    def lean(self, slider: str) -> float:
        """From -1 at a slider's bottom to 1 at its top."""
        setting: int = getattr(self, slider)
        return (setting - USUAL) / USUAL

    def described(self, sliders: Iterable[str]) -> str:
        return series(f"{name.replace('_', '-')} {getattr(self, name)}" for name in sliders)


DEFAULT = Character()
PRESETS = {
    "default": DEFAULT,
    "berserk": Character(aggression=10, bravery=9, self_preservation=2, caution=2),
    "cowardly": Character(aggression=1, bravery=2, self_preservation=10, caution=8, herding=8),
    "escape": Character(aggression=3, bravery=2, self_preservation=10, caution=7),
}
"""The sliders of the four presets that every MegaMek has."""
