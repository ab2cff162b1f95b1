"""What a seat inside MegaMek or MekHQ finds there: objectives, and the map's menu. On stand-ins."""

import json
from types import SimpleNamespace

import pytest
from py4j.java_gateway import get_field, set_field

from sds.wire.objectives import decode_objectives
from sds.wire.v1 import battle_pb2
from tests.bridge.stage import HOUSE
from tests.bridge.stand_ins import launch_with_stand_ins

MEK, GUN = "Wasp WSP-1A", "Thumper Artillery Vehicle (Standard)"
OWN, ALLY, ENEMY = (
    battle_pb2.Allegiance.Value(f"ALLEGIANCE_{n}") for n in ("OWN", "ALLY", "ENEMY")
)
WIDTH, HEIGHT = SIZE = (8, 12)


@pytest.fixture(scope="module")
def bridge_jvm(megamek):
    yield from launch_with_stand_ins(megamek)


@pytest.fixture
def table(table, bridge_jvm):
    """Seats what MegaMek's window gets for a Princess."""

    def resident(name, host, port, options):
        service = f"127.0.0.1:{table.service.port}"
        seat = bridge_jvm.bridge.play.LaterWindow.seat(name, port, service)
        seat.options().recording(str(table.recording))
        return seat

    table.make_bot = resident
    return table


def with_fields(thing, **fields):
    for name, value in fields.items():
        set_field(thing, name, value)
    return thing


def decoded(messages):
    """Java's objectives as Python's messages, each of which the service can read."""
    found = [battle_pb2.Objective.FromString(bytes(each.toByteArray())) for each in messages]
    decode_objectives(found, SIZE)
    return found


def brief(objective):
    """The fields that say what is to be done, where they are set."""
    about = ("id", "source", "player", "allegiance", "may_be_hidden")
    shown = {f.name: value for f, value in objective.ListFields() if f.name not in about}
    shown |= {"parts": [*map(brief, objective.parts)]} if objective.parts else {}
    areas = [(a.hex.x, a.hex.y, a.radius, a.points) for a in objective.areas]
    return shown | ({"areas": areas} if areas else {})


@pytest.fixture
def campaign(bridge_jvm):
    thread = bridge_jvm.gateway.jvm.mekhq.GameThread("Foe")
    thread.start()

    def add(criterion, *forces, units=(), edge="NONE", points=1, **fields):
        aim = with_fields(thread.add(criterion, edge, points), **fields)
        aim.getAssociatedForceNames().addAll([*forces])
        aim.getAssociatedUnitIDs().addAll([*units])

    yield SimpleNamespace(add=add, thread=thread)
    thread.finish()


def known_as(external, hidden=False):
    def prepare(unit):
        unit.setExternalIdAsString(external)
        unit.setHidden(hidden)

    return prepare


def test_mekhq_s_enemy_learns_only_the_aim_and_a_save_keeps_it(campaign, stage):
    campaign.add("ReachMapEdge", "Player", edge="NORTH", percentage=66, rounds=12, points=2)
    campaign.add("Destroy", units=["boss"], amount=1)
    campaign.add("Preserve", "Player", percentage=50, rounds=8, atMost=False)
    campaign.add("PreventReachMapEdge", "SDS", edge="SOUTH")
    campaign.add("Capture", units=["boss"])
    stage.lay(hidden_units=True)
    boss = stage.put("boss", MEK, (2, 2), prepare=known_as("boss"))
    guard = stage.put("guard", MEK, (3, 2), prepare=known_as("guard"))
    seen = stage.put("seen", MEK, (2, 9), foe=True, prepare=known_as("seen"))
    unseen = stage.put("unseen", MEK, (6, 11), foe=True, prepare=known_as("unseen", hidden=True))
    stage.play()
    objectives = [o for o in stage.turns[-1].request.battle.objectives if o.source == "mekhq"]
    theirs, ours = (
        {"units": [seen], "label": "Foe's force"},
        {"units": [boss, guard], "label": "SDS"},
    )
    assert [*map(brief, objectives)] == [
        {"kind": "reach", **theirs, "percent": 66, "edge": "N", "round": 12, "worth": 30},
        {"kind": "destroy", "units": [boss], "count": 1, "worth": 20},
        {"kind": "survive", **theirs, "percent": 50, "round": 8, "worth": 20},
        {"kind": "stop", **ours, "percent": 100, "edge": "S", "worth": 20},
        {"kind": "unreadable", "text": "an objective of the enemy's"},
    ]
    assert {(each.player, each.allegiance) for each in objectives} == {("Foe", ENEMY)}

    stored = [e for e in json.loads(stage.table.bot.events(0.0)) if e["kind"] == "memory"][-1]
    later = stage.table.server.jvm.bridge.play.Seat("Later", "", 0, stage.table.options)
    try:
        later.recall(stored["text"], stored["roster"])
        kept = decoded(later.objectives().kept())
    finally:
        later.die()
    assert [each.id for each in kept] == [each.id for each in objectives]
    assert kept[0].units == [seen, unseen]


@pytest.fixture
def scenario(table):
    """A game in which SDS has units 1 to 3, Foe has 4 to 6, and Friend is with SDS and has 7."""
    jvm, lobby = table.server.jvm, table.server.game.lobby()
    common, later = jvm.gateway.jvm.megamek.common, jvm.bridge.play.LaterScenario
    game = later()
    game.setBoardDirect(common.Board(WIDTH, HEIGHT))
    owners = {"SDS": (1, [1, 2, 3]), "Foe": (2, [4, 5, 6]), "Friend": (1, [7])}
    for number, (name, (team, units)) in enumerate(owners.items()):
        player = common.Player(number, name)
        player.setTeam(team)
        game.addPlayer(number, player)
        for unit_id in units:
            unit = lobby.unit(MEK, 4, 5, [])
            unit.setOwner(player)
            unit.setId(unit_id)
            unit.setExternalIdAsString(f"unit {unit_id}")
            game.addEntity(unit)

    def make(kind, **fields):
        for name in fields.keys() & {"triggers", "unitIds"}:
            fields[name] = jvm.gateway.jvm.java.util.ArrayList(fields[name])
        return with_fields(getattr(later, kind)(), **fields)

    view = jvm.bridge.encode.View(game, game.getPlayer(0))
    return SimpleNamespace(game=game, view=view, make=make, read=jvm.bridge.objectives)


def test_an_ally_is_told_what_it_cannot_read_of_mekhq_s(bridge_jvm, scenario):
    thread = bridge_jvm.gateway.jvm.mekhq.GameThread("Friend")
    thread.add("Custom", "NONE", 1)
    source = scenario.read.CampaignObjectives(thread)
    (custom,) = decoded(source.read(scenario.view))
    assert (custom.allegiance, custom.kind, custom.text) == (
        ALLY,
        "unreadable",
        "Take the Atlas whole",
    )
    thread.spoil()
    assert [*map(brief, decoded(source.read(scenario.view)))] == [
        {"kind": "unreadable", "text": "MekHQ's objectives"}
    ]


def test_a_scenario_s_triggers_become_each_winner_s_objectives(scenario):
    make, events = scenario.make, scenario.game.scriptedEvents()
    for x in range(WIDTH):
        get_field(scenario.game, "exits").add(x, 0)
    hill = make("Zone")
    hill.add(4, 5)

    def units(kind, owner, least=None, most=None, **more):
        bounds = {"minUnitCount": least, "maxUnitCount": most}
        bounds = {name: value for name, value in bounds.items() if value is not None}
        return make(f"{kind}Trigger", playerName=owner, **bounds, **more)

    def no(trigger):
        return make("NotTrigger", trigger=trigger)

    fled, round_six = units("FledUnits", "Foe", 2), make("SpecificRoundEndTrigger", gameRound=6)
    alive, field = units("ActiveUnits", "SDS", 1), make("BattlefieldControlTrigger")
    ours, theirs = {"units": [1, 2, 3]}, {"units": [4, 5, 6]}
    survive, stop = (
        {"kind": "survive", **ours, "count": 1},
        {"kind": "stop", **theirs, "count": 2, "edge": "N"},
    )
    cases = [
        ("Foe", fled, {"kind": "reach", **theirs, "count": 2, "edge": "N"}),
        ("SDS", no(fled), stop),
        ("SDS", units("KilledUnits", "", 1, 1, unitIds=[5]), {"kind": "destroy", "units": [5]}),
        ("SDS", units("KilledUnits", "SDS", most=1), {"kind": "preserve", **ours, "count": 2}),
        ("SDS", units("ActiveUnits", "Foe", 0, 0), {"kind": "destroy", **theirs}),
        ("SDS", field, {"kind": "destroy", "whole_side": True}),
        (
            "SDS",
            units("UnitPosition", "SDS", 1, area=hill),
            {"kind": "enter", **ours, "count": 1, "areas": [(4, 5, 0, 0)]},
        ),
        (
            "SDS",
            make("AndTrigger", triggers=[round_six, alive]),
            {"kind": "several", "round": 6, "parts": [{"kind": "wait", "round": 6}, survive]},
        ),
        (
            "SDS",
            no(make("AndTrigger", triggers=[fled, no(alive)])),
            {"kind": "several", "count": 1, "parts": [stop, survive]},
        ),
    ]
    unreadable = [
        make("VictoryPointsTrigger"),
        make("OrTrigger", triggers=[alive, make("VictoryPointsTrigger")]),
        units("KilledUnits", "SDS", 2),  # SDS would have to lose units
        units("KilledUnits", "", 2),  # either side's would count
    ]
    said = {"kind": "unreadable", "text": "a victory condition of SDS's"}
    for winner, trigger, _ in [*cases, *(("SDS", each, None) for each in unreadable)]:
        events.add(make("VictoryTriggeredEvent", playerName=winner, trigger=trigger))
    last = make("SpecificRoundEndTrigger", gameRound=10)
    events.add(make("GameEndTriggeredEvent", trigger=make("OrTrigger", triggers=[field, last])))

    found = decoded(scenario.read.ScenarioTriggers.of(scenario.game, scenario.view))
    assert [*map(brief, found)] == [
        *({"round": 10, "ends_game": True, **wanted} for _, _, wanted in cases),
        *({"round": 10, **said} for _ in unreadable),
    ]
    assert [each.allegiance for each in found[:2]] == [ENEMY, OWN]


def test_markers_are_held_taken_or_declared_unreadable(scenario):
    markers = [
        {},
        {"preset": "RAID"},
        {"preset": "HOLD", "securedTeam": 2},
        {"preset": "DEFEND", "owner": 2},
        {"preset": "SCAN"},
        {"mobile": True},
        {"destroyed": True},
        {},
    ]
    for x, fields in enumerate(markers):
        scenario.game.drop(x, 3, "a crate")
        scenario.game.drop(x, 3, scenario.make("ObjectiveMarker", **fields))
    found = decoded(scenario.read.Markers.of(scenario.view))

    def at(x, kind, **more):
        return {"kind": kind, "areas": [(x, 3, 1, 0)], "worth": 3, **more}

    assert [(each.allegiance, brief(each)) for each in found] == [
        (OWN, at(1, "take")),
        (ENEMY, at(1, "take")),
        (OWN, at(2, "hold", count=5, outcome="failed")),
        (ENEMY, at(2, "hold", count=5, outcome="met")),
        (ENEMY, at(3, "hold", count=3)),
        (OWN, {"kind": "unreadable", "text": "the objective marker at 0504"}),
        (OWN, {"kind": "unreadable", "text": "the objective marker at 0604"}),
        (OWN, {"kind": "hold", "areas": [(0, 3, 1, 3), (7, 3, 1, 3)], "worth": 6}),
    ]


def test_the_map_s_menu_offers_a_teammate_what_fits_and_an_enemy_nothing(stage):
    stage.lay(sheet={"0607": HOUSE}, hidden_units=True)
    server = stage.table.server
    host = server.seat_host()
    server.place("Host", team=1, edge="N")
    stage.put("late", MEK, owner="Host", prepare=lambda unit: unit.setDeployRound(99))
    server.add_force("SDS", 'The "Guns"', [GUN])
    distant = server.game.lobby().unit(GUN, 4, 5, [])
    distant.setOffBoard(17, server.jvm.gateway.jvm.megamek.common.OffBoardDirection.NORTH)
    server.game.lobby().addForce("SDS", "Battery", [distant])
    scout = stage.put("scout", MEK, (2, 2))
    seen = stage.put("seen", "Atlas AS7-D", (2, 9), foe=True)
    stage.put("unseen", MEK, (6, 11), foe=True, prepare=lambda unit: unit.setHidden(True))
    server.start()
    server.wait_until(lambda state: state.waiting_for == ("Host",))

    def entries(x, y, player=host):
        return dict(server.jvm.bridge.play.LaterWindow.rightClick(player, x, y))

    def offered(x, y, who):
        start = f"Orders for SDS > {who} > "
        return [path.removeprefix(start) for path in entries(x, y) if path.startswith(start)]

    server.wait_until(lambda _: entries(0, 0))
    assert offered(6, 11, "Lance 1") == ["Go to 0712", "Hold 0712", "Cancel orders"]
    assert offered(5, 6, 'The "Guns"')[2:-1] == ["Attack the building at 0607", "Shell 0607"]
    assert offered(6, 11, "Battery") == ["Shell 0712", "Cancel orders"]
    assert offered(2, 9, "All")[:2] == ["Attack Atlas AS7-D", "Spare Atlas AS7-D"]
    assert offered(2, 2, MEK) == ["Hold 0303", "Cancel orders"]
    assert entries(2, 9, server.game.seats().client("Foe")) == {}

    entries(2, 9)["Orders for SDS > All > Spare Atlas AS7-D"].doClick(0)
    entries(5, 6)['Orders for SDS > The "Guns" > Shell 0607'].doClick(0)
    entries(2, 2)[f"Orders for SDS > {MEK} > Hold 0303"].doClick(0)
    server.wait_until(lambda _: any("hold 0303" in line for line in server.chat("Host")))
    heading = "Team Chat[Host]: "
    assert [
        line.removeprefix(heading).strip() for line in server.chat("Host") if heading in line
    ] == [
        f"SDS: spare #{seen}",
        'SDS: "The Guns" shell 0607',
        f"SDS: #{scout} hold 0303",
    ]
    assert [line for line in server.chat("Foe") if "SDS:" in line and "Host" in line] == []
