"""Dice, and the players' own rolls of them."""

from collections.abc import Callable
from dataclasses import dataclass

from sds.initiative.errors import RuleError, whole_number

_RANKS = {"a": "1", "j": "11", "q": "12", "k": "13"}


@dataclass(frozen=True, slots=True)
class DiceThrow:
    """Dice that are thrown together and summed."""

    faces: tuple[int, ...]
    label: str

    @classmethod
    def of(cls, *faces: int) -> "DiceThrow":
        alike = len(set(faces)) == 1
        return cls(faces, f"{len(faces)}D{faces[0]}" if alike else f"1D{faces[0]}+1D{faces[1]}")

    def throw(self, chance: Callable[[], float]) -> int:
        total = 0
        for faces in self.faces:
            total += int(chance() * faces) + 1
        return total

    def read(self, text: str, who: str) -> int:
        """Check a player's roll: the sum, or each die as in 7+5."""
        parts = text.split("+")
        if len(parts) == len(self.faces) > 1:
            return sum(
                whole_number(part, 1, faces, f"{who}'s roll of 1D{faces}")
                for part, faces in zip(parts, self.faces, strict=True)
            )
        if self is CARD:
            text = _RANKS.get(text.strip().lower(), text)
        try:
            return whole_number(text, len(self.faces), sum(self.faces), f"{who}'s {self.label}")
        except RuleError as error:
            raise RuleError(f"{error} Give it as it fell, before modifiers.") from None


TWO_D6 = DiceThrow.of(6, 6)
D3 = DiceThrow.of(3)
D10 = DiceThrow.of(10)
CARD = DiceThrow((13,), "card")
