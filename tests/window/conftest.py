"""A screen, and a copy of MegaMek that a test may run as its player would."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from sds.megamek.building.compiler import compile_plain
from sds.megamek.installation.java import find_java
from sds.megamek.running.jvm import SHORT_LIVED, launch
from tests.releases import OPTIONS
from tests.window.desk import PRIVATE_NETWORK, Desk

HERE = Path(__file__).parent
_TOOLS = ("Xvfb", "openbox", "xdotool", "import", "unshare", "ip")
_TWO_ROUNDS = """<options>
<gameoption><optionname>use_game_turn_limit</optionname><optionvalue>true</optionvalue></gameoption>
<gameoption><optionname>game_turn_limit</optionname><optionvalue>2</optionvalue></gameoption>
</options>"""


@pytest.fixture(scope="session")
def display(megamek):
    if missing := [tool for tool in _TOOLS if not shutil.which(tool)]:
        pytest.skip(f"driving MegaMek's window needs {', '.join(missing)}")
    if subprocess.run([*PRIVATE_NETWORK, "true"], capture_output=True).returncode:
        pytest.skip("MegaMek's own server needs a network namespace, which this system refuses")
    if not megamek.verified:
        pytest.skip("the clicks are those of MegaMek 0.49.13")
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as server:
        name = f":{server.stdout.readline().strip()}"
        with subprocess.Popen(["openbox"], env={**os.environ, "DISPLAY": name}) as manager:
            yield name
            manager.terminate()
        server.terminate()


@pytest.fixture(scope="session")
def pristine(megamek, tmp_path_factory):
    """A release's layout that links to the installed one's files, and has an index of its units."""
    home = tmp_path_factory.mktemp("pristine") / "megamek"
    with launch(megamek, flags=SHORT_LIVED) as jvm:
        shutil.copytree(jvm.directory, home, symlinks=True)
    (home / "lib").symlink_to(megamek.home / "lib")
    shutil.copy(megamek.home / "mmconf" / "log4j2.xml", home / "mmconf")
    (home / "mmconf" / "gameoptions.xml").write_text(_TWO_ROUNDS)
    with zipfile.ZipFile(home / "eyes.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Premain-Class: Eyes\n")
        jar.write(compile_plain("eyes", HERE / "eyes", find_java()) / "Eyes.class", "Eyes.class")
    return home


@pytest.fixture
def desk(display, pristine, tmp_path, monkeypatch):
    """A player whose games last two rounds, and whose browser notes what it is asked to open."""
    home = shutil.copytree(pristine, tmp_path / "Jeux vidéo", symlinks=True)
    (home / "MegaMek.l4j.ini").write_text(f"{OPTIONS}-javaagent:eyes.jar={tmp_path}\n")
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("SDS_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("SDS_CONFIG_DIR", str(tmp_path / "settings"))
    player = Desk(display, tmp_path, home)
    yield player
    player.close()
