"""The agent beside stand-ins of the newest MegaMek's lobby and bot dialog."""

import shutil
import subprocess
from pathlib import Path

import pytest

from sds.megamek.building.compiler import class_path, compile_plain, runtime_libraries
from sds.megamek.installation.java import find_java
from sds.resources import shipped


@pytest.fixture(scope="module")
def run(megamek, tmp_path_factory):
    java, sources = find_java(megamek), tmp_path_factory.mktemp("agent")
    shutil.copytree(shipped("bridge") / "agent", sources, dirs_exist_ok=True)
    shutil.copytree(
        Path(__file__).with_name("later"), sources / "sds/agent/inside", dirs_exist_ok=True
    )
    path = class_path([compile_plain("agent", sources, java), *runtime_libraries()])

    def lines(program, *arguments):
        command = [java.program, "-Djava.awt.headless=true", "-cp", path]
        command += [f"sds.agent.inside.{program}", *arguments]
        return subprocess.check_output(command, text=True).splitlines()

    return lines


def test_only_the_main_menu_s_connect_as_a_bot_is_left_to_princess(run):
    assert run("MegaMekGUI") == ["menu: true", "lobby: false"]


def test_the_dialog_does_not_promise_sds_while_caspar_is_chosen(run):
    assert run("LaterDialog", "CASPAR", "PRINCESS") == [
        "Princess | Played by: CASPAR",
        "SDS | Played by: SDS, level 5 (strongest) SDS heeds every setting below.",
        "confirmed SDS 5",
    ]
