"""Each save comes back with its own orders, however alike the games are."""

import json
from dataclasses import asdict, replace

import pytest

from sds.megamek.play.connection import connect
from sds.megamek.play.keeping import data_folder
from sds.megamek.play.memories import Memories
from sds.rosters import read_roster
from tests.bridge.sparring import toughen

CAMPAIGN = (
    '<unit><entity chassis="Hunchback" model="HBK-4G" externalId="7"><pilot gunnery="4"'
    ' piloting="5"/><Force force="Alpha|1||"/></entity></unit>'
)


def begin(server, tmp_path, **plan):
    """A game that waits for its host in the first round's initiative report."""
    (tmp_path / "campaign.mul").write_text(CAMPAIGN)
    roster = read_roster(tmp_path / "campaign.mul")
    server.seat_host()
    server.seat_dummy("Foe")
    server.place("Host", team=1, edge="CENTER")
    server.place("Foe", team=2, edge="S")
    server.add_force("Foe", "Bravo", ["Locust LCT-1V"])
    toughen(server, "Foe")
    absent = server.game.lobby().unit("Wasp WSP-1A", 4, 5, [])
    absent.setDeployRound(99)
    server.game.lobby().addForce("Host", "", [absent])
    sds = server.visit(team=1, edge="N", forces=tuple(roster.forces), mul=roster.mul, **plan)
    server.wait_until(lambda state: len(state.units) == 3)
    server.start()

    def first_report(state):
        there = state.round == 1 and state.phase == "INITIATIVE_REPORT"
        if not there and state.waiting_for == ("Host",):
            server.game.lobby().done("Host")
        return there

    server.wait_until(first_report, 60)
    return sds


def order_and_save(server, tactic, file):
    server.say("Host", f"SDS: Alpha {tactic}")
    server.wait_until(lambda _: any(f"will {tactic}" in line for line in server.chat("Host")), 60)
    server.save(file)


def resumed(server, file):
    server.load(file)
    sds = server.visit()
    server.seat_dummy("Foe")
    server.wait_until(lambda _: sds.turns, 60)
    (force,) = sds.turns[0].response.forces
    return force.tactic


def test_saves_of_one_list_on_one_map_at_one_moment_keep_their_own_orders(lobby, tmp_path):
    for tactics in (["entrench"], ["harass", "bombard"]):
        server = lobby()
        begin(server, tmp_path)
        for tactic in tactics:
            order_and_save(server, tactic, tmp_path / f"{tactic}.sav.gz")
    for tactic in ("entrench", "harass"):
        assert resumed(lobby(), tmp_path / f"{tactic}.sav.gz") == tactic


def bookmark(server):
    return server.game.game().getPlayer(server.state().players["SDS"].id).getEmail()


def test_no_other_player_sees_the_bookmark_and_the_next_game_has_none(lobby, tmp_path):
    server = lobby()
    begin(server, tmp_path, stay=True)
    order_and_save(server, "entrench", tmp_path / "game.sav.gz")
    seen = server.game.seats().client("Host").getPlayer(server.state().players["SDS"].id)
    assert bookmark(server)
    assert not seen.getEmail()
    server.say("Host", "/reset")
    server.wait_until(lambda state: state.phase == "LOUNGE" and not bookmark(server), 30)


@pytest.mark.slow
def test_a_save_with_no_bookmark_finds_the_memories_of_an_earlier_release(lobby, tmp_path):
    server, save = lobby(), tmp_path / "unmarked.sav.gz"
    plan = begin(server, tmp_path).plan
    order_and_save(server, "entrench", save)
    known = Memories().recall(bookmark(server).partition(":")[2])
    server.game.game().getPlayer(server.state().players["SDS"].id).setEmail("")
    server.save(save)

    server = lobby()
    server.load(save)
    seat = connect(server.jvm, replace(plan, port=server.port))
    landmark = seat.view().landmark
    seat.seat.die()
    lines = [{"format": "sds-memories", "version": 1}, {"moment": [0, 0, 0], **asdict(known)}]
    (data_folder("memories") / f"{landmark}.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert resumed(lobby(), save) == "entrench"
