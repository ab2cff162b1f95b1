"""Gives a force its formation and opening tactic, and says how long the formation holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from sds.formations.criteria import LANCE_SIZE, Formation
from sds.formations.facts import GROUND_MEK, DesignFacts
from sds.formations.order import offers
from sds.formations.tactic import Tactic

DEFAULT_TACTIC = Tactic.ENGAGE
_COHESION = 3
_VEHICLE = "Tank"
_KINDS = {
    "Aero": "an aerospace fighter",
    "BattleArmor": "battle armour",
    "Infantry": "infantry",
    "LAM": "a LAM",
    "Naval": "a naval vehicle",
    "ProtoMek": "a ProtoMek",
    "Tank": "a vehicle",
    "VTOL": "a VTOL vehicle",
}


@dataclass(frozen=True)
class Classification:
    """A force's formation and opening tactic. Where it has no formation, `reason` says why."""

    formation: Formation | None
    tactic: Tactic
    reason: str | None = None

    @property
    def in_words(self) -> str:
        """How the force was read, for a player."""
        if self.formation:
            return f"{self.formation.name} formation"
        return f"no formation ({self.reason}), so it keeps together and will {self.tactic}"


def classify(
    designs: Sequence[DesignFacts], faction: str | None = None, any_size: bool = False
) -> Classification:
    """Give four ground Meks the first offered formation that they satisfy.

    `faction` is MegaMek's code for the force's house, and adds that house's own formations.
    `any_size` applies the criteria to any number of ground Meks and ground vehicles.
    """
    if reason := _disqualification(designs, any_size):
        return Classification(None, DEFAULT_TACTIC, reason)
    # Support asks nothing, so there is always a first.
    first = next(offer for offer in offers(faction) if offer.formation.satisfied_by(designs))
    return Classification(first.formation, first.opening)


def holds(size: int, in_play: int) -> bool:
    """Say whether a formation of `size` units holds: three of four must be in play, or in ratio."""
    return in_play > 0 and in_play * LANCE_SIZE >= size * _COHESION


def _disqualification(designs: Sequence[DesignFacts], any_size: bool) -> str | None:
    if not designs:
        return "it has no units"
    admitted = (GROUND_MEK, _VEHICLE) if any_size else (GROUND_MEK,)
    strangers = dict.fromkeys(_kind(d) for d in designs if d.unit_type not in admitted)
    if strangers:
        who = "ground Meks and vehicles" if any_size else "ground Meks"
        return f"only {who} make a formation, and {'; '.join(strangers)}"
    if len(designs) != LANCE_SIZE and not any_size:
        return f"it has {len(designs)} Mek{'s' * (len(designs) > 1)}, and a formation takes four"
    return None


def _kind(design: DesignFacts) -> str:
    kind = _KINDS.get(design.unit_type, f"of type {design.unit_type or 'unknown'}")
    return f"{design.name} is {kind}"
