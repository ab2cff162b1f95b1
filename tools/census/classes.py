"""Sorts MegaMek's ground designs into classes, by what changes how they move or attack."""

from collections import defaultdict
from typing import Any, NamedTuple

from sds.megamek.running.jvm import Jvm

_NOT_GROUND = ("naval", "hydrofoil", "submarine", "rail", "maglev")
_VEHICLE_MODE = _AIRMEK_MODE = 1  # MegaMek's numbers for them


class UnitClass(NamedTuple):
    kind: str
    motive: str
    features: tuple[str, ...]
    converted: bool = False
    """Whether it is a QuadVee that starts as a vehicle, or a LAM that starts as an AirMek."""

    def __str__(self) -> str:
        return ", ".join((self.kind, self.motive, *self.features, *["converted"] * self.converted))


class Entry(NamedTuple):
    """A design as it is fielded."""

    design: str
    of: UnitClass

    def load(self, jvm: Jvm) -> Any:
        """MegaMek's unit, with a regular crew."""
        unit = jvm.bridge.runtime.Units.load(self.design, "", 4, 5, [])
        if self.of.converted:
            unit.setConversionMode(_AIRMEK_MODE if "LAM" in self.of.features else _VEHICLE_MODE)
        return unit


def ground_classes(jvm: Jvm) -> dict[UnitClass, list[str]]:
    """The designs of each class, in order of name. The JVM is an `oracle`."""
    classes = defaultdict(list)
    for line in sorted(jvm.bridge.bot.DesignClasses.list().splitlines()):
        design, kind, motive, *features = line.split("\t")
        if kind == "pilot" or (kind == "vehicle" and motive in _NOT_GROUND):
            continue
        classes[UnitClass(kind, motive, tuple(features))].append(design)
        if any(feature == "LAM" or feature.endswith("QuadVee") for feature in features):
            classes[UnitClass(kind, motive, tuple(features), converted=True)].append(design)
    return dict(sorted(classes.items()))
