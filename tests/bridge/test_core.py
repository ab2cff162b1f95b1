"""A game needs only the core of MegaMek's members. `python -m tools.core` names those at fault."""

import re
from pathlib import Path

import pytest

from sds.megamek import play
from sds.megamek.building.features import CORE
from sds.resources import shipped
from tools.core.games import play_without, sample
from tools.core.survey import discrepancy, surveying

MOST_CORE_MEMBERS = 200
FEWEST_GAMES = 40


@pytest.fixture(scope="module")
def survey(megamek):
    with surveying(megamek) as found:
        yield found


def optional(survey):
    return [member for member in survey.members if not member.is_core]


def discrepancies(survey, members):
    return [
        fault for member in members if (fault := discrepancy(member, survey.fit_without(member)))
    ]


def test_the_core_is_small(survey):
    assert sum(m.is_core and bool(m.name) for m in survey.members) <= MOST_CORE_MEMBERS


@pytest.mark.parametrize(
    "label",
    ["new Princess", "Client.sendDone", "Entity.getWalkMP", "MechSummaryCache.getInstance"],
)
def test_what_a_game_needs_is_in_the_core_and_its_loss_is_refused(survey, label):
    member = survey.named(label)
    assert member.is_core
    assert not survey.fit_without(member).plays


@pytest.mark.parametrize("source", ["arena/", "CorpusReader", "HostedGame", "Marshal", "Seats"])
def test_no_game_needs_the_code_for_hosting_the_arena_or_the_corpus(survey, source):
    places = {p: f for member in survey.members for p, f in member.places.items() if source in p}
    assert places
    assert [place for place, features in places.items() if CORE in features] == []


def test_every_feature_is_used(survey):
    text = "".join(file.read_text("utf-8") for file in (shipped("bridge") / "src").rglob("*.java"))
    assert survey.costs.keys() - set(re.findall(r"Feature\.([A-Z_]+)", text)) == set()


def test_python_asks_a_seat_for_nothing_of_megameks_outside_the_core(survey):
    """The build cannot see Python's calls, so it could not guard them."""
    python = "".join(file.read_text("utf-8") for file in Path(play.__file__).parent.glob("*.py"))
    java = "".join(file.read_text("utf-8") for file in (shipped("bridge") / "src").rglob("*.java"))
    called = set(re.findall(r"\bseat\.([a-z][a-zA-Z]*)\(", python))
    own = set(re.findall(r"(?:public|def) [^=;(]*?(\w+)\(", java + python))
    assert "sendDone" in called - own
    assert called - own <= {member.name for member in survey.members if member.is_core}


def test_a_member_of_each_feature_costs_what_the_survey_says(survey):
    members = sample(survey, seed=1)
    assert len(members) >= FEWEST_GAMES
    assert discrepancies(survey, members) == []


def test_princess_moves_for_a_bridge_that_cannot_and_it_is_said_once(
    survey, bridge_jvm, real_service
):
    outcome = play_without(survey.named("MovePath.isMoveLegal"), survey, bridge_jvm, real_service)
    decided, turns = map(int, re.search(r"(\d+) of (\d+) turns", outcome).groups())
    assert 0 < decided < turns
    assert outcome.endswith("told of 1 of its losses (MOVEMENT)")


def test_a_unit_stands_still_without_megameks_path_finder(survey, bridge_jvm, real_service):
    member = survey.named("ShortestPathFinder.newInstanceOfOneToAll")
    assert re.match(
        r"SDS decided (\d+) of \1 ", play_without(member, survey, bridge_jvm, real_service)
    )


def test_a_bridge_that_cannot_host_plays_every_turn(survey, bridge_jvm, real_service):
    outcome = play_without(survey.named("new Server"), survey, bridge_jvm, real_service)
    assert re.match(r"SDS decided (\d+) of \1 turns, and told of 0 ", outcome)


@pytest.mark.slow
def test_every_member_and_class_outside_the_core_costs_what_the_survey_says(survey):
    assert discrepancies(survey, optional(survey)) == []


@pytest.mark.slow
def test_a_game_is_played_without_a_member_of_each_feature(survey, bridge_jvm, real_service):
    for member in sample(survey, seed=1):
        assert play_without(member, survey, bridge_jvm, real_service).startswith("SDS decided")
