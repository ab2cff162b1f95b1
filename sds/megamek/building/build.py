"""Compiles the bridge against the player's MegaMek, once for each jar and set of sources."""

import json
import logging
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.building.compiler import (
    Outline,
    Sources,
    compile_plain,
    read_sources,
    running_compiler,
    runtime_libraries,
    sources_key,
)
from sds.megamek.building.features import CORE
from sds.megamek.building.fitting import Fit, Gap, fit, nearest
from sds.megamek.building.renames import classes_by_name, renames_for, respell
from sds.megamek.cache import cached
from sds.megamek.installation.install import VERIFIED_VERSION, Installation
from sds.megamek.installation.java import Java
from sds.resources import shipped

_FAULTS_SHOWN = 12
_LOST_LIST = Path("sds", "bridge", "feature", "lost.properties")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class CompiledBridge:
    """The compiled bridge."""

    classpath: list[Path]
    fit: Fit


def build_bridge(installation: Installation, java: Java) -> list[Path]:
    """Return the class path that runs the bridge, or raise if this MegaMek cannot be played on."""
    build = compile_bridge(installation, java)
    require_core(installation, build.fit)
    return build.classpath


def require_core(installation: Installation, found: Fit) -> None:
    """Raise unless a game can be played."""
    if not found.plays:
        raise SdsError(
            f"The bridge does not compile against MegaMek {installation.version}, which lacks "
            f"{found.lost[CORE]}, so SDS cannot play on it. Use MegaMek {VERIFIED_VERSION} or a "
            "newer SDS, and send us the file from `sds doctor --report FILE`."
        )


def compile_bridge(installation: Installation, java: Java, *, warn: bool = True) -> CompiledBridge:
    """Compile whatever the cache lacks, however little of the bridge fits this MegaMek.

    With `warn`, the features that are lost are logged, the one time that it compiles.
    """
    classpath = bridge_dependencies(installation, java)
    renames = renames_for(installation)
    sources = bridge_sources(installation)

    def fill(folder: Path) -> None:
        logger.info("Compiling the bridge for MegaMek %s (once)", installation.version)
        classes = folder / "classes"
        with running_compiler(java) as compiler:

            def compile_(texts: Sources) -> dict[str, Outline]:
                outlines = compiler.compile(texts, classpath, classes, {})
                if installation.verified:
                    _refuse_any_fault(outlines)
                return outlines

            found = fit(sources, renames, compile_)
        found = replace(found, gaps=[_with_classes(gap, installation) for gap in found.gaps])
        write_lost_list(classes, found.lost)
        (folder / "fit.json").write_text(json.dumps(asdict(found)), "utf-8")
        if warn and found.plays:
            for loss in found.losses:
                logger.warning("%s", loss)

    tools = sources_key(read_sources(shipped("bridge") / "compiler"))
    key = sources_key(sources, tools, str(classpath[0]), installation.jar_hash, json.dumps(renames))
    folder = cached("bridge", key, fill)
    stored = json.loads((folder / "fit.json").read_text("utf-8"))
    found = Fit([Gap(**gap) for gap in stored["gaps"]], stored["costs"])
    return CompiledBridge([folder / "classes", *classpath], found)


def bridge_dependencies(installation: Installation, java: Java) -> list[Path]:
    """Return the wire's compiled stubs, the bridge's libraries, and MegaMek."""
    stubs = compile_plain("stubs", shipped("bridge") / "generated", java)
    return [stubs, *runtime_libraries(), *installation.classpath]


def bridge_sources(installation: Installation) -> Sources:
    """Return the shared sources and the installation's seam, with classes as its jar names them."""
    root = shipped("bridge") / "src"
    sources = read_sources(root / "main" / "java")
    sources |= read_sources(root / installation.binding / "java")
    if installation.verified:
        return sources
    return respell(sources, renames_for(installation), installation.jar)


def write_lost_list(classes: Path, lost: Mapping[str, str]) -> None:
    """Tell Feature.java which features are off."""
    file = classes / _LOST_LIST
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{name}={members}\n" for name, members in lost.items()), "utf-8")


def _refuse_any_fault(outlines: Mapping[str, Outline]) -> None:
    """On the verified MegaMek a fault is SDS's own, and is not to be hidden as a lost feature."""
    faults = [
        f"{path}:{fault.line}: {fault.message}"
        for path, outline in outlines.items()
        for fault in outline.faults
    ]
    if faults:
        what = f"The bridge does not compile against MegaMek {VERIFIED_VERSION}."
        raise SdsError("\n".join([what, *faults[:_FAULTS_SHOWN]]))


def _with_classes(gap: Gap, installation: Installation) -> Gap:
    """Where a whole class is missing, offer the jar's classes whose names are most like it."""
    if gap.nearest or not gap.member:
        return gap
    name = gap.member.rpartition(".")[2]
    return replace(gap, nearest=nearest(name, classes_by_name(installation.jar)))
