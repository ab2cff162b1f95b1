"""Folders laid out as MegaMek's and MekHQ's builds lay out their archives.

Each is filled from the installed MegaMek, so only the layout is that of the release named.
0.50.07 has the layout of 0.51.
"""

import json
import shutil
import zipfile
from functools import cache

OPTIONS = """# Options for Java, one on each line
-Xmx4096m
--add-opens
java.base/java.util=ALL-UNNAMED
--add-opens
java.base/java.util.concurrent=ALL-UNNAMED
-Dsun.awt.disablegrab=true
"""
STARTER = b"MZ" + bytes(4094)
"""Stands for a Windows program. One that wraps a jar has the jar after it."""

LAYOUTS = {
    "MegaMek 0.49.13": ["MegaMek.jar", "userdata/"],
    "MegaMek 0.49.13 for Windows": ["MegaMek.exe+jar", "MegaMek.l4j.ini", "userdata/"],
    "MekHQ 0.49.13": ["MegaMek.jar", "MekHQ.jar", "MegaMekLab.jar", "userdata/"],
    "MekHQ 0.49.13 for Windows": [
        *("MekHQ.exe+jar", "MegaMek.exe", "MegaMekLab.exe"),
        *("lib/MegaMek.jar", "lib/MegaMekLab.jar", "MegaMek.l4j.ini", "MekHQ.l4j.ini", "userdata/"),
    ],
    "MegaMek 0.51": ["MegaMek.jar", "lib/MegaMek.jar", "MegaMek.exe", "MegaMek.l4j.ini"],
    "MekHQ 0.51": [
        *(
            name.format(program)
            for program in ("MegaMek", "MekHQ", "MegaMekLab")
            for name in ("{}.jar", "lib/{}.jar", "{}.exe", "{}.l4j.ini")
        ),
        "userdata/data/campaignPresets/",
    ],
}


@cache
def units_in(folder):
    """The unit files under a folder, zipped or not, by their paths in MegaMek's source."""
    units = {}
    for file in sorted(folder.rglob("*")):
        if file.suffix == ".zip":
            with zipfile.ZipFile(file) as archive:
                names = (name for name in archive.namelist() if not name.endswith("/"))
                units |= {f"{file.stem}/{name}": archive.read(name) for name in names}
        elif file.is_file() and file.parent != folder:
            units[file.relative_to(folder).as_posix()] = file.read_bytes()
    return units


def lay_out(release, source, home, designs, mekhq_jar=b""):
    """Make `home` a release that has only the named designs, and return it."""
    for name in ("lib", "mmconf"):
        shutil.copytree(source.home / name, home / name)
    (home / "logs").mkdir()
    units = home / source.units_folder
    units.mkdir(parents=True)
    for entry in (source.home / "data").iterdir():
        if entry.name != units.name:
            (home / "data" / entry.name).symlink_to(entry)
    for pattern in ("*.txt", "*.xml"):
        for file in (source.home / source.units_folder).glob(pattern):
            shutil.copy(file, units)
    for name, content in units_in(source.home / source.units_folder).items():
        kind, _, inner = name.partition("/")
        if name.rpartition("/")[2][:-4] in designs:
            archive, entry = ("unit_files", name) if "0.51" in release else (kind, inner)
            with zipfile.ZipFile(units / f"{archive}.zip", "a") as zipped:
                zipped.writestr(entry, content)
    jars = {"MegaMek": source.jar.read_bytes(), "MekHQ": mekhq_jar}
    for name in LAYOUTS[release]:
        file = home / name.removesuffix("+jar")
        jar = jars.get(file.stem) or b"PK\x05\x06" + bytes(18)
        if name.endswith("/"):
            file.mkdir(parents=True)
        elif file.suffix == ".ini":
            file.write_text(OPTIONS)
        elif file.suffix == ".exe":
            file.write_bytes(STARTER + jar * name.endswith("+jar"))
        else:
            file.write_bytes(jar)
    return home


def register(folder, homes, chosen=None, default=None, options=None):
    """Write the official launcher's files. A game's id is its place in `homes`, as text."""
    folder.mkdir(parents=True, exist_ok=True)
    registry = {
        "schemaVersion": 2,
        "defaultInstallationId": default,
        "preferredInstallationIds": chosen or {},
        "installations": [
            {"id": str(number), "name": "A game", "canonicalRoot": str(home), "pin": None}
            for number, home in enumerate(homes)
        ],
    }
    text = json.dumps(registry, ensure_ascii=False)
    (folder / "launcher-registry.json").write_text(text, "utf-8")
    if options:
        text = json.dumps({"schemaVersion": 1, **options})
        (folder / "launcher-registry.json.launch-options.json").write_text(text, "utf-8")
