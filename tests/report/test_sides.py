from types import SimpleNamespace

from sds.report.sides import names_in
from sds.wire.v1 import battle_pb2, bot_pb2


def test_two_players_of_one_name_are_told_apart():
    turn = bot_pb2.Activation()
    for number, side in enumerate((battle_pb2.ALLEGIANCE_OWN, battle_pb2.ALLEGIANCE_ENEMY)):
        turn.request.battle.units.add(id=number, name="Wasp", owner="SDS", allegiance=side)
    names = names_in(SimpleNamespace(player="SDS", activations=lambda: [turn]))
    assert (names.ours, names.theirs) == ("SDS", "the other SDS")
    assert names.units == {0: "SDS's Wasp", 1: "the other SDS's Wasp"}
