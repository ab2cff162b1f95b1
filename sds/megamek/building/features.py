"""Works out which features each part of the bridge serves, by following the calls.

A guard's lambda serves the guard's feature. An entry point serves the feature that it is marked
with, or else the core. Any other method serves whatever its callers do.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from posixpath import dirname

from sds.megamek.building.compiler import Outline, Region

CORE = "CORE"


class FeatureMap:
    """The features that need each place in the bridge's sources."""

    def __init__(self, outlines: Mapping[str, Outline]) -> None:
        self._outlines: dict[str, Outline] = {}
        self._callers: dict[str, set[str]] = defaultdict(set)
        self._likely_callers: dict[str, set[str]] = defaultdict(set)
        self._guarded: set[str] = set()
        self.update(outlines)

    def update(self, outlines: Mapping[str, Outline]) -> None:
        """Take in a later compilation. Calls from code that has since been cut still count."""
        self._outlines.update(outlines)
        self._served: dict[str, frozenset[str]] = {}
        for path, outline in outlines.items():
            self._guarded |= {region.mark for region in outline.regions if region.kind == "guard"}
            for call in outline.calls:
                if (caller := self.region_at(path, call.start)) and _key(caller) != call.target:
                    self._callers[call.target].add(_key(caller))
            for call in outline.guesses:
                if caller := self.region_at(path, call.start):
                    self._likely_callers[call.target].add(_key(caller))

    def region_at(self, path: str, place: int) -> Region | None:
        """Return the innermost region around a place."""
        around = (
            region
            for region in self._outlines[path].regions
            if region.start <= place < region.end or place == region.anchor
        )
        return min(around, key=lambda region: region.end - region.start, default=None)

    def served_at(self, path: str, place: int) -> frozenset[str]:
        """Return the features that need the code at a place: only `CORE`, if that is one."""
        self._served = self._served or self._follow_calls()
        region = self.region_at(path, place)
        served = self._served.get(_key(region)) if region else None
        return served if served and CORE not in served else frozenset({CORE})

    def _follow_calls(self) -> dict[str, frozenset[str]]:
        roots = defaultdict(set, {feature: {_guard_key(feature)} for feature in self._guarded})
        needs: dict[str, set[str]] = defaultdict(set)
        for target, callers in self._callers.items():
            for caller in callers:
                needs[caller].add(target)
        packages = {
            dirname(path): region.mark
            for path, outline in self._outlines.items()
            for region in outline.regions
            if region.kind == "package"
        }
        for path, outline in self._outlines.items():
            self._add_entries(outline, packages.get(dirname(path), ""), roots, needs)

        served: dict[str, set[str]] = defaultdict(set)
        for feature, entries in roots.items():
            waiting = list(entries)
            while waiting:
                if feature not in served[key := waiting.pop()]:
                    served[key].add(feature)
                    waiting += needs[key]
        return {key: frozenset(features) for key, features in served.items()}

    def _add_entries(
        self,
        outline: Outline,
        package_mark: str,
        roots: dict[str, set[str]],
        needs: dict[str, set[str]],
    ) -> None:
        """Add what is called from outside the bridge, and what is needed without being called."""
        marks = {region.name: region.mark for region in outline.regions if region.kind == "class"}
        for region in outline.regions:
            if not region.holder:
                continue
            needs[region.name].add(region.holder)  # a fault in a field spoils the whole class
            callers = self._callers.get(region.name) or self._likely_callers[_as_spelt(region)]
            for caller in callers:
                needs[caller].add(region.name)
            uncalled = region.exposed and not callers - {region.name}
            inherited = marks[region.holder] or package_mark
            if region.mark:
                roots[region.mark].add(region.name)
            elif inherited and (region.exposed or region.overrides):
                roots[inherited].add(region.name)
            elif uncalled and not region.instance:
                roots[CORE].add(region.name)
            if not region.mark and (region.overrides or (uncalled and region.instance)):
                # Whoever makes the object hands these methods to MegaMek or to Python.
                for maker in outline.regions:
                    if maker.kind == "constructor" and maker.holder == region.holder:
                        needs[maker.name].add(region.name)


def _as_spelt(method: Region) -> str:
    return re.split(r"[/$]", method.name.partition("(")[0])[-1]


def _guard_key(feature: str) -> str:
    return f"guard of {feature}"


def _key(region: Region) -> str:
    return _guard_key(region.mark) if region.kind == "guard" else region.name
