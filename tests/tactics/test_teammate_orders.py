"""Orders in a teammate's words are obeyed, or are refused with the reason."""

from dataclasses import replace

import pytest

from sds.battle.hexes import Hex
from sds.battle.orders import Building, Shot, Strike
from sds.battle.state import Actor, Mission, Phase, Settings, Shell, ShotOption
from sds.battle.unit import Allegiance, Mobility, Moved
from sds.battle.words import Blow, Kind, Trait
from sds.planner.moving.routes import PATHFINDER
from sds.tactics.instructions import instruct
from sds.tactics.memory import Memory
from tests.planner.builders import PPC, battle, board, fire, foe, gunner, march, mek, plain, swap

GRIFFIN, JENNER = mek(1, 9, 2, name="Griffin GRF-1N"), mek(2, 11, 2, name="Jenner JR7-D")
ATLAS = foe(9, 10, 28, name="Atlas AS7-D")


def ally(number, x, y, name, owner):
    changes = {"allegiance": Allegiance.ALLY, "done": True, "moved": Moved(), "force": "Command"}
    return mek(number, x, y, name=name, owner=owner, **changes)


def field(*others, **changes):
    return battle(plain(21, 30), GRIFFIN, JENNER, ATLAS, *others, **changes)


def tell(state, *texts, sender="Ann"):
    memory = Memory()
    for text in texts:
        reply = instruct(text, state, Settings(), memory, PATHFINDER, sender)
        memory = Memory.load(reply.memory.dump())
    return reply


def after(state, rounds, *texts):
    reply = tell(state, *texts)
    assert reply.accepted, reply.lines
    state, _, _ = march(state, rounds, reply.memory.dump())
    return {unit.id: unit.at.hex for unit in state.own}


def targets(state, *texts):
    reply = tell(state, *texts)
    assert reply.accepted, reply.lines
    return {shot.target for shot in fire(state, memory=reply.memory.dump()).order.shots}


def test_follow_me_keeps_to_the_sender_s_units_and_not_another_ally_s():
    state = field(ally(5, 1, 8, "Archer", "Ann"), ally(6, 19, 8, "Locust", "Bob"))
    assert all(at.distance(Hex(1, 8)) <= 3 for at in after(state, 4, "follow me!").values())
    assert "no unit of yours" in tell(state, "follow me", sender="Cal").lines[0]


def test_an_escort_stands_close_on_the_enemy_s_side_of_its_friend():
    places = after(field(ally(5, 3, 8, "Archer", "Ann")), 4, "Griffin, escort my Archer")
    assert places[1].distance(Hex(3, 8)) <= 2
    assert places[1].distance(ATLAS.at.hex) < Hex(3, 8).distance(ATLAS.at.hex)
    assert places[2].y > 15


def test_a_follower_fights_on_when_its_leader_is_gone():
    archer = ally(5, 1, 1, "Archer", "Ann")
    memory = tell(field(archer), "follow Archer").memory.dump()
    state, _, _ = march(field(replace(archer, stance=None)), 2, memory)
    assert all(unit.at.hex.y > 8 for unit in state.own)


def test_falling_back_gives_ground_and_stays_on_the_map():
    state = battle(plain(21, 30), mek(1, 9, 14, traits=frozenset({Trait.MAY_FLEE})), ATLAS)
    assert after(state, 5, "fall back") == {1: Hex(9, 8)}
    assert after(state, 5, "fall back to 0303") == {1: Hex(2, 2)}


@pytest.mark.parametrize(("start", "enemy", "left"), [(2, 28, 1), (28, 2, -1)])
@pytest.mark.parametrize(("hand", "sign"), [("left", 1), ("right", -1)])
def test_a_flank_goes_by_the_side_named(start, enemy, left, hand, sign):
    state = battle(plain(21, 31), mek(1, 10, start, 3 * (start < enemy)), foe(9, 10, enemy))
    if start > enemy:
        ours, theirs = state.players
        state = replace(state, players=(replace(ours, edge="S"), replace(theirs, edge="N")))
    assert (after(state, 3, f"flank {hand}")[1].x - 10) * left * sign >= 4
    assert after(state, 12, f"flank {hand}")[1].distance(Hex(10, enemy)) <= 6


def test_fire_is_held_until_it_is_opened_or_a_target_is_given():
    state = battle(plain(), mek(1, 8, 4), foe(9, 8, 5, name="Atlas"))
    assert targets(state, "hold fire") == targets(state, "Cease fire.") == set()
    assert targets(state, "hold fire", "fire at will") == {9}
    assert targets(state, "hold fire", "1 kill Atlas") == {9}
    kick = Actor(1, strikes=(Strike(Blow.KICK_LEFT, 9, 3, 10),))
    memory = tell(state, "hold fire").memory.dump()
    assert fire(state, kick, phase=Phase.PHYSICAL, memory=memory).order.strikes == ()


@pytest.mark.parametrize("order", ["focus fire on Atlas", "kill the Atlas", "destroy 0914"])
def test_focused_fire_takes_a_poor_shot_over_a_good_one(order):
    state = battle(
        plain(),
        mek(1, 8, 4),
        foe(8, 7, 6),
        foe(9, 8, 13, name="Atlas", moved=Moved(target_modifier=2)),
    )
    assert targets(state, "attack Atlas") == {8}
    assert targets(state, order) == {9}
    assert targets(swap(state, foe(9, 8, 16, name="Atlas")), order.replace("0914", "9")) == {8}


@pytest.mark.parametrize(
    ("orders", "target"),
    [
        (["attack Atlas", "Panther attack 0501"], Building(Hex(4, 0))),
        (["kill Atlas", "attack 0501"], Building(Hex(4, 0))),
        (["Panther kill Atlas", "attack 0501"], Building(Hex(4, 0))),
        (["Panther attack 0501", "attack Atlas"], 9),
        (["attack 0501", "Panther kill Atlas"], 9),
    ],
)
def test_of_a_building_and_a_unit_the_one_named_last_is_attacked(orders, target):
    panther = mek(1, 2, 0, guns=(PPC,), name="Panther")
    state = battle(board("....h", *["....."] * 5), panther, foe(9, 2, 5, name="Atlas"))
    at_the_building = ShotOption(Shot(0, 0, Building(Hex(4, 0))), 4, (2,))
    actor = Actor(1, shots=(*gunner(state, panther).shots, at_the_building))
    shots = fire(state, actor, memory=tell(state, *orders).memory.dump()).order.shots
    assert [shot.target for shot in shots] == [target]


def test_a_unit_that_holds_a_hex_is_not_drawn_out_of_it_by_a_shot():
    state = battle(plain(), mek(1, 8, 4), foe(9, 8, 11, name="Atlas", guns=()))
    assert after(state, 3, "hold 0905", "kill Atlas") == {1: Hex(8, 4)}


@pytest.mark.parametrize(("target", "stays"), [(Hex(1, 15), True), (Hex(8, 4), False)])
def test_only_a_shell_that_will_hit_its_hex_frees_a_unit_from_holding_it(target, stays):
    units = mek(1, 8, 4), foe(9, 8, 11, name="Atlas", guns=())
    state = battle(plain(), *units, shells=(Shell(target, 0, 25),))
    assert (after(state, 1, "hold 0905", "objective: kill the Atlas")[1] == Hex(8, 4)) == stays


@pytest.mark.parametrize(
    "who", ["Griffin and Jenner", "griffin, jenner", "1 2", "the Griffin & #2"]
)
def test_one_order_goes_to_several_units(who):
    reply = tell(field(mek(3, 1, 1)), f"{who} go 0807")
    assert reply.lines == ("Griffin GRF-1N and Jenner JR7-D will go to 0807.",)
    assert set(reply.memory.unit_orders) == {1, 2}


def test_one_order_names_several_forces_and_enemies():
    state = field(mek(3, 1, 1, force="Baker"), foe(8, 1, 28, name="Awesome"))
    reply = tell(state, "Alpha lance and Baker attack Atlas and Awesome")
    assert reply.lines == ("Alpha and Baker will attack Atlas AS7-D and Awesome first.",)
    assert "'jener'" in tell(state, "Griffin and Jener advance").lines[0]


@pytest.mark.parametrize(
    ("changes", "order", "reason"),
    [
        ({"kind": Kind.AERO}, "go 0807", "is moved by Princess"),
        ({"kind": Kind.AERO}, "hold fire", "is played by Princess"),
        ({"traits": frozenset({Trait.PRINCESS_MOVES})}, "harass", "is moved by Princess"),
        ({"traits": frozenset({Trait.PRINCESS_FIRES})}, "kill Atlas", "is played by Princess"),
        ({"traits": frozenset({Trait.CRIPPLED})}, "go 0807", "is crippled and must leave"),
        ({"mobility": Mobility()}, "fall back", "cannot move"),
        ({"kind": Kind.VEHICLE, "weapons": ()}, "attack Atlas", "has no weapon"),
    ],
)
def test_a_unit_that_will_not_obey_is_named_once_and_not_acknowledged(changes, order, reason):
    state = field(mek(3, 1, 1, name="Odd", **changes), mission=Mission(forced_withdrawal=True))
    assert not tell(state, f"Odd {order}").accepted
    for who in ("Odd", "Odd and Jenner", "Alpha", ""):
        said = " ".join(tell(state, f"{who} {order}").lines)
        assert said.count("Odd") == 1
        assert f"Odd {reason}" in said


def test_a_walled_in_unit_does_not_promise_to_leave():
    state = battle(board(".....", ".^^^.", ".^.^.", ".^^^.", "....."), mek(1, 2, 2))
    assert tell(state, "flee north").lines == ("Mek 1 has no way to that edge.",)


def test_resume_says_that_a_mission_to_leave_stands_and_engage_overrides_it():
    state = field(mission=Mission(destination_edge="N"))
    assert "Say 'engage'" in tell(state, "resume").lines[-1]
    assert all(at.y > 10 for at in after(state, 3, "engage").values())


def test_status_lists_the_new_orders():
    said = tell(field(), "Jenner escort Griffin", "hold fire", "Jenner status").lines
    assert said == ("Jenner JR7-D (id 2) in 1203: escorting Griffin, holding fire.",)
