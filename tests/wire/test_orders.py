"""An order comes back from the wire with every one of its parts."""

from dataclasses import fields

import pytest

from sds.battle.hexes import Hex
from sds.battle.orders import DeployOrder, FireOrder, MoveOrder, Shot, Strike, StrikeOrder
from sds.battle.words import Blow, BlowTable, Part, Step
from sds.planner.decision import Activation, Decision
from sds.wire.answers import encode_decision
from sds.wire.orders import decode_order

FULL = (
    DeployOrder(Hex(2, 3), 4),
    MoveOrder((Step.FORWARD,), Hex(2, 3), 4, True, 0, 6, 7, True, ("SRM 6",)),
    FireOrder(1, (Shot(2, 1, 4, True, Part.HEAD),), 0, 2, 5, True),
    StrikeOrder((Strike(Blow.CLUB, 3, 7, 10, BlowTable.PUNCH, 2),)),
)


@pytest.mark.parametrize("order", [*FULL, MoveOrder(), FireOrder(), StrikeOrder()])
def test_an_order_comes_back_whole(order):
    decision = Decision(Activation(1, order, "engage"), (), "")
    assert decode_order(encode_decision(decision)) == order


@pytest.mark.parametrize("order", FULL)
def test_the_samples_use_every_field(order):
    assert [each.name for each in fields(order) if getattr(order, each.name) == each.default] == []
