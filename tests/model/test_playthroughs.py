"""Short games told in full: the orders, every roll, and all that happens."""

import doctest
from pathlib import Path

import pytest

from tests.model.pieces import Piece
from tests.model.table import Table

PLAYTHROUGHS = sorted(Path(__file__).with_name("playthroughs").glob("*.txt"))


@pytest.mark.parametrize("path", PLAYTHROUGHS, ids=lambda path: path.stem)
def test_a_game_goes_as_it_is_told(path):
    names = {"Table": Table, "Piece": Piece}
    failed, tried = doctest.testfile(str(path), module_relative=False, globs=names, verbose=False)
    assert (failed, tried > 0) == (0, True)
