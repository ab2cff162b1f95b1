"""SDS as a player has it: installed outside the checkout, with no JDK and no Maven."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from sds.megamek.building.libraries import libraries

ROOT = Path(__file__).parents[2]
NEEDS_MEGAMEK = {"doctor", "play", "arena", "host", "megamek", "mekhq", "launcher", "odds"}


def readme_commands():
    lines = re.findall(r"^sds .*", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    return [shlex.split(line, comments=True)[1:] for line in lines]


@pytest.fixture(scope="module", params=["wheel", pytest.param("git", marks=pytest.mark.slow)])
def installed(request, tmp_path_factory):
    """A function that starts the installed `sds`, with nothing on the path unless it is given."""
    folder = tmp_path_factory.mktemp("a player's café")
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    alone = ["--no-deps", "--no-build-isolation"]
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        subprocess.run([*pip, "wheel", *alone, "--wheel-dir", folder, ROOT], check=True)
        (source,) = folder.glob("*.whl")
    subprocess.run([*pip, "install", *alone, "--target", folder / "site", source], check=True)

    def start(*arguments, **environment):
        environment = os.environ | {"PYTHONPATH": str(folder / "site"), "PATH": ""} | environment
        command = [sys.executable, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen(command, cwd=folder, env=environment, **pipes)

    where = start("-c", "import sds; print(sds.__file__)", PYTHONUTF8="1").communicate()[0]
    assert where.startswith(str(folder))
    start.folder = folder
    return start


def test_the_readme_s_commands_run_with_no_java_and_write_a_report(installed):
    commands = readme_commands()
    assert {"demo", "classify", "initiative", "play", "megamek"} <= {
        command[0] for command in commands
    }
    for command in commands:
        checked_only = ["--help"] * (command[0] in NEEDS_MEGAMEK)
        process = installed("-m", "sds", *command, *checked_only, JAVA_HOME="")
        output = process.communicate()[0]
        assert process.returncode == 0, output
    assert "Battle report" in (installed.folder / "sds-demo.html").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("jlink"), reason="jlink makes the Java with no compiler")
@pytest.mark.slow
def test_it_plays_on_a_java_with_no_compiler_and_no_maven(installed, lobby):
    runtime, cache = installed.folder / "jre", installed.folder / "cache"
    modules = "java.se,jdk.unsupported,jdk.zipfs"
    subprocess.run(["jlink", "--add-modules", modules, "--output", runtime], check=True)
    assert not (runtime / "bin" / "javac").exists()
    downloaded = libraries()[0].parent  # the bridge is compiled afresh, but not downloaded again
    shutil.copytree(downloaded, cache / "libraries" / downloaded.name)
    server = lobby()
    server.end_after(2)
    server.seat_dummy("Foe")
    server.place("Foe", team=1, edge="S")
    server.add_force("Foe", "Bravo", ["Wasp WSP-1A"])
    (installed.folder / "lance.txt").write_text("Jenner JR7-D\n")

    options = ("--port", server.port, "--team", 2, "--force", "lance.txt", "--summary", "out.json")
    play = installed(
        "-m", "sds", "play", *options, JAVA_HOME=str(runtime), SDS_CACHE_DIR=str(cache)
    )
    try:
        server.wait_until(lambda s: play.poll() is not None or len(s.units) == 2, 300)
        assert play.poll() is None, play.stdout.read()
        (java,) = psutil.Process(play.pid).children()
        assert Path(java.exe()).is_relative_to(runtime)
        server.start()
        assert "Compiling the bridge" in play.communicate(timeout=120)[0]
    finally:
        play.kill()
    summary = json.loads((installed.folder / "out.json").read_text())
    assert summary["by_sds"] == summary["activations"] >= 3
