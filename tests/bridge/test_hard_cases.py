"""Real games with artillery and spotters, rare prompts, and many players."""

import pytest

from sds.arena.checks.detours import detours
from sds.arena.checks.rounds import rounds_of
from sds.wire.v1 import bot_pb2
from tests.bridge.sparring import ALWAYS_HITS, toughen


def join(server):
    sds = server.visit(team=1, edge="N")
    sds.await_line("Joined")
    server.seat_dummy("Foe")
    server.place("Foe", team=2, edge="S")
    return sds


def test_artillery_is_fired_in_the_targeting_phase_and_lands(lobby):
    server = lobby()
    server.lay_sheet((8, 44), {})
    server.end_after(5)
    sds = join(server)
    server.add_force("Foe", "Bravo", ["UrbanMech UM-R60"] * 3)
    server.add_force("SDS", "Guns", ["Catapult CPLT-C3"] * 2, gunnery=ALWAYS_HITS)
    server.start()
    server.wait_for_end(60)
    sds.ended.result(60)

    targeting = [turn for turn in sds.turns if turn.request.phase == bot_pb2.PHASE_TARGETING]
    assert any(shot.target.HasField("hex") for t in targeting for shot in t.response.fire.shots)
    assert not sds.summary.fallbacks
    foes = [unit for unit in targeting[-1].request.battle.units if unit.owner == "Foe"]
    assert any(u.HasField("removal") or u.battle_value < u.full_battle_value for u in foes)


def test_a_light_lance_spots_for_one_that_bombards_from_behind_a_ridge(lobby):
    server = lobby()
    # Only Eyes can jump this high. A launcher that crossed would spot for its own lance.
    server.lay_sheet((14, 22), {f"{x:02}05": (5, "") for x in range(1, 15)})
    server.end_after(5)
    server.set_options(indirect_fire=True)
    sds = join(server)
    server.add_force("Foe", "Bravo", ["Hunchback HBK-4G"] * 2)
    server.add_force(
        "SDS",
        "Guns",
        ["Dragon DRG-1N", "Longbow LGB-0W", "Trebuchet TBT-5S", "Whitworth WTH-1"],
        gunnery=0,
    )
    server.add_force(
        "SDS", "Eyes", ["Phoenix Hawk PXH-1", "Wolverine WVR-6R", "Jenner JR7-D", "Griffin GRF-1N"]
    )
    toughen(server, "Foe")
    server.start()
    sds.ended.result(240)

    guns, eyes = sds.summary.forces["SDS"]
    assert (guns.opening, eyes.opening) == ("bombard", "flank")
    spell = next(detour for detour in detours(sds.recording) if detour.tactic == "spot")
    assert spell.cause.startswith("Guns is bombarding and needs eyes, and it expects to gain ")
    assert spell.during > 0
    assert any(s.indirect for r in rounds_of(sds.recording) for s in r.shots)
    assert not sds.summary.fallbacks


def test_stranded_passengers_are_let_out(lobby):
    server = lobby()
    server.lay_sheet((8, 30), {})  # too far for SDS to end the game
    server.end_after(3)
    join(server)
    server.add_force("Foe", "Bravo", ["UrbanMech UM-R60"])
    make = server.game.lobby().unit
    carrier, troops = (
        make("Maxim Heavy Hover Transport (Standard)", 4, 5, []),
        make("Foot Platoon (Rifle)", 4, 5, []),
    )
    server.game.lobby().addForce("SDS", "Alpha", [carrier, troops])
    server.game.manager().loadUnit(carrier, troops, -1)
    carrier.immobilize()
    carrier.applyDamage()
    server.start()
    server.wait_for_end(60)

    assert troops.getTransportId() == -1
    assert troops.getPosition() is not None


def test_the_prompt_to_counter_a_grapple_is_answered(lobby):
    server = lobby()
    server.end_after(1)
    server.set_options(tacops_grappling=True, skip_ineligable_physical=False)
    sds = server.visit(team=1, edge="N")
    sds.await_line("Joined")
    foe, java = server.seat_host("Foe"), server.jvm.gateway.jvm
    server.place("Foe", team=2, edge="S")
    server.add_force("Foe", "Bravo", ["Atlas AS7-D"])
    server.add_force("SDS", "Alpha", ["Atlas AS7-D"])
    toughen(server, "Foe")
    server.start()
    common, game, played, turns = java.megamek.common, server.game.game(), set(), []

    def wrestle(state):
        if "Foe" in state.waiting_for and (state.round, state.phase) not in played:
            played.add((state.round, state.phase))
            attacks = java.java.util.Vector()
            if state.phase == "PHYSICAL":
                game.getEntity(1).setGrappled(2, True)
                game.getEntity(2).setGrappled(1, False)
                attacks.add(common.actions.BreakGrappleAttackAction(1, 2))
            if state.phase == "PHYSICAL_REPORT":
                turns.extend(turn.getClass().getSimpleName() for turn in game.getTurnVector())
            if state.phase == "DEPLOYMENT":
                foe.deploy(1, common.Coords(0, 11), 0, 0)
            elif state.phase == "MOVEMENT":
                foe.moveEntity(1, common.MovePath(foe.getGame(), foe.getGame().getEntity(1)))
            elif state.phase in ("FIRING", "PHYSICAL"):
                foe.sendAttackData(1, attacks)
            else:
                foe.sendDone(True)
        return state.ended

    server.wait_until(wrestle, 60)
    assert "CounterGrappleTurn" in turns
    assert not sds.summary.fallbacks


@pytest.mark.slow
def test_twenty_four_a_side_with_four_other_clients(lobby):
    server = lobby(size=(32, 24))
    server.end_after(4)
    sds = server.visit(team=1, edge="N")
    sds.await_line("Joined")
    lance = ["Hunchback HBK-4G", "Centurion CN9-A", "Panther PNT-9R", "Rifleman RFL-3N"]
    others = [
        ("Ally", 1, "N", 1),
        ("Foe", 2, "S", 3),
        ("Second", 2, "SW", 2),
        ("Third", 2, "SE", 1),
    ]
    for name, team, edge, _ in others:
        (server.seat_princess if name == "Third" else server.seat_stander)(name)
        server.place(name, team=team, edge=edge)
    for name, *_, lances in [*others, ("SDS", 5)]:
        for number in range(lances):
            server.add_force(name, f"{name} {number + 1}", lance)
    server.start()
    assert len(server.wait_for_end(1500).units) >= 48
    sds.ended.result(60)
    assert sds.summary.by_sds == sds.summary.activations > 100
