"""The bot's forces: each one's formation, opening tactic and cohesion."""

from dataclasses import dataclass
from functools import lru_cache

from sds.battle.state import Battle, Settings
from sds.battle.unit import Unit
from sds.formations import classify, holds
from sds.formations.facts import DesignFacts
from sds.formations.tactic import Tactic


@dataclass(frozen=True, slots=True)
class Force:
    """A force as it entered play, its losses included."""

    name: str
    units: tuple[Unit, ...]
    formation: str | None
    opening: Tactic
    disabled_in_round: int | None

    @property
    def standing(self) -> Tactic:
        return self.opening if self.disabled_in_round is None else Tactic.ENGAGE

    @property
    def on_board(self) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.units if unit.on_board)


@dataclass(frozen=True, slots=True)
class ForceStatus:
    """What the bot reports of a force."""

    name: str
    units: tuple[int, ...]
    formation: str | None
    opening: Tactic
    tactic: str
    cause: str
    disabled_in_round: int | None


def muster(battle: Battle, settings: Settings) -> tuple[Force, ...]:
    """Group the bot's units into their forces, in order of their first units."""
    members: dict[str, list[Unit]] = {}
    for unit in battle.own:
        if unit.force:
            members.setdefault(unit.force, []).append(unit)
    return tuple(_force(name, tuple(units), settings) for name, units in members.items())


def _force(name: str, units: tuple[Unit, ...], settings: Settings) -> Force:
    designs = tuple(unit.design for unit in units if unit.design)
    if len(designs) < len(units):
        return Force(name, units, None, Tactic.ENGAGE, None)
    formation, opening = _opening(designs, settings.faction, settings.any_size)
    return Force(name, units, formation, opening, _disabled_in(units) if formation else None)


@lru_cache(maxsize=256)
def _opening(
    designs: tuple[DesignFacts, ...], faction: str | None, any_size: bool
) -> tuple[str | None, Tactic]:
    found = classify(designs, faction=faction, any_size=any_size)
    return (found.formation.name if found.formation else None), found.tactic


def _disabled_in(units: tuple[Unit, ...]) -> int | None:
    losses = sorted(unit.removal.round for unit in units if unit.removal)
    for lost, when in enumerate(losses, start=1):
        if not holds(len(units), len(units) - lost):
            return when
    return None
