import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

import sds

ROOT = Path(__file__).parents[2]
COMPANY = ROOT / "tests" / "rosters" / "samples" / "company.mul"
LANCE = ["AS7-D", "Archer ARC-2R", "Wolverine WVR-6R", "Locust LCT-1V"]


def run(*arguments, flags=()):
    command = [sys.executable, *flags, "-m", "sds", "classify", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def test_a_company_comes_back_as_its_lances():
    forces = json.loads(run(COMPANY, "--json").stdout)
    assert [(f["name"], f["formation"], f["tactic"], len(f["units"])) for f in forces] == [
        ("Command", "Assault", "engage", 4),
        ("Hunter's Pack", "Sweep", "flank", 4),
        ("Armour", None, "engage", 2),
    ]
    assert "Manticore Heavy Tank (Standard) is a vehicle" in forces[2]["reason"]
    assert forces == json.loads(json.dumps([asdict(f) for f in sds.classify_file(COMPANY)]))


def test_explain():
    shown = run(*LANCE, "--explain").stdout
    assert shown.startswith("Lance 1: Security, opens on entrench\n  Atlas AS7-D\n")
    assert "1 of Scout or Striker\n      met by Locust LCT-1V\n" in shown
    assert "Also qualifies as: Command, Support." in shown
    assert ": swap " in shown


def test_one_lance_loads_nothing_heavy():
    imports = run(*LANCE, flags=("-X", "importtime")).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "sds.rosters.names" in loaded
    assert loaded.isdisjoint({"numpy", "numba", "grpc", "scipy", "py4j", "google.protobuf"})


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.csv"], "Cannot read missing.csv"),
        ([COMPANY, "AS7-D"], "either one file or the names of units"),
        (["AS7-D", "--faction", "FLW"], "Unknown faction 'FLW'"),
        (["Atlsa AS7-D", "--megamek", "tests"], "Nearest: Atlas AS7-D"),
    ],
)
def test_a_fault_is_a_sentence(arguments, words):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert words in result.stderr
    assert "Traceback" not in result.stderr


def test_the_python_api():
    [star] = sds.classify(["Jenner JR7-D"] * 5, any_size=True, explain=True)
    assert (star.formation, star.tactic) == ("Sweep", sds.Tactic.FLANK)
    assert isinstance(star.explanation, sds.Explanation)
    rifles = ["Rifleman RFL-3N", "Centurion CN9-A", "Enforcer ENF-4R", "Victor VTR-9B"]
    assert sds.classify(rifles, faction="Davion")[0].formation == "Rifle"
    assert sds.classify(rifles)[0].formation != "Rifle"


def test_the_type_stub_lists_what_is_exported():
    stub = (ROOT / "sds" / "__init__.pyi").read_text("utf-8").splitlines()
    exported = [line.split()[-1] for line in stub if line.startswith("from ")]
    assert sorted(exported) == sorted(getattr(sds, name).__name__ for name in sds.__all__)
