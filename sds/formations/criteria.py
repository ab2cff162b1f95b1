"""The parts a formation is defined with.

A criterion's words are made from the same numbers that it tests, so the two cannot disagree.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sds.formations.facts import Armament, DesignFacts, Role, WeightClass

LANCE_SIZE = 4


@dataclass(frozen=True)
class Check:
    """A question about one field of `DesignFacts`."""

    fact: str
    text: str
    accepts: Callable[[Any], bool] = field(compare=False, repr=False)


@dataclass(frozen=True)
class Criterion:
    """What a formation asks of one unit: that it pass any of these checks."""

    checks: tuple[Check, ...]

    def __or__(self, other: "Criterion") -> "Criterion":
        return Criterion(self.checks + other.checks)

    def __str__(self) -> str:
        return " or ".join(check.text for check in self.checks)

    def met_by(self, design: DesignFacts) -> bool:
        return any(check.accepts(getattr(design, check.fact)) for check in self.checks)


@dataclass(frozen=True)
class Quota:
    """How many of a force must meet a criterion: a share of it, rounded up, plus a number."""

    criterion: Criterion
    share: float = 0.0
    plus: int = 0

    def minimum(self, size: int) -> int:
        return math.ceil(self.share * size) + self.plus

    def met_by(self, designs: Sequence[DesignFacts]) -> bool:
        return sum(map(self.criterion.met_by, designs)) >= self.minimum(len(designs))

    def describe(self, size: int = LANCE_SIZE) -> str:
        everyone = self.share == 1 and self.plus == 0
        if everyone:
            return f"every unit: {self.criterion}"
        is_a_kind = self.criterion.checks[0].fact in ("role", "weight_class")
        return f"{self.minimum(size)} {'of' if is_a_kind else 'with'} {self.criterion}"


Requirement = tuple[Quota, ...]
"""Quotas of which one must be met. Most requirements have just one."""


def describe(requirement: Requirement, size: int = LANCE_SIZE) -> str:
    return ", or ".join(quota.describe(size) for quota in requirement)


@dataclass(frozen=True)
class Formation:
    """A named composition of units. Whether it is offered, and its opening, are in the order."""

    name: str
    family: str
    lightest: WeightClass = WeightClass.ULTRA_LIGHT
    heaviest: WeightClass = WeightClass.COLOSSAL
    every_unit: tuple[Criterion, ...] = ()
    others: tuple[Requirement, ...] = ()
    ideal_role: Role | None = None
    house: str | None = None
    undecidable: str | None = None
    """Why no force can be found to satisfy this formation, where that is so."""
    takes_vehicles: bool = True

    @property
    def requirements(self) -> tuple[Requirement, ...]:
        """All that is asked of a force whose units do not share the ideal role."""
        of_all = self.every_unit
        if (self.lightest, self.heaviest) != (WeightClass.ULTRA_LIGHT, WeightClass.COLOSSAL):
            of_all = (weight(self.lightest, self.heaviest), *of_all)
        return tuple((Quota(criterion, share=1),) for criterion in of_all) + self.others

    @property
    def ideal(self) -> Quota | None:
        """The quota that excuses a force from every requirement."""
        return None if self.ideal_role is None else Quota(role(self.ideal_role), share=1)

    @property
    def units(self) -> int:
        """How much of a lance the definition pins down. Weight limits count for nothing."""
        cheapest = (min(quota.minimum(LANCE_SIZE) for quota in either) for either in self.others)
        return (LANCE_SIZE if self.every_unit else 0) + sum(cheapest)

    def satisfied_by(self, designs: Sequence[DesignFacts]) -> bool:
        """Apply the criteria to ground Meks and vehicles, however many they are."""
        if self.undecidable:
            return False
        if not self.takes_vehicles and not all(design.is_ground_mek for design in designs):
            return False
        if self.ideal is not None and self.ideal.met_by(designs):
            return True
        return all(any(quota.met_by(designs) for quota in either) for either in self.requirements)


def _criterion(fact: str, text: str, accepts: Callable[[Any], bool]) -> Criterion:
    return Criterion((Check(fact, text, accepts),))


def _any_of(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} or {words[-1]}"


def weight(lightest: WeightClass, heaviest: WeightClass) -> Criterion:
    if lightest == heaviest:
        text = lightest.label
    elif heaviest == WeightClass.COLOSSAL:
        text = f"{lightest.label} or heavier"
    elif lightest == WeightClass.ULTRA_LIGHT:
        text = f"{heaviest.label} or lighter"
    else:
        text = f"{lightest.label} to {heaviest.label}"
    return _criterion("weight_class", text, lambda w: w is not None and lightest <= w <= heaviest)


def role(*roles: Role) -> Criterion:
    return _criterion("role", _any_of(roles), lambda found: found in roles)


def carries(*kinds: Armament) -> Criterion:
    return _criterion(
        "armament", f"{_any_of(kinds)} weapons", lambda found: not found.isdisjoint(kinds)
    )


def walk(least: int) -> Criterion:
    return _criterion("walk", f"walk {least}+", lambda found: found >= least)


def walk_at_most(most: int) -> Criterion:
    return _criterion("walk", f"walk {most} or less", lambda found: found <= most)


def jump(least: int) -> Criterion:
    return _criterion("jump", f"jump {least}+", lambda found: found >= least)


def armor(least: int) -> Criterion:
    return _criterion("armor", f"armour {least}+", lambda found: found >= least)


def damage(least: int, *, at: int) -> Criterion:
    text = f"damage {least}+ at range {at}"
    return _criterion(f"damage_at_{at}", text, lambda found: found >= least)


def damage_at_most(most: int, *, at: int) -> Criterion:
    text = f"damage {most} or less at range {at}"
    return _criterion(f"damage_at_{at}", text, lambda found: found <= most)


def one_weapon(least: int, *, at: int) -> Criterion:
    text = f"single-weapon damage {least}+ at range {at}"
    return _criterion(f"best_weapon_at_{at}", text, lambda found: found >= least)


def at_least(count: int, criterion: Criterion) -> Requirement:
    return (Quota(criterion, plus=count),)


def half(criterion: Criterion) -> Requirement:
    return (Quota(criterion, share=0.5),)


def three_quarters(criterion: Criterion) -> Requirement:
    return (Quota(criterion, share=0.75),)


def all_but(count: int, criterion: Criterion) -> Requirement:
    return (Quota(criterion, share=1, plus=-count),)
