"""Orders given in chat and obeyed in real games, and orders that outlast a save."""

import pytest

from sds.wire.narration import trace
from tests.bridge.sparring import toughen


class Drill:
    """SDS against idle targets, on open ground. The host orders, and paces the game."""

    def __init__(self, server, ours, theirs, terrain, size=(14, 12)):
        self.server = server
        server.lay_sheet(size, terrain)
        self.sds = server.visit(team=1, edge="N", commanders=("Host",))
        self.sds.await_line("Joined")
        self.host = server.seat_host()
        server.seat_dummy("Foe")
        server.place("Host", team=3, edge="CENTER")
        server.place("Foe", team=2, edge="S")
        server.add_force("SDS", "Alpha", ours, gunnery=0)
        server.add_force("Foe", "Bravo", theirs, piloting=0)
        toughen(server, "Foe")
        self._line_up("Foe", row=size[1] - 1)
        # A unit that never arrives keeps the host a player, whom every report waits for.
        absent = server.game.lobby().unit("Wasp WSP-1A", 4, 5, [])
        absent.setDeployRound(99)
        server.game.lobby().addForce("Host", "", [absent])
        server.start()
        self.until_round(1)

    def _line_up(self, player, row):
        """Stand a player's units side by side, so that none is an easier target."""
        coords = self.server.jvm.gateway.jvm.megamek.common.Coords
        numbers = [unit.id for unit in self.server.state().units if unit.owner == player]
        for column, unit in enumerate(map(self.server.game.game().getEntity, numbers), start=7):
            unit.setPosition(coords(column, row))
            unit.setDeployed(True)

    def until_round(self, number):
        def reached(state):
            there = state.round >= number and state.phase == "INITIATIVE_REPORT"
            if not there and state.waiting_for == ("Host",):
                self.server.game.lobby().done("Host")
            return there

        return self.server.wait_until(reached, 60)

    def order(self, text, reply):
        self.sds.lines.clear()
        self.server.say("Host", f"SDS: {text}")
        line = self.sds.await_line(reply)
        self.server.wait_until(lambda _: any(h.endswith(line) for h in self.server.chat("Host")))
        self.sds.turns.clear()

    def unit(self, chassis):
        return next(unit for unit in self.server.state().units if unit.design.startswith(chassis))

    def targets(self):
        return [shot.target for turn in self.sds.turns for shot in turn.response.fire.shots]

    def stops(self, chassis):
        number = self.unit(chassis).id
        return [
            tuple(
                trace(
                    next(u for u in t.request.battle.units if u.id == number).stance,
                    t.response.move,
                )[0][-1]
            )
            for t in self.sds.turns
            if t.response.unit == number and t.response.HasField("move")
        ]


@pytest.fixture
def drill(lobby):
    building = {"1203": (0, "building:3;bldg_elev:2;bldg_cf:90")}
    return Drill(
        lobby(), ["Griffin GRF-1N", "Panther PNT-9R"], ["Atlas AS7-D", "Awesome AWS-8Q"], building
    )


def test_each_order_is_acknowledged_and_then_obeyed(drill):
    drill.order("Griffin go 0205", "Griffin GRF-1N will go to 0205")
    drill.order("Panther: hold 0804", "will hold 0804")
    drill.order("ignore Atlas", "will spare Atlas AS7-D")
    drill.order("Panther go 9999", "There is no hex 9999")
    drill.until_round(6)
    assert (1, 4) in drill.stops("Griffin")
    assert drill.stops("Panther")[-2:] == [(7, 3)] * 2
    assert {target.unit for target in drill.targets()} == {drill.unit("Awesome").id}

    drill.order(f"prioritize: {drill.unit('Atlas').id}", "will attack Atlas AS7-D first")
    drill.order("Griffin harass", "will harass")
    drill.order("Panther status", "holding 0804")
    drill.until_round(8)
    shot_at = [target.unit for target in drill.targets()]
    assert shot_at.count(drill.unit("Atlas").id) > len(shot_at) / 2
    assert {t.response.tactic for t in drill.sds.turns} == {"harass", "control"}

    drill.order("Panther target: 1203", "will attack the building in 1203")
    drill.order("Griffin flee west", "will leave by the west edge")
    drill.until_round(12)
    panther = drill.unit("Panther").id
    first, *_ = (t for t in drill.sds.turns if t.response.unit == panther and t.response.fire.shots)
    assert all(shot.target.HasField("building") for shot in first.response.fire.shots)
    assert drill.unit("Griffin").removal == "retreated"
    assert drill.stops("Griffin")[-1][0] == 0
    assert not drill.sds.summary.fallbacks


def test_each_save_resumes_with_the_orders_of_its_own_moment(drill, lobby, tmp_path):
    drill.order("Alpha entrench", "will entrench")
    drill.until_round(2)
    drill.server.save(tmp_path / "early.sav.gz")
    drill.until_round(3)
    drill.order("Alpha harass", "will harass")
    drill.until_round(4)
    drill.server.save(tmp_path / "late.sav.gz")

    for save, tactic in [("late", "harass"), ("early", "entrench")]:
        server = lobby()
        server.load(tmp_path / f"{save}.sav.gz")
        sds = server.visit()
        sds.await_line("Resuming in round")
        server.seat_dummy("Foe")
        server.wait_until(lambda _, sds=sds: sds.turns)
        (force,) = sds.turns[0].response.forces
        assert (force.name, force.tactic, force.cause) == ("Alpha", tactic, "ordered")


@pytest.mark.slow
def test_the_panel_a_fire_mission_and_a_concession(lobby):
    ours = ["Thumper Artillery Vehicle (Standard)", "Atlas AS7-D"]
    drill = Drill(lobby(), ours, ["Awesome AWS-8Q"] * 3, {}, size=(14, 34))
    server, sds = drill.server, drill.sds
    drill.order("everyone stay where you are, please", "will hold position")
    sds.lines.clear()
    for line in ("av : 6", "br : 8", "ag : 3"):
        server.say("Host", f"SDS: {line}")
    sds.await_line("will fight with self-preservation 6, bravery 8, aggression 3.")
    assert sum("will fight" in line for line in sds.lines) == 1
    drill.order(f"ip : {server.state().players['Foe'].id}", "will spare every unit of Foe")
    drill.order("be : Nobody", "No preset is called 'nobody'")
    drill.order("Thumper, fire on 0225", "will shell 0225")
    drill.until_round(2)
    assert [(target.hex.x, target.hex.y) for target in drill.targets()] == [(1, 24)]

    server.game.game().getEntity(drill.unit("Atlas").id).setDoomed(True)
    drill.until_round(4)
    sds.await_line("I offer to concede")
    assert sum("wants to admit defeat" in line for line in server.chat("Host")) == 1
    server.say("Host", "/victory")
    server.wait_until(lambda _: any("SDS admits defeat" in line for line in server.chat("Host")))
    assert not sds.summary.fallbacks


@pytest.mark.slow
def test_a_princess_s_sliders_and_an_enemy_s_objective_in_the_lobby_are_taken(lobby):
    server = lobby()
    server.seat_princess("Pirates", "berserk")
    server.seat_host()
    sds = server.visit(team=1, edge="N")
    sds.await_line("Joined")
    server.add_force("SDS", "Baker", ["Wasp WSP-1A"])
    server.place("Pirates", team=1, edge="N")
    server.place("Host", team=2, edge="S")
    server.add_force("Pirates", "Alpha", ["Locust LCT-1V"])
    server.add_force("Host", "Bravo", ["Atlas AS7-D"])
    pirates = server.visit(replacing=["pirates"])
    pirates.await_line("Waiting for the game to start")
    server.say("Host", "SDS: kill the Locust by round 5")
    server.wait_until(lambda _: any("Noted: destroy" in line for line in server.chat("Host")), 30)
    server.start()
    heard = "Your objective is to destroy Locust LCT-1V by round 5."
    server.wait_until(lambda _: any(heard in line for line in server.chat("Host")))
    server.game.lobby().done("Host")
    assert "sliders aggression 10" in pirates.await_line("Mission:")
