"""Real games that earlier releases recorded, whose reports were once false."""

from functools import cache
from pathlib import Path

from sds.report import anatomy, harm
from sds.report.replay import replay
from sds.report.sides import ReportNames, names_in, renamed
from sds.report.steps import Steps
from sds.report.story import turning_points
from sds.report.tactic_log import TacticLog
from sds.wire.recording import read_recording
from sds.wire.v1 import battle_pb2, bot_pb2
from tests.fixtures.games import AGAINST_PRINCESS
from tests.report.games import FIRST_RELEASE

DESIGNS = Path(__file__).parents[1] / "model" / "designs.sdsrec"


@cache
def page(recording=AGAINST_PRINCESS):
    return replay(read_recording(recording))


def changes(recording):
    return [
        c["before"] + c.get("tactic", "") + c.get("after", "") for c in page(recording)["changes"]
    ]


def design(name):
    (turn,) = read_recording(DESIGNS).activations()
    return next(unit for unit in turn.request.battle.units if unit.name.startswith(name))


def test_a_return_to_the_opening_is_put_down_to_the_end_of_the_detour():
    assert "Alpha changes to flank: its spell of screen has ended" in changes(AGAINST_PRINCESS)
    assert changes(FIRST_RELEASE)[-1] == (
        "Alpha changes to engage: its spell of break contact has ended, "
        "and its formation was disabled in round 11"
    )


def test_the_losses_that_disabled_a_formation_are_named():
    assert (
        "Alpha has its Sweep formation disabled by the loss of Wolverine WVR-6R and Griffin GRF-1N"
    ) in changes(AGAINST_PRINCESS)


def test_a_mek_that_the_weapon_fire_destroyed_is_not_suspected_of_a_blow():
    griffin = next(s for s in page()["steps"] if s["text"] == "Griffin GRF-1N is destroyed")
    assert griffin["cause"].endswith("fired at it. Catapult CPLT-C1 may have struck it.")


def test_an_ejected_pilot_is_named_after_the_mek():
    texts = [step["text"] for step in page()["steps"]]
    assert "Pilot of Hunchback HBK-4G ejects and lands in 0913" in texts


def test_a_round_that_turned_on_a_lost_leg_says_so():
    recording = read_recording(AGAINST_PRINCESS)
    steps = Steps(names := names_in(recording))
    for turn in renamed(recording.activations(), names):
        steps.add_activation(turn)
    (point,) = turning_points(steps.results, names, 9000, {20: (0.7, 0.96)})
    assert point["text"].startswith("Catapult CPLT-C1 loses its ")
    assert " leg" in point["text"]


def test_old_words_are_brought_up_to_date():
    steps = page()["steps"]
    labels = [choice["summary"] for step in steps for choice in step.get("choices", ())]
    causes = [force["cause"] for step in steps for force in step.get("forces", ())]
    assert {label[:7] for label in labels} & {"stand i", "stay in"} == {"stay in"}
    assert any("going round by its own right" in cause for cause in causes)


def test_no_two_choices_of_the_first_release_share_a_label():
    labels = [[c["summary"] for c in s.get("choices", ())] for s in page(FIRST_RELEASE)["steps"]]
    assert all(len(set(each)) == len(each) for each in labels)


def test_an_old_claim_of_no_shots_is_told_as_a_rating_with_no_gain_beyond_the_enemy():
    units = {1: design("Hunchback"), 2: design("Foot Platoon")}
    units[2].allegiance = battle_pb2.ALLEGIANCE_ENEMY
    cause = "it has had no worthwhile shot for 3 rounds, and it expects to gain 58 damage a round"
    status = bot_pb2.ForceStatus(name="Alpha", tactic="reposition", cause=cause)
    (shown,) = TacticLog(ReportNames("A", "B", {})).follow([status], units, 11, 0)
    assert shown["cause"] == "it has rated its shots as poor, or had none, for 3 rounds"


def test_a_platoon_is_counted_in_troopers_and_has_no_field_gun():
    whole, thinned = design("Foot Platoon"), design("Foot Platoon")
    thinned.locations[0].structure -= 14
    assert [part.name for part in whole.locations] == ["TPRS", "FGUN"]
    assert (anatomy.health(whole), anatomy.share_left(whole)) == ("28 of 28 troopers", 1)
    assert harm.damage_taken(whole, thinned) == "loses 14 troopers"
    assert harm.hits(whole, thinned) == []


def test_a_quad_has_legs_and_a_tank_has_no_front_column():
    assert anatomy.part_name(design("Scorpion"), "RA") == "right front leg"
    assert [title for title, _ in anatomy.columns(design("Vedette"))] == ["Armour", "Structure"]


def test_an_immobilised_vehicle_is_told():
    moving, stalled = design("Vedette"), design("Vedette")
    stalled.mobility.walk = 0
    assert harm.mishaps(moving, stalled, moving=False) == ["is immobilised"]
