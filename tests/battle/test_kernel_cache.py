"""A kernel is compiled again when what it reads has changed, and only then."""

import importlib
import os
import subprocess
import sys

import numba
import pytest

from sds.battle.kernel_key import kernel_key

RULES = """
import enum
from typing import NamedTuple
import numpy as np
from sds.battle.jit import leaf_kernel

UNREAD = 100
WOODS = 1
SMOKE = 20
TABLE = np.arange(2000)
CELL = np.dtype([("level", "i1"), ("depth", "i1")])

class Shot(NamedTuple):
    near: int
    far: int

class Side(enum.IntEnum):
    REAR = 300

@leaf_kernel
def doubled(number, times=2):
    "Twice as much."
    return number * times
"""
KERNELS = """
import numpy as np
import toy_rules
from toy_rules import CELL, TABLE, WOODS, Side, doubled
from sds.battle.jit import kernel

@kernel
def total(shot):
    return doubled(shot.near) + WOODS + toy_rules.SMOKE + TABLE[1000] + Side.REAR.value

@kernel
def cells(shot):
    return np.zeros(total(shot), CELL)
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Imports the two files afresh, with one change to the rules. Returns a kernel's argument."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("SDS_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "toy_kernels.py").write_text(KERNELS)

    def forget():
        for name in ("toy_rules", "toy_kernels"):
            sys.modules.pop(name, None)

    def load(old="", new=""):
        assert old in RULES
        (tmp_path / "toy_rules.py").write_text(RULES.replace(old, new))
        forget()
        importlib.invalidate_caches()
        kernels = importlib.import_module("toy_kernels")
        return kernels, kernels.toy_rules.Shot(near=2, far=7)

    yield load
    forget()


def key(kernels, shot):
    return kernel_key(kernels.cells, [numba.typeof(shot)], "a processor")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("WOODS = 1", "WOODS = 2"),
        ("WOODS = 1", "WOODS = 1.0"),
        ("SMOKE = 20", "SMOKE = 21"),
        ("np.arange(2000)", "np.arange(2000); TABLE[1000] = 0"),
        ('"depth", "i1"', '"depth", "i2"'),
        ("near: int\n    far: int", "far: int\n    near: int"),
        ("REAR = 300", "REAR = 301"),
        ("number * times", "number + times"),
        ("times=2", "times=3"),
        ("import leaf_kernel", "import kernel as leaf_kernel"),
    ],
)
def test_the_key_follows_what_a_kernel_reads_from_another_file(load, old, new):
    assert key(*load()) != key(*load(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [("UNREAD = 100", "UNREAD = 101"), ("Twice as much", "Double"), ("@leaf", "# More.\n\n@leaf")],
)
def test_the_key_ignores_what_no_kernel_reads(load, old, new):
    assert key(*load()) == key(*load(old, new))


def test_another_process_takes_the_code_from_sds_cache_dir(load, tmp_path):
    kernels, shot = load()
    assert kernels.total(shot) == 1325
    assert len(list((tmp_path / "cache" / "kernels").glob("total-*"))) == 1
    script = (
        "from toy_kernels import total, toy_rules\n"
        "print(total(toy_rules.Shot(2, 7)), len(total.stats.cache_hits))"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-Bc", script], env=environment, text=True)
    assert printed.split() == ["1325", "1"]

    kernels, shot = load("WOODS = 1", "WOODS = 2")
    assert kernels.total(shot) == 1326


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[:500],
        lambda whole: bytes(len(whole)),
        lambda whole: whole[:400] + bytes(400) + whole[800:],
    ],
    ids=["emptied", "cut short", "zeroed", "zeroed in part"],
)
def test_damaged_code_is_compiled_again(load, tmp_path, damage):
    load()[0].doubled(4)
    [file] = (tmp_path / "cache" / "kernels").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    for hits in (0, 1):
        doubled = load()[0].doubled
        assert (doubled(4), len(doubled.stats.cache_hits)) == (8, hits)


def test_kernels_run_where_the_cache_cannot_be_written(load, tmp_path):
    (tmp_path / "cache").write_text("a file is in the folder's place")
    assert load()[0].doubled(4) == 8
