import json

import grpc
import pytest

from sds.initiative import SYSTEMS
from sds.wire.v1 import initiative_pb2, initiative_pb2_grpc

SIDES = ("IS:Alpha=2,Baker=1", "Clan:Omnis=2")
ROLLS = "Alpha=6,Baker=9,Omnis=4"
ROSTER = "side,unit,formation\nIS,Atlas,Alpha\nIS,Wasp,Alpha\nClan,Dasher,Omnis\n"


def order(ran):
    assert ran.status == 0, ran.err
    return json.loads(ran.out)["order"]


def test_the_players_own_dice_decide_the_order(sds):
    steps = order(sds("initiative", "formation", *SIDES, "--rolls", ROLLS, "--json"))
    assert [step["formation"] for step in steps] == ["Omnis", "Alpha", "Omnis", "Alpha", "Baker"]


@pytest.mark.parametrize("system", [name for name in SYSTEMS if name != "simultaneous"])
def test_counts_are_roster_enough_for_a_table(sds, system):
    ran = sds("initiative", system, *SIDES, "--seed", 1)
    assert ran.status == 0, ran.err
    assert "Order" in ran.out
    assert "Clan" in ran.out


def test_a_spreadsheet_s_export_gives_the_clean_file_s_order(sds, tmp_path):
    (tmp_path / "clean.csv").write_text(ROSTER)
    messy = "Our game\r\n\r\n" + ROSTER.replace(",", " ; ").replace("\n", "\r\n").title()
    (tmp_path / "messy.csv").write_bytes(messy.replace("Is ", "IS ").encode("utf-16"))
    clean, saved = (
        order(sds("initiative", "formation", name, "--seed", 3, "--json"))
        for name in ("clean.csv", "messy.csv")
    )
    assert clean == saved
    assert len(clean) == 3


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("formation", *SIDES, "--rolls", "Alpha=13"), "Alpha"),
        (("phased", "roster.csv"), "roster.csv, line 2: Atlas has no 'power'"),
        (("formatoin", *SIDES), "formation"),
        (("formation", "roster.csv", "--html", "roster.csv"), "overwrite"),
    ],
)
def test_bad_input_is_named(sds, tmp_path, arguments, words):
    (tmp_path / "roster.csv").write_text(ROSTER)
    ran = sds("initiative", *arguments)
    assert ran.status == 1
    assert words in ran.err


def test_names_stay_text_in_the_table_and_on_the_page(sds, tmp_path):
    ran = sds("initiative", "formation", "<b>[red]=1", "Foes=1", "--html", "order.html")
    assert "<b>[red]" in ran.out
    assert "&lt;b&gt;[red]" in (tmp_path / "order.html").read_text()


def test_a_game_takes_losses_undoes_a_mistake_and_resumes(sds):
    typed = "auto\nlose Baker 1\nundo\nlose Nobody\nlose Alpha 2\nquit\n"
    first = sds("initiative", "formation", *SIDES, "--seed", 1, "--save", "game.json", typed=typed)
    assert "Taken back." in first.out
    assert "Nobody" in first.out

    resumed = sds("initiative", "--resume", "game.json", typed="\nauto\n")
    second_round = resumed.out.partition("Round 2")[2]
    assert "Baker 1" in second_round
    assert "Alpha 2" not in second_round


def test_plots_are_stepped_over_a_map(sds, tmp_path):
    (tmp_path / "units.csv").write_text("side,unit,weight\nRed,Atlas,100\nBlue,Wasp,20\n")
    plots = "unit,start,facing,mode,mp,path\nAtlas,0101,S,walk,3,F F\nWasp,0505,N,run,9,F L F\n"
    (tmp_path / "plots.csv").write_text(plots)
    (tmp_path / "map.board").write_text('size 8 8\nhex 0102 0 "woods:1" ""\nend\n')
    ran = sds(
        *("initiative", "simultaneous", "units.csv", "--plots", "plots.csv"),
        *("--map", "map.board", "--seed", 1, "--json"),
    )
    ends = {p["unit"]: (p["hex"], p["facing"]) for p in json.loads(ran.out)["positions"]}
    assert ends == {"Atlas": ("0103", "S"), "Wasp": ("0403", "NW")}


def test_the_service_orders_a_round_and_asks_a_game_s_questions(real_service):
    rosters = [initiative_pb2.Document(content=side.encode()) for side in SIDES]
    request = initiative_pb2.RefereeRequest(system="formation", rosters=rosters, rolls=ROLLS)
    with grpc.insecure_channel(real_service) as channel:
        referee = initiative_pb2_grpc.InitiativeServiceStub(channel).Referee
        acts = [step.formation for step in referee(request).rounds[0].steps if step.kind == "act"]
        assert acts == ["Omnis", "Alpha", "Omnis", "Alpha", "Baker"]

        request.play = True
        assert referee(request).question.side == "Clan"

        request.rolls = "Alpha=1"
        with pytest.raises(grpc.RpcError) as refusal:
            referee(request)
        assert refusal.value.code() == grpc.StatusCode.INVALID_ARGUMENT
