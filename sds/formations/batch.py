"""Applies the catalogue to many forces at once, as arrays."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from sds.formations.criteria import Check, Criterion, Formation, Quota
from sds.formations.designs import ListedDesign
from sds.formations.facts import DesignFacts
from sds.formations.order import Offered

Verdicts = NDArray[np.bool_]


class Batch:
    """Forces of ground Meks, all of one size. `members` has a row of design numbers for each."""

    def __init__(self, designs: Sequence[DesignFacts], members: NDArray[np.intp]) -> None:
        self.designs = designs
        self.members = members
        self._seats = np.ascontiguousarray(members.T)
        self._facts: dict[str, tuple[list[object], NDArray[np.intp]]] = {}
        self._counts: dict[Criterion, NDArray[np.int16]] = {}

    @classmethod
    def named(cls, designs: Mapping[str, ListedDesign], forces: Iterable[Sequence[str]]) -> "Batch":
        numbers: dict[str, int] = {}
        members = [[numbers.setdefault(name, len(numbers)) for name in force] for force in forces]
        return cls([designs[name].facts for name in numbers], np.array(members, dtype=np.intp))

    def __len__(self) -> int:
        return len(self.members)

    def satisfies(self, formation: Formation) -> Verdicts:
        """Say of each force what `Formation.satisfied_by` would."""
        if formation.undecidable:
            return np.zeros(len(self), dtype=np.bool_)
        verdicts = np.ones(len(self), dtype=np.bool_)
        for first, *others in formation.requirements:
            met = self._meets(first)
            for other in others:
                met |= self._meets(other)
            verdicts &= met
        if formation.ideal is not None:
            verdicts |= self._meets(formation.ideal)
        return verdicts

    def classify(self, offers: Sequence[Offered]) -> NDArray[np.intp]:
        """Give each force the index of the first offer that it satisfies."""
        first: NDArray[np.intp] = np.argmax([self.satisfies(o.formation) for o in offers], axis=0)
        return first

    def _meets(self, quota: Quota) -> Verdicts:
        criterion = quota.criterion
        if criterion not in self._counts:
            admitted = np.logical_or.reduce([self._passes(check) for check in criterion.checks])
            self._counts[criterion] = admitted.take(self._seats).sum(axis=0, dtype=np.int16)
        return self._counts[criterion] >= quota.minimum(len(self._seats))

    def _passes(self, check: Check) -> Verdicts:
        """Ask once for each value that the fact takes, not once for each design."""
        if check.fact not in self._facts:
            column = list(map(attrgetter(check.fact), self.designs))
            codes = {value: code for code, value in enumerate(set(column))}
            coded = np.fromiter(map(codes.__getitem__, column), np.intp, len(column))
            self._facts[check.fact] = list(codes), coded
        values, coded = self._facts[check.fact]
        return np.array([check.accepts(value) for value in values], dtype=np.bool_)[coded]
