"""Lists what the bridge names of MegaMek, and builds the bridge as if one of those were gone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sds.megamek.building.build import bridge_sources, compile_bridge, write_lost_list
from sds.megamek.building.compiler import (
    CONSTRUCTOR,
    Compiler,
    Outline,
    Sources,
    Use,
    running_compiler,
)
from sds.megamek.building.features import CORE, FeatureMap
from sds.megamek.building.fitting import Fit, fit
from sds.megamek.installation.install import Installation
from sds.megamek.installation.java import find_java


@dataclass(frozen=True)
class Member:
    """A method, constructor or field with its overloads and overrides; or a whole class."""

    owner: str
    name: str
    """Empty for a class."""
    declarers: frozenset[str]
    places: Mapping[str, frozenset[str]]
    """The features that need it at each `path:line`."""

    @property
    def label(self) -> str:
        if self.name == CONSTRUCTOR:
            return f"new {self.owner}"
        return f"{self.owner}.{self.name}" if self.name else self.owner

    @property
    def features(self) -> frozenset[str]:
        """What its loss costs."""
        served = frozenset().union(*self.places.values())
        return frozenset({CORE}) if CORE in served else served

    @property
    def is_core(self) -> bool:
        return CORE in self.features

    @property
    def paths(self) -> set[str]:
        return {place.partition(":")[0] for place in self.places}


class Survey:
    """The bridge as it compiles against one MegaMek."""

    def __init__(self, installation: Installation, compiler: Compiler) -> None:
        self._compiler = compiler
        self.classpath = compile_bridge(installation, find_java(installation)).classpath
        self._sources = bridge_sources(installation)
        self._outlines = compiler.compile(self._sources, self.classpath, None, {})
        self.costs = {k: v for each in self._outlines.values() for k, v in each.costs.items()}
        self.members = sorted(self._gather(), key=lambda member: member.label)

    def named(self, label: str) -> Member:
        """Return the member with this label."""
        return next(member for member in self.members if member.label == label)

    def fit_without(self, member: Member) -> Fit:
        """Compile again only the sources that name the member, with it hidden."""
        sources = {path: self._sources[path] for path in member.paths}
        return self._fit(member, sources, self._outlines, None)

    def build_without(self, member: Member, classes: Path) -> Fit:
        """Build the whole bridge into a folder, as a player whose MegaMek lacks the member does."""
        found = self._fit(member, self._sources, {}, classes)
        write_lost_list(classes, found.lost)
        return found

    def _fit(
        self, member: Member, sources: Sources, others: Mapping[str, Outline], classes: Path | None
    ) -> Fit:
        hidden = dict.fromkeys(member.declarers, member.name) if member.name else {}
        if not member.name:
            # MegaMek's own classes still refer to it, so it is the bridge's import that is spoilt.
            mention = re.compile(rf"(?<=\.){member.owner}\b")
            sources = {
                path: mention.sub(r"\g<0>Gone", text) if path in member.paths else text
                for path, text in sources.items()
            }

        def compile_(texts: Sources) -> dict[str, Outline]:
            return {**others, **self._compiler.compile(texts, self.classpath, classes, hidden)}

        return fit(sources, {}, compile_)

    def _gather(self) -> Iterator[Member]:
        features = FeatureMap(self._outlines)
        by_name: dict[str, list[tuple[str, Use]]] = defaultdict(list)
        for path, outline in self._outlines.items():
            for use in outline.uses:
                if use.declarers and not self._sources[path].startswith("var ", use.start):
                    by_name[use.name].append((path, use))
        for name, uses in by_name.items():
            for family in _families([set(use.declarers) for _, use in uses]):
                kin = [(path, use) for path, use in uses if family.issuperset(use.declarers)]
                places: dict[str, frozenset[str]] = defaultdict(frozenset)
                for path, use in kin:
                    line = self._sources[path].count("\n", 0, use.start) + 1
                    places[f"{path}:{line}"] |= features.served_at(path, use.start)
                commonest = Counter(d for _, use in kin for d in use.declarers).most_common(1)
                owner = re.split(r"[/$]", commonest[0][0])[-1]
                yield Member(owner, name, frozenset(family), dict(places))


@contextmanager
def surveying(installation: Installation) -> Iterator[Survey]:
    """Survey the bridge, with one compiler for as long as the block lasts."""
    with running_compiler(find_java(installation)) as compiler:
        yield Survey(installation, compiler)


def discrepancy(member: Member, found: Fit) -> str | None:
    """Say how a build without the member differs from what the survey expects, if it does."""
    # A missing class also spoils what is passed on as one, which the survey does not follow.
    spread = set() if member.name else found.lost.keys() - {CORE}
    if found.lost.keys() != member.features | spread:
        return f"{member.label} should cost {sorted(member.features)}, not {sorted(found.lost)}"
    word = member.owner if member.name in ("", CONSTRUCTOR) else member.name
    if not any(word in lacking for lacking in found.lost.values()):
        return f"the loss of {member.label} is put down to {sorted(set(found.lost.values()))}"
    return None


def _families(groups: list[set[str]]) -> list[set[str]]:
    """Merge the groups that share a class."""
    families: list[set[str]] = []
    for group in groups:
        joined = group.union(*(family for family in families if family & group))
        families = [family for family in families if not family & group] + [joined]
    return families
