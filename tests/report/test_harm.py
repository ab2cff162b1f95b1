"""Reading an explosion from a unit before and after."""

import pytest

from sds.report.harm import explosion
from sds.wire.v1.battle_pb2 import Unit


def with_a_bin(rounds, hits, wounds):
    unit = Unit()
    unit.crew.hits = wounds
    unit.internals.components.add(kind="bin", amount=rounds, hits=hits, explosion=10)
    return unit


@pytest.mark.parametrize(
    ("rounds", "wounds", "told"), [(5, 0, "ammunition"), (1, 2, "ammunition"), (1, 0, "")]
)
def test_a_bin_s_last_round_exploded_only_if_it_wounded_the_pilot(rounds, wounds, told):
    assert explosion(with_a_bin(rounds, 0, 0), with_a_bin(0, 1, wounds)) == told
