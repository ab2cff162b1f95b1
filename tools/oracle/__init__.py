"""Asks MegaMek about designs and paths, with no server and no game played. It needs a JDK."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sds.megamek.building.build import build_bridge
from sds.megamek.installation.install import find_installation
from sds.megamek.installation.java import find_java
from sds.megamek.running.jvm import Jvm, launch


@contextmanager
def oracle() -> Iterator[Jvm]:
    """A JVM with the bridge, and with this folder's classes in `sds.bridge.bot`."""
    installation = find_installation()
    java = find_java(installation)
    with tempfile.TemporaryDirectory() as classes:
        path = os.pathsep.join(map(str, [*build_bridge(installation, java), classes]))
        sources = Path(__file__).parent.glob("*.java")
        javac = java.program.resolve().with_stem("javac")
        subprocess.run([javac, "-proc:none", "-cp", path, "-d", classes, *sources], check=True)
        with launch(installation, flags=("-cp", path)) as jvm:
            yield jvm
