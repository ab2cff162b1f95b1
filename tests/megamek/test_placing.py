"""The lobby's requests for a team and an edge."""

import pytest

from sds.megamek.play.chat import Placing, placing


@pytest.mark.parametrize(
    ("text", "team", "edge"),
    [
        ("team 2", 2, ""),
        ("team2", 2, ""),
        ("team: 0", 0, ""),
        ("edge n", None, "N"),
        ("edge north-east", None, "NE"),
        ("edge edge", None, "EDGE"),
        ("team 2, edge north", 2, "N"),
        ("edge south west team 3", 3, "SW"),
    ],
)
def test_a_team_an_edge_or_both(text, team, edge):
    assert placing(text) == Placing(team, edge)


@pytest.mark.parametrize(
    "text", ["", "help", "team", "team 9", "team 22", "edge", "edge up", "team 2 now", "go team 2"]
)
def test_anything_else_is_no_placing(text):
    assert placing(text) is None


def test_a_word_said_over_and_over_is_no_placing():
    """A pattern that can split such a line in many ways would never finish with it."""
    assert placing("edge " * 15 + "1") is None
