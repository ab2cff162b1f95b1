"""`sds odds`, with the demo's designs and board in place of those read from MegaMek."""

import json
from types import SimpleNamespace

import pytest

from sds.arena.matches import forecast, odds
from sds.megamek.data.stock import Stock
from sds.rosters import read_argument
from sds.rosters.boards import read_board
from sds.wire.questions import encode_board
from sds.wire.recording import read_recording
from sds.wire.v1 import battle_pb2
from tests.fixtures.games import FOUGHT_OUT
from tests.model import designs

START = next(read_recording(FOUGHT_OUT).activations()).request.battle
DESIGNS = {unit.name: unit.SerializeToString() for unit in START.units}
OWN = battle_pb2.ALLEGIANCE_OWN
GLIDER = battle_pb2.Unit(
    name="Svartalfa (Standard)", kind="protomek", allegiance=OWN, mobility={"mode": "wige"}
)
FIGHTER = battle_pb2.Unit(name="Samurai SL-25", kind="aero", allegiance=OWN)
SUPPORT = next(read_recording(designs.FILE).activations()).request.battle.units
DESIGNS |= {
    n: unit.SerializeToString() for n, unit in zip(designs.NAMES.values(), SUPPORT, strict=True)
}
SHEETS = ("Set 1/16x17 Hills 1", "Set 1/16x17 Hills 12", "Set 2/16x17 Lake")


@pytest.fixture
def stocked(monkeypatch, tmp_path):
    def read_stock(_, designs, sheets, listed, drawn):
        known = DESIGNS | {unit.name: unit.SerializeToString() for unit in (GLIDER, FIGHTER)}
        boards = dict.fromkeys(sheets, START.board.SerializeToString())
        for name, text in drawn.items():
            boards[name] = encode_board(read_board(text, name)).SerializeToString()
        return Stock({name: known[name] for name in designs}, boards)

    for sheet in SHEETS:
        file = tmp_path / "data" / "boards" / f"{sheet}.board"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    installation = SimpleNamespace(home=tmp_path)
    monkeypatch.setattr(odds, "read_stock", read_stock)
    monkeypatch.setattr("sds.megamek.data.corpus_installed.installed_names", lambda _: None)
    monkeypatch.setattr(
        "sds.megamek.installation.install.find_installation", lambda _: installation
    )
    return installation


def scenario(installation, first, second, *boards):
    return odds.scenario_of(installation, [read_argument(first), read_argument(second)], boards)


def test_three_meks_are_the_favourite_against_one(sds, stocked):
    forces = "JR7-D", "2x HBK-4G, GRF-1N"
    ran = sds("odds", *forces, "--games", 40, "--workers", 2, "--board", "hills 1", "--json")
    assert ran.status == 0, ran.err
    answer = json.loads(ran.out)
    assert answer["games"] == answer["won"] + answer["drawn"] + answer["lost"] == 40
    assert answer["low"] <= answer["score"] <= 0.05 < answer["high"]
    assert answer["by_battle_value"] < 0.1
    assert answer["boards"] == [SHEETS[0]]
    lone, lance = answer["losses"]
    assert (lone["of_units"], lance["of_units"]) == (1, 3)
    assert lance["units"] < 0.5 < 0.9 < lone["units"] <= 1
    assert 0 < lance["battle_value"] < lone["battle_value"] <= answer["battle_values"][0]
    assert 1 <= answer["rounds"]["low"] <= answer["rounds"]["median"] < answer["rounds"]["high"]


def test_the_answer_is_the_same_on_any_number_of_workers(sds, stocked):
    one, two = (sds("odds", "JR7-D", "HBK-4G", "--games", 20, "--workers", n) for n in (1, 2))
    assert one.out == two.out
    assert "It usually ends in round" in one.out
    assert "of 1 units on average" in one.out


def test_a_mixed_force_is_played_and_what_it_goes_without_is_named(sds, stocked):
    support = ", ".join(designs.NAMES[name] for name in ("Warrior", "Rifles", "Elementals"))
    ran = sds("odds", f"HBK-4G, {support}", "HBK-4G", "--games", 100, "--json")
    assert ran.status == 0, ran.err
    assert json.loads(ran.out)["low"] > 0.5
    assert "battle armour: special armour" in ran.err


def test_an_aircraft_is_named_and_left_out_and_c3_is_linked(stocked):
    master, slave = designs.NAMES["Master"], designs.NAMES["Slave"]
    found = scenario(stocked, f"{master}, {FIGHTER.name}, {slave}", slave, "lake")
    aircraft, networks, *rest = found.notes
    assert aircraft.endswith("is left out: the model has no aerospace units.")
    assert networks == f"Played with C3 networks: {master}, {slave}."
    assert f"Played without {slave}: C3, since it is in no network" in rest
    assert [row.network for row in forecast.start(found, 0, 1).position.state.units] == [1, 1, 0]


def test_the_full_planner_can_play_instead(sds, stocked):
    ran = sds("odds", "JR7-D", "2x HBK-4G", "--games", 1, "--full-planner", "--json")
    assert ran.status == 0, ran.err
    assert [json.loads(ran.out)[key] for key in ("games", "full_planner")] == [1, True]


def test_a_seed_gives_the_same_game_and_a_pair_changes_edges(stocked):
    duel = scenario(stocked, "HBK-4G", "HBK-4G")
    games = [forecast.play(duel, number, seed=1) for number in (0, 0, 1, 2)]
    assert games[0] == games[1]
    assert games[0].board == games[2].board != games[3].board
    assert [forecast.start(duel, n, 1).position.seats[0].edge for n in (0, 1)] == ["N", "S"]


def test_a_pilot_s_skills_reach_the_game_and_the_battle_value(stocked):
    duel = scenario(stocked, "HBK-4G (3/4)", "HBK-4G")
    ((_, (veteran,)),), _ = duel.sides
    unit = battle_pb2.Unit.FromString(veteran)
    assert (unit.crew.gunnery, unit.crew.piloting, unit.internals.piloting) == (3, 4, 4)
    assert (duel.battle_value(0), duel.battle_value(1)) == (1374, 1041)


def test_a_board_file_is_played_on(stocked, tmp_path):
    (tmp_path / "flat.board").write_text("size 9 12\nend\n")
    duel = scenario(stocked, "HBK-4G", "JR7-D", str(tmp_path / "flat.board"))
    assert [battle_pb2.Board.FromString(raw).width for raw in duel.boards.values()] == [9]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((f"JR7-D, {GLIDER.name}", "HBK-4G"), f"{GLIDER.name} (wige movement)"),
        (("JR7-D", "Hunchbak HBK-4X"), "unknown unit"),
        (("JR7-D", "25x HBK-4G"), "The second force has 25 units"),
        (("JR7-D", "HBK-4G", "--board", "hills"), "Set 1/16x17 Hills 1; Set 1/16x17 Hills 12"),
        (("JR7-D", "HBK-4G", "--board", "swamp"), 'is called "swamp"'),
        (("JR7-D", "HBK-4G", "--board", "geyser.board"), "the terrain 'geyser'"),
    ],
)
def test_what_cannot_be_played_is_named(sds, stocked, tmp_path, arguments, words):
    (tmp_path / "geyser.board").write_text('size 9 9\nhex 0505 0 "geyser:1" ""\nend\n')
    ran = sds("odds", *arguments)
    assert (ran.status, ran.out) == (1, "")
    assert words in ran.err


def test_a_board_in_userdata_is_found(stocked, tmp_path):
    (tmp_path / "userdata" / "data" / "boards").mkdir(parents=True)
    (tmp_path / "userdata" / "data" / "boards" / "My Glade.board").touch()
    assert [*scenario(stocked, "HBK-4G", "JR7-D", "glade").boards] == ["My Glade"]


def test_with_an_objective_the_score_is_the_chance_of_meeting_it(sds, stocked):
    def answer(words):
        terms = ("--games", 20, "--workers", 1, "--board", "hills 1", "--json")
        return json.loads(sds("odds", "JR7-D", "2x HBK-4G", *terms, "--objective", words).out)

    escape, hopeless = answer("escape by the east edge"), answer("kill 2 Hunchbacks by round 1")
    assert escape["objective"] == "get the side's units off the east edge"
    assert hopeless["score"] == 0 < 0.3 < escape["score"]
    assert escape["losses"][0]["units"] <= 1 - escape["score"] + 1e-9
    refused = sds("odds", "JR7-D", "HBK-4G", "--board", "hills 1", "--objective", "kill the Atlas")
    assert refused.status != 0
    assert "No enemy is called 'the atlas'" in refused.err
