"""Reading an explosion from a unit before and after."""

import pytest

from sds.report.harm import explosion
from sds.wire.v1.battle_pb2 import Unit


def with_a_bin(rounds, hits, wounds):
    unit = Unit()
    unit.crew.hits = wounds
    for _ in range(2):
        unit.weapons.add().loads.add(ammunition="LRM", rounds_fired=1)
    unit.internals.components.add(
        kind="bin", amount=rounds, hits=hits, explosion=10, ammunition="LRM"
    )
    return unit


@pytest.mark.parametrize(
    ("rounds", "wounds", "told"), [(3, 0, "ammunition"), (1, 2, "ammunition"), (2, 0, "")]
)
def test_a_bin_s_last_volley_exploded_only_if_it_wounded_the_pilot(rounds, wounds, told):
    assert explosion(with_a_bin(rounds, 0, 0), with_a_bin(0, 1, wounds)) == told
