"""Grounds for self-play that need no MegaMek."""

from dataclasses import replace

import pytest

from sds.arena.fitting.scrimmage import grounds_for
from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Match
from sds.arena.matches.results import Results, blank_result
from tests.model.builders import FORCE, RECORDING


@pytest.fixture
def earlier(tmp_path):
    """A match of one recorded game, from which the designs and the board are taken."""
    results, match = Results(tmp_path / "earlier"), Match(pool="fit", force=(FORCE,))
    with results.adding(match):
        results.add(blank_result(fixture(match, 0)), {0: RECORDING.read_bytes()})
    return results.folder


@pytest.fixture
def duel(earlier):
    """One Mek a side."""
    (ground,) = grounds_for("engage", 1, 1, None, earlier)
    materials = replace(ground.materials, lances=(ground.materials.lances[0][:1],))
    return replace(ground, materials=materials)
