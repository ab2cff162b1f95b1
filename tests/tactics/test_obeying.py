"""What SDS confirms, the planner does, and SDS says so when it no longer can."""

from dataclasses import replace

import pytest

from sds.battle.character import PRESETS
from sds.battle.hexes import Hex
from sds.battle.objective import Aim, Objective
from sds.battle.orders import Shot
from sds.battle.state import Actor, Mission, Phase, Settings, ShotOption, Turn
from sds.battle.unit import Mobility, Removal
from sds.battle.words import Trait
from sds.planner.decide import decide
from sds.planner.weights import Weights
from sds.tactics.command import Command
from sds.tactics.memory import Memory
from sds.tactics.orders.status import ROWS, rows
from tests.planner.builders import PPC, battle, fire, foe, march, mek, move, plain, swap
from tests.tactics.campaign import CAMPAIGN, TALKING, tell

DEAD = Removal(2, "destroyed")


def only(*numbers, state=CAMPAIGN):
    """The battle with some of SDS's units, and everybody else's."""
    return replace(state, units=tuple(u for u in state.units if u.id in numbers or u.id > 15))


def changed(state, number, **changes):
    return swap(state, replace(state.by_id[number], **changes))


def after(state, rounds, *texts):
    reply = tell(*texts, battle=state)
    assert reply.accepted, reply.lines
    return march(state, rounds, reply.memory.dump())[0]


def review(state, memory, settings=TALKING):
    return decide(Turn(Phase.REVIEW, state, settings=settings, memory=memory), Weights.load())


def test_a_move_in_a_direction_goes_that_way_and_stays_on_the_map():
    state = changed(only(1, 4), 4, traits=frozenset({Trait.MAY_FLEE}))
    assert [u.at.hex for u in after(state, 4, "move north").own] == [Hex(4, 0), Hex(7, 0)]
    assert after(only(4), 2, "move 3 hexes east").by_id[4].at.hex == Hex(10, 8)


def test_an_advance_to_a_hex_gets_there_on_that_tactic():
    memory = tell("Alpha advance to 0215", battle=only(4)).memory.dump()
    _, moves, _ = march(only(4), 1, memory)
    assert (moves[0].tactic, moves[0].order.destination) == ("advance", Hex(1, 14))


def test_tanks_that_stay_back_keep_behind_the_rest():
    def lead(*orders):
        state = after(only(1, 5), 4, *orders)
        return state.by_id[5].at.hex.y - min(state.by_id[n].at.hex.y for n in (1, 16))

    assert lead("tanks stay back") < 0 <= lead("status")


def test_a_scout_goes_toward_the_enemy_and_keeps_its_distance():
    def distance(order):
        state = after(
            changed(only(4), 4, stance=replace(CAMPAIGN.by_id[4].at, hex=Hex(7, 0))), 4, order
        )
        return min(state.by_id[4].at.hex.distance(enemy.at.hex) for enemy in state.enemies)

    assert 11 <= distance("Locust scout ahead") <= 16
    assert distance("Locust charge") < 11


def test_regrouping_on_me_gathers_round_the_sender_s_units():
    state = after(only(3, 4), 3, "regroup on me")
    assert all(unit.at.hex.distance(Hex(2, 14)) <= 4 for unit in state.own)


def test_a_carrier_drops_its_troops_in_the_hex_and_fetches_only_those_named():
    state = after(only(7, 13), 2, "drop the infantry at 0820")
    assert state.by_id[13].at.hex == Hex(7, 19)
    state = after(only(7, 11, 12), 3, "Maxim pick up the laser platoon")
    assert (state.by_id[11].carried_by, state.by_id[12].carried_by) == (None, 7)


def shell(memory):
    offered = (Hex(7, 21), Hex(12, 21), Hex(7, 30), Hex(2, 15))
    options = tuple(ShotOption(Shot(0, 0, place), 9, (0,)) for place in offered)
    turn = Turn(Phase.TARGETING, CAMPAIGN, (Actor(15, shots=options),), memory=memory)
    decision = decide(turn, Weights.load())
    return [shot.target for shot in decision.activation.order.shots], decision


def test_a_fire_mission_shells_its_hexes_in_turn_though_an_enemy_is_elsewhere():
    assert shell("")[0] == [Hex(7, 30)]
    reply = tell("ar : BARRAGE STANDARD 0822-1322")
    assert reply.shelled == (Hex(7, 21), Hex(12, 21))
    memory, fired = reply.memory.dump(), []
    for _ in range(3):
        targets, decision = shell(memory)
        memory, fired = decision.memory, fired + targets
    assert fired == [Hex(7, 21), Hex(12, 21), Hex(7, 21)]


def test_a_volley_is_fired_once_and_a_halt_holds_the_guns():
    targets, decision = shell(tell("ar : VOLLEY STANDARD 0822").memory.dump())
    assert targets == [Hex(7, 21)]
    assert decision.notices == ("Field Artillery (Thumper) has fired its mission.",)
    assert shell(decision.memory)[0] == [Hex(7, 30)]
    assert shell(tell("ar : HALT").memory.dump())[0] == []
    assert shell(tell("ar : HALT", "ar : AUTO").memory.dump())[0] == [Hex(7, 30)]


@pytest.mark.parametrize(
    ("place", "why"), [("0316", "a friend is too near"), ("1530", "no indirect")]
)
def test_a_gun_that_does_not_fire_its_mission_says_why(place, why):
    targets, decision = shell(tell(f"shell {place}").memory.dump())
    assert targets == [Hex(7, 30)]
    assert why in decision.notices[0]


def test_players_are_ignored_and_feuded_with_by_their_ids():
    near = changed(only(1), 21, stance=replace(CAMPAIGN.by_id[21].at, hex=Hex(4, 10)))

    def targets(state, *lines):
        memory = tell(*lines, battle=state).memory.dump()
        return {shot.target for shot in fire(state, memory=memory).order.shots}

    assert targets(near, "ip : 2") == set()
    assert targets(near, "ip : 2", "cl") == {21}
    leaving = changed(near, 21, traits=frozenset({Trait.WITHDRAWING}))
    assert (targets(leaving, "status"), targets(leaving, "cl\nbf : 2")) == (set(), {21})
    ignored = replace(near, mission=Mission(ignored_targets=frozenset({21})))
    assert (targets(ignored, "status"), targets(ignored, "cl")) == (set(), {21})


def test_the_panel_s_waypoints_are_added_to_shortened_and_cleared():
    def route(*lines):
        return tell(*lines).memory.orders_of(CAMPAIGN.by_id[4]).waypoints

    lines = ("sw : 4 0810-0811", "aw : 4 0812")
    assert route(*lines) == (Hex(7, 9), Hex(7, 10), Hex(7, 11))
    assert route(*lines, "rw : 4") == (Hex(7, 9), Hex(7, 10))
    assert route(*lines, "cw : 4") == route(*lines, "nw") == ()
    assert after(only(4), 2, "hp").by_id[4].at.hex == Hex(7, 8)
    assert after(only(4), 2, "hp", "hp : false").by_id[4].at.hex.y > 12


def test_a_manoeuvre_s_burst_gets_one_reply_and_changes_the_mission_s_sliders():
    pirates = replace(only(1), mission=Mission(character=PRESETS["berserk"]))
    reply = tell("av : 6\nbr : 8\nag : 3", battle=pirates)
    assert reply.lines == (
        "Every force will fight with self-preservation 6, bravery 8, aggression 3.",
    )
    assert Command(pirates, TALKING, reply.memory).intent(pirates.own[0]).character == (
        3,
        8,
        6,
        2,
        5,
    )


def test_a_burst_of_ground_targets_is_one_order_of_which_none_is_lost():
    reply = tell("ta : 0810\nta : 1220\nta : 0811")
    command = Command(CAMPAIGN, TALKING, reply.memory)
    assert command.intent(CAMPAIGN.by_id[15]).shelling == (Hex(7, 9), Hex(7, 10))
    assert reply.buildings == (Hex(11, 19),)
    (said,) = tell("ta : 0810\nta : 1220", battle=only(1)).lines
    assert said.endswith("attack the building in 1220. There is no building in 0810.")


@pytest.mark.parametrize("order", ["reveal", "Hunchback, come out of hiding"])
def test_a_hidden_unit_comes_out_when_it_is_told_to(order):
    state = changed(only(1), 1, traits=frozenset({Trait.HIDDEN}))

    def lurking(memory):
        return decide(Turn(Phase.REVIEW, state, (), memory=memory), Weights.load()).lurking

    assert (lurking(""), lurking(tell(order, battle=state).memory.dump())) == ((1,), ())
    assert not tell(order).accepted


def test_the_presets_fight_at_different_ranges():
    def distance(preset):
        state = battle(plain(15, 30), mek(1, 7, 4, guns=(PPC, PPC)), foe(9, 7, 22, guns=(PPC,)))
        state, _, _ = march(state, 2, settings=Settings(character=PRESETS[preset]))
        return state.own[0].at.hex.distance(Hex(7, 22))

    assert distance("berserk") <= distance("default") < distance("cowardly")


@pytest.mark.parametrize(
    ("order", "number", "changes", "line"),
    [
        (
            "Locust go 0817",
            4,
            {"mobility": Mobility()},
            "Locust LCT-1V can no longer obey: it cannot move.",
        ),
        (
            "kill the Atlas",
            22,
            {"removal": DEAD},
            "Atlas AS7-D is out of the game, so I choose my own target.",
        ),
        (
            "Alpha follow Griffin",
            17,
            {"removal": DEAD},
            "Alpha has nobody left to keep with, and fights on.",
        ),
        (
            "shell 0822",
            15,
            {"weapons": ()},
            "Field Artillery (Thumper) has no shells left for its fire mission.",
        ),
    ],
)
def test_an_order_that_lapses_is_reported_once(order, number, changes, line):
    memory = tell(order).memory.dump()
    assert review(CAMPAIGN, memory).notices == ()
    later = changed(CAMPAIGN, number, **changes)
    decision = review(later, memory)
    assert decision.notices == (line,)
    assert review(later, decision.memory).notices == ()


def test_a_change_of_tactic_is_announced_once_unless_it_was_ordered():
    apart = battle(plain(30, 30), mek(1, 1, 1), mek(2, 15, 20), foe(9, 15, 28), round=3)
    decision = move(apart, settings=TALKING)
    assert decision.notices[0].startswith("Alpha changes to regroup: its units are")
    assert move(apart, decision.memory, TALKING).notices == ()
    assert move(apart, tell("harass", battle=apart).memory.dump(), TALKING).notices == ()


def test_an_objective_that_is_won_is_announced_once():
    memory = tell("objective: kill the Atlas").memory.dump()
    won = changed(replace(CAMPAIGN, round=2), 22, removal=DEAD)
    decision = review(won, memory)
    assert "Won. Our objective, to destroy Atlas AS7-D: met in round 2." in decision.notices
    assert (review(CAMPAIGN, memory).verdict, decision.verdict) == ("", "won")
    assert review(won, decision.memory).notices == ()


def test_a_verdict_does_not_wait_for_megamek_s_own_conditions():
    limit = Objective("limit", Aim.DESTROY, whole_side=True, round=20, ends_game=True)
    state = replace(CAMPAIGN, objectives=(limit,))
    memory = tell("objective: kill the Atlas", battle=state).memory.dump()
    assert review(changed(state, 22, removal=DEAD), memory).verdict == "won"


def test_a_cripple_that_cannot_leave_is_spared_only_while_another_enemy_fights():
    stranded = foe(8, 8, 5, traits=frozenset({Trait.WITHDRAWING}), mobility=Mobility())

    def spared(*enemies):
        state = battle(plain(), mek(1, 8, 2), *enemies)
        return Command(state, Settings(), Memory()).intent(state.own[0]).spare

    assert (spared(stranded, foe(9, 8, 12)), spared(stranded)) == ({8}, set())


def test_status_fits_the_chat_box_and_tells_only_of_what_is_so():
    orders = (
        "go 0817",
        "tanks stay back",
        "VTOL scout",
        "kill Atlas",
        "shell 0822",
        "Locust harass",
    )
    state = changed(changed(CAMPAIGN, 14, removal=DEAD), 15, removal=DEAD)
    memory = tell(*orders).memory
    assert rows(tell("status", memory=memory).lines, "SDS") <= ROWS
    (said,) = tell("status", memory=memory, battle=state).lines
    assert said.startswith("Alpha: going to 0817; Locust harass. Armor: staying back.")
    assert said.endswith("Most are attacking Atlas.")
    assert "attacking Atlas; Locust harass." in tell("Alpha status", memory=memory).lines[0]
    assert "Samurai under Princess" in said
    assert "Base" not in said
    many = battle(plain(), *(mek(n, n % 16, n // 16, force=f"Lance {n}") for n in range(40)))
    assert rows(tell("status", battle=many).lines, "SDS") <= ROWS
    seat = "Third Sword of Light, Second Battalion"
    named = replace(state, units=tuple(replace(unit, owner=seat) for unit in state.units))
    assert rows(tell("status", memory=memory, battle=named).lines, seat) <= ROWS
    assert rows(tell("help").lines, "SDS") <= ROWS
