"""Fits the bridge to a MegaMek: compiles it, renames what it can, and cuts what it must."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from sds.megamek.building.compiler import CONSTRUCTOR, Fault, Outline, Region, Sources, Use
from sds.megamek.building.features import CORE, FeatureMap

_NEAREST_SHOWN = 6
_LEAST_LIKENESS = 0.5
_CUT_GUARD = "() -> { throw new LinkageError(); }"
"""Outliner.java knows this text."""
_THROW = '; throw new LinkageError("This MegaMek lacks something that this feature needs.");'


@dataclass(frozen=True)
class Gap:
    """One place where the bridge does not compile."""

    member: str
    """What MegaMek lacks or has changed, as `Class.member` or `Class`; empty if that is unclear."""
    place: str
    message: str
    features: list[str]
    nearest: list[str]
    """The signatures in this MegaMek that are most like the member's name."""


@dataclass(frozen=True)
class Fit:
    """How well the bridge fits a MegaMek."""

    gaps: list[Gap] = field(default_factory=list)
    costs: dict[str, str] = field(default_factory=dict)
    """What the loss of each feature means to a player."""

    @property
    def lost(self) -> dict[str, str]:
        """The features that are off, each with what MegaMek lacks for it."""
        members: dict[str, set[str]] = defaultdict(set)
        for gap in self.gaps:
            for feature in gap.features:
                members[feature].add(gap.member)
        return {
            feature: ", ".join(sorted(names - {""})) or "a call that SDS makes"
            for feature, names in sorted(members.items())
        }

    @property
    def plays(self) -> bool:
        """Whether the core is whole."""
        return CORE not in self.lost

    @property
    def losses(self) -> list[str]:
        """Two sentences for each feature that is off."""
        return [
            f"This MegaMek lacks {members}. {self.costs.get(feature, '')}".strip()
            for feature, members in self.lost.items()
        ]


@dataclass(frozen=True, order=True)
class _Edit:
    path: str
    start: int
    end: int
    text: str


_Attempt = tuple[str, int, str]
"""A source, a line and a member's name."""


@dataclass(frozen=True)
class _Site:
    """A fault in its source."""

    path: str
    text: str
    outline: Outline
    fault: Fault

    @property
    def uses(self) -> list[Use]:
        """The members that the fault touches: first those that do not exist, then from the left."""
        start, end = self.fault.start, self.fault.end
        uses = (
            use for use in self.outline.uses if use.name and use.start < end and start < use.end
        )
        return sorted(uses, key=lambda use: (bool(use.declarers), use.start))

    @property
    def next_guard(self) -> Region | None:
        """The first guard after the fault in the same statement."""
        stop = self.text.find(";", self.fault.start)
        guards = (
            region
            for region in self.outline.regions
            if region.kind == "guard" and self.fault.start < region.start < stop
        )
        return min(guards, key=lambda guard: guard.start, default=None)

    def gap(self, features: Iterable[str]) -> Gap:
        place = f"{self.path.rpartition('/')[2]}:{self.fault.line}"
        message = self.fault.message
        if not self.uses:
            name = self.text[self.fault.start : self.fault.end]
            unknown = name if message.startswith(f"{name} cannot be resolved") else ""
            return Gap(unknown, place, message, sorted(features), [])
        use = self.uses[0]
        member = f"new {use.owner}" if use.name == CONSTRUCTOR else f"{use.owner}.{use.name}"
        return Gap(member, place, message, sorted(features), nearest(use.name, _offered(use)))


def fit(
    sources: Sources,
    renames: Mapping[str, str],
    compile_: Callable[[Sources], Mapping[str, Outline]],
) -> Fit:
    """Compile until no fault is left that a rename or a cut would mend.

    A faulty method outside any guard is made to throw. Nothing reaches it, because every feature
    that needs it is off.
    """
    texts = dict(sources)
    features = FeatureMap({})
    gaps: list[Gap] = []
    tried: set[_Attempt] = set()
    while True:
        outlines = compile_(texts)
        sites = [
            _Site(path, texts[path], outline, fault)
            for path, outline in outlines.items()
            for fault in outline.faults
        ]
        edits = _renamings(sites, renames, tried)
        if not edits:
            features.update(outlines)
            cuts = _cuts(sites, features)
            gaps += (site.gap([region.mark]) for site, region in cuts if region.mark)
            edits = {_removal(site, region) for site, region in cuts}
        if not edits:
            gaps += (site.gap(features.served_at(site.path, site.fault.start)) for site in sites)
            edits = _emptied_bodies(sites, features)
        if not edits:
            costs = {k: v for outline in outlines.values() for k, v in outline.costs.items()}
            return Fit(gaps, costs)
        for path in {edit.path for edit in edits}:
            texts[path] = _edited(texts[path], (edit for edit in edits if edit.path == path))


def nearest(name: str, candidates: Mapping[str, list[str]]) -> list[str]:
    """Return the entries under the names that are most like this one."""
    folded: defaultdict[str, list[str]] = defaultdict(list)
    for other, entries in candidates.items():
        folded[other.lower()] += entries
    alike = difflib.get_close_matches(name.lower(), folded, _NEAREST_SHOWN, _LEAST_LIKENESS)
    return [entry for other in alike for entry in folded[other]]


def _renamings(sites: list[_Site], renames: Mapping[str, str], tried: set[_Attempt]) -> set[_Edit]:
    """A rename is tried once in a place, so that rows which undo each other do no harm."""
    edits, earlier = set(), set(tried)
    for site in sites:
        for use in site.uses:
            attempt = (site.path, site.fault.line, use.name)
            if attempt not in earlier and (new := _new_name(use, renames)):
                tried.add(attempt)
                edits.add(_Edit(site.path, use.start, use.end, new))
    return edits


def _offered(use: Use) -> dict[str, list[str]]:
    signatures = defaultdict(list)
    for signature in use.offered:
        owner, name = re.split(r"[.(:]", signature)[:2]
        if name != CONSTRUCTOR or owner == use.owner:
            signatures[name].append(signature)
    return signatures


def _new_name(use: Use, renames: Mapping[str, str]) -> str | None:
    """A row applies to the class that it names and to its subclasses, if they have the new name."""
    rows = (renames.get(f"{owner}.{use.name}") for owner in use.ancestors)
    return next((new for new in rows if new and new in _offered(use)), None)


def _cuts(sites: list[_Site], features: FeatureMap) -> list[tuple[_Site, Region]]:
    """The faulty regions that can go without harm to those around them."""
    cuts = []
    for site in sites:
        region = features.region_at(site.path, site.fault.start)
        marked_override = region and region.overrides and region.mark not in ("", CORE)
        if region and (marked_override or region.kind in ("import", "guard")):
            cuts.append((site, region))
    # An answer whose type has changed is reported where it is used, just before its guard.
    return cuts or [
        (site, guard)
        for site in sites
        if CORE in features.served_at(site.path, site.fault.start) and (guard := site.next_guard)
    ]


def _emptied_bodies(sites: list[_Site], features: FeatureMap) -> set[_Edit]:
    """Left to itself, the compiler would spoil a whole class for a fault in one of its lambdas."""
    edits = set()
    for site in sites:
        region = features.region_at(site.path, site.fault.start)
        if region and 0 <= region.body <= site.fault.start:
            end = site.text.rindex("}", region.body, region.end)
            if not site.text.startswith(_THROW, region.body):
                breaks = "\n" * site.text.count("\n", region.body, end)
                edits.add(_Edit(site.path, region.body, end, _THROW + breaks))
    return edits


def _removal(site: _Site, region: Region) -> _Edit:
    breaks = "\n" * site.text.count("\n", region.start, region.end)  # lines keep their numbers
    left = _CUT_GUARD if region.kind == "guard" else ""
    return _Edit(site.path, region.start, region.end, left + breaks)


def _edited(text: str, edits: Iterable[_Edit]) -> str:
    pieces, done = [], 0
    for edit in sorted(edits):
        if edit.start >= done:  # or else it lies within the edit before
            pieces += [text[done : edit.start], edit.text]
            done = edit.end
    return "".join([*pieces, text[done:]])
