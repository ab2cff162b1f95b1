"""From the wheel to a whole game, with Windows builds of Python and Java under Wine."""

import shutil
import subprocess
import sys

import pytest

from sds.megamek.building.libraries import libraries
from tests.releases import OPTIONS, lay_out, register
from tests.window.steps import (
    SWEEP,
    formations,
    play_until,
    recorded,
    set_up_one_of_each,
)
from tests.window.wine import ROOT, WindowsDesk, fetch_programs

DESIGNS = [
    *(design.replace("|", " ") for design in SWEEP),
    *("Atlas AS7-D", "Wasp WSP-1A", "Hunchback HBK-4G"),
]


@pytest.fixture
def programs(display, request):
    if missing := [tool for tool in ("wine", "micromamba", "nsenter") if not shutil.which(tool)]:
        pytest.skip(f"running Windows programs needs {', '.join(missing)}")
    fetch_programs(folder := request.config.cache.mkdir("windows"))
    return folder


@pytest.fixture
def desk(programs, display, tmp_path):
    """Wine's drives have no junctions."""
    yield (computer := WindowsDesk(display, tmp_path))
    computer.close()


@pytest.fixture
def windows(desk, programs, megamek, pristine, tmp_path):
    """A computer with the official launcher's MegaMek, and no Java on the path.

    Java is not in the user's folder: Wine gives a program its long name, which Java cannot read.
    """
    shutil.copytree(programs / "python", desk.local / "Programs" / "Python")
    java = programs / "java" / "Library" / "lib" / "jvm"
    shutil.copytree(java, desk.drive / "Program Files" / "Eclipse Adoptium" / "jdk-17")
    lay_out("MegaMek 0.51", megamek, desk.home, DESIGNS)
    register(desk.local / "MegaMek Launcher", [desk.spell(desk.home)], default="0")
    shutil.copy(pristine / "mmconf" / "gameoptions.xml", desk.home / "mmconf")
    eyes = f"-javaagent:{desk.spell(pristine / 'eyes.jar')}={desk.spell(tmp_path)}\n"
    (desk.home / "MegaMek.l4j.ini").write_text(OPTIONS + eyes, newline="\r\n")
    downloaded = libraries()[0].parent
    shutil.copytree(downloaded, desk.data / "Cache" / "libraries" / downloaded.name)
    return desk


@pytest.mark.slow
def test_sds_is_installed_checked_and_played_from_its_icon(windows, tmp_path):
    desk, python = windows, windows.local / "Programs" / "Python"
    build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*build, "--wheel-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    desk.run(python / "python.exe", "-m", "ensurepip")
    desk.run(python / "python.exe", "-m", "pip", "install", "--no-index", "--no-deps", wheel)

    checked = desk.run(python / "Scripts" / "sds.exe", "doctor")
    print(checked)
    assert "Java       17 at C:" in checked
    assert "with SDS and the options in MegaMek.l4j.ini" in checked
    assert "SDS decided all" in checked
    assert "Ready. Run `sds megamek`" in checked

    desk.run(python / "Scripts" / "sds.exe", "launcher")
    desk.double_click(desk.local.parents[1] / "Desktop" / "MegaMek with SDS.cmd")
    desk.click("^No$", window="Welcome")
    set_up_one_of_each(desk)
    desk.photograph("lobby")
    desk.click("I'm Done")
    play_until(desk, lambda: desk.all("Open the battle report", "button"))
    desk.photograph("victory")

    (turns,) = recorded(desk, "SDS")
    assert {turn.fallback for turn in turns} == {""}
    assert {turn.request.battle.round for turn in turns} == {0, 1, 2}
    assert formations(turns[-1]) == [("Alpha", "Sweep")]
    assert len(list((desk.data / "reports").glob("*.html"))) == 1
