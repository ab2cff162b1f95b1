"""Builds the Java agent, whose sources are in `bridge/agent`. It names nothing of MegaMek's."""

import atexit
import os
import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from sds.megamek.building.compiler import compile_plain, runtime_libraries
from sds.megamek.cache import cached
from sds.megamek.installation.java import Java, class_path, java_can_read
from sds.resources import shipped

_JAR = "agent.jar"
_MANIFEST = "Manifest-Version: 1.0\nPremain-Class: sds.agent.Agent\n"


@dataclass(frozen=True)
class Agent:
    jar: Path
    """The few classes that the program can see."""
    hidden: tuple[Path, ...]
    """The rest, with SDS's libraries, which go behind a class loader of their own."""

    @property
    def flags(self) -> list[str]:
        return [
            f"-javaagent:{self.jar}",
            f"-Dsds.agent.classpath={class_path(self.hidden)}",
        ]


def build_agent(java: Java) -> Agent:
    classes = compile_plain("agent", shipped("bridge") / "agent", java)

    def fill(folder: Path) -> None:
        with zipfile.ZipFile(folder / _JAR, "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", _MANIFEST)
            for file in sorted((classes / "sds" / "agent").glob("*.class")):
                jar.write(file, file.relative_to(classes).as_posix())

    jar = cached("agent-jar", classes.parent.name, fill) / _JAR
    return Agent(jar if java_can_read(jar) else _plain_copy(jar), (classes, *runtime_libraries()))


def _plain_copy(jar: Path) -> Path:
    """Java spells out an agent's short name before it opens it, so on Windows that is no help."""
    folder = tempfile.mkdtemp(prefix="sds-", dir=os.environ["PROGRAMDATA"])
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(shutil.copy(jar, folder))
