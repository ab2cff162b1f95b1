from types import SimpleNamespace

import pytest

from sds.report.sides import names_in
from sds.wire.v1 import battle_pb2, bot_pb2


def test_two_players_of_one_name_are_told_apart():
    turn = bot_pb2.Activation()
    for number, side in enumerate((battle_pb2.ALLEGIANCE_OWN, battle_pb2.ALLEGIANCE_ENEMY)):
        turn.request.battle.units.add(id=number, name="Wasp", owner="SDS", allegiance=side)
    names = names_in(SimpleNamespace(player="SDS", activations=lambda: [turn]))
    assert (names.ours, names.theirs) == ("SDS", "the other SDS")
    assert names.units == {0: "SDS's Wasp", 1: "the other SDS's Wasp"}


@pytest.mark.parametrize(
    ("recorded", "told", "marks"),
    [
        (["Wasp", "Wasp"], ["Wasp #1", "Wasp #2"], ["Wa1", "Wa2"]),
        (["Wasp #3", "Wasp"], ["Wasp #3", "Wasp #1"], ["Wa3", "Wa1"]),
        (["Wasp #2", "Atlas"], ["Wasp", "Atlas"], ["Was", "Atl"]),
        (["Shadow Hawk", "Shadow Cat"], ["Shadow Hawk", "Shadow Cat"], ["Sha", "Sh2"]),
    ],
)
def test_no_two_units_of_a_side_share_a_name_or_a_token(recorded, told, marks):
    turn = bot_pb2.Activation()
    for number, name in enumerate(recorded):
        turn.request.battle.units.add(id=number, name=name, allegiance=battle_pb2.ALLEGIANCE_OWN)
    names = names_in(SimpleNamespace(player="SDS", activations=lambda: [turn]))
    assert ([*names.units.values()], [names.marks[n] for n in (0, 1)]) == (told, marks)
