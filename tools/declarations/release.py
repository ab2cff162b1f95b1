"""Makes a folder that SDS takes for a newer MegaMek, and fits the bridge to it."""

import re
import shutil
import zipfile
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.building.build import compile_bridge
from sds.megamek.building.compiler import Sources, run_eclipse, sources_key
from sds.megamek.building.fitting import Fit
from sds.megamek.building.libraries import libraries, read_pins
from sds.megamek.cache import cached
from sds.megamek.installation.install import Installation, find_installation
from sds.megamek.installation.java import class_path, find_java
from tools.declarations.classes import java_sources
from tools.declarations.table import Entry, Form, in_form

_VERSIONS = {"older": "major=0\nminor=50\npatch=7\n", "newer": "major=0\nminor=51\npatch=1\n"}
_PINS = Path(__file__).parent.with_name("libraries.toml")
_ERROR = re.compile(r"^.*?(\w+\.java):\d+: error: (.*)\n\s*(.*)", re.MULTILINE)
_OF_AN_EMPTY_CLASS = re.compile(
    r"must implement the inherited abstract method|Implicit super constructor"
    r"|A non-canonical constructor must start with"
)
"""What is wrong only because bodies and unused members are left out. The class is still written."""


def fit_to(table: list[Entry], form: Form) -> Fit:
    """Build the bridge as a player would, whose MegaMek declared just what this set does."""
    return compile_bridge(empty_release(table, form), find_java(), warn=False).fit


def empty_release(table: list[Entry], form: Form) -> Installation:
    """Return a MegaMek whose classes have one set's declarations, and do nothing."""
    sources = java_sources(in_form(table, form))
    pins = {jar: digest for jar, digest in read_pins(_PINS).items() if jar.name == "log4j-api"}

    def fill(home: Path) -> None:
        for folder in ("lib", "data", "mmconf"):
            (home / folder).mkdir()
        for library in libraries(pins):
            shutil.copy(library, home / "lib")
        classes = _compile(sources, home)
        with zipfile.ZipFile(home / "MegaMek.jar", "w") as jar:
            jar.writestr("Version.properties", _VERSIONS[form])
            for file in sorted(classes.rglob("*.class")):
                jar.write(file, file.relative_to(classes).as_posix())

    return find_installation(cached("declared", sources_key(sources, form, *pins.values()), fill))


def _compile(sources: Sources, home: Path) -> Path:
    for path, text in sources.items():
        file = home / "src" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
    options = ("-17", "-proceedOnError", "-Xemacs", "-maxProblems", "10000")
    jars = class_path(sorted((home / "lib").iterdir()))
    answer = run_eclipse(find_java(), home, *options, "-classpath", jars, "-d", "classes", "src")
    faults = [
        f"{file}: {message}, in `{line}`"
        for file, message, line in _ERROR.findall(answer.stdout.decode(errors="replace"))
        if not _OF_AN_EMPTY_CLASS.search(message)
    ]
    if faults:
        raise SdsError("\n".join(["The table's classes do not compile.", *faults]))
    return home / "classes"
