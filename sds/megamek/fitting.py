"""Fits the bridge to a MegaMek: compiles it, renames what it can, and cuts what it must."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from sds.megamek.compiler import CONSTRUCTOR, Fault, Outline, Region, Sources, Use
from sds.megamek.features import CORE, FeatureMap

_NEAREST_SHOWN = 6
_LEAST_LIKENESS = 0.5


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
    start: int
    end: int
    text: str


def fit(
    sources: Sources,
    renames: Mapping[str, str],
    compile_: Callable[[Sources], Mapping[str, Outline]],
) -> Fit:
    """Compile until no fault is left that a rename or a cut would mend.

    What then remains are whole methods, which the compiler writes as ones that throw. Nothing
    reaches them, because every feature that needs one is off.
    """
    texts = dict(sources)
    features = FeatureMap({})
    gaps: list[Gap] = []
    tried: set[tuple[str, int, str]] = set()
    while True:
        outlines = compile_(texts)
        faults = [(path, fault) for path in outlines for fault in outlines[path].faults]
        edits: dict[str, set[_Edit]] = defaultdict(set)
        for path, fault in faults:
            for use in _uses_at(outlines[path], fault):
                # A rename is tried once in a place, so rows that undo each other do no harm.
                attempt = (path, fault.line, use.name)
                if (new := _new_name(use, renames)) and (attempt not in tried or path in edits):
                    tried.add(attempt)
                    edits[path].add(_Edit(use.start, use.end, new))
        if not edits:
            features.update(outlines)
            for path, fault in faults:
                region = features.region_at(path, fault.start)
                if region and (cut := _cut(region, texts[path])):
                    edits[path].add(cut)
                    if region.kind != "import":
                        gaps.append(_gap(path, fault, texts[path], outlines[path], features))
        if not edits:
            gaps += (_gap(p, f, texts.get(p, ""), outlines[p], features) for p, f in faults)
            costs = {k: v for outline in outlines.values() for k, v in outline.costs.items()}
            return Fit(gaps, costs)
        texts.update({path: _edited(texts[path], changes) for path, changes in edits.items()})


def nearest(name: str, candidates: Mapping[str, list[str]]) -> list[str]:
    """Return the entries under the names that are most like this one."""
    folded = defaultdict(list)
    for other, entries in candidates.items():
        folded[other.lower()] += entries
    alike = difflib.get_close_matches(name.lower(), folded, _NEAREST_SHOWN, _LEAST_LIKENESS)
    return [entry for other in alike for entry in folded[other]]


def _uses_at(outline: Outline, fault: Fault) -> list[Use]:
    """The members that a fault touches: first those that do not exist, then from the left."""
    uses = (u for u in outline.uses if u.name and u.start < fault.end and fault.start < u.end)
    return sorted(uses, key=lambda use: (bool(use.declarers), use.start))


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


def _cut(region: Region, text: str) -> _Edit | None:
    """Remove a region that can go without harm to those around it. Lines keep their numbers."""
    old = text[region.start : region.end]
    breaks = "\n" * old.count("\n")
    if region.kind == "import" or (region.overrides and region.mark not in ("", CORE)):
        return _Edit(region.start, region.end, breaks)
    if region.kind == "guard" and old != "null":
        return _Edit(region.start, region.end, "null" + breaks)
    return None


def _edited(text: str, edits: Iterable[_Edit]) -> str:
    pieces, done = [], 0
    for edit in sorted(edits):
        if edit.start >= done:  # or else it lies within the edit before
            pieces += [text[done : edit.start], edit.text]
            done = edit.end
    return "".join([*pieces, text[done:]])


def _gap(path: str, fault: Fault, text: str, outline: Outline, features: FeatureMap) -> Gap:
    place = f"{path.rpartition('/')[2]}:{fault.line}"
    served = sorted(features.served_at(path, fault.start))
    uses = _uses_at(outline, fault)
    if not uses:
        name = text[fault.start : fault.end]
        unknown = name if fault.message.startswith(f"{name} cannot be resolved") else ""
        return Gap(unknown, place, fault.message, served, [])
    use = uses[0]
    member = f"new {use.owner}" if use.name == CONSTRUCTOR else f"{use.owner}.{use.name}"
    return Gap(member, place, fault.message, served, nearest(use.name, _offered(use)))
