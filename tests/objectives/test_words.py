"""Objectives as people give them."""

from dataclasses import replace

import pytest

from sds.battle.objective import Aim, Objective
from sds.battle.state import Rules
from sds.battle.words import Trait
from sds.objectives.grammar import ObjectiveError
from sds.objectives.intake import accept, catch_up, clear, listing
from sds.objectives.ledger import Ledger, Statement
from sds.objectives.reading import is_objective
from sds.tactics.memory import Memory
from tests.planner.builders import battle, foe, mek, plain, tank

ATLAS = foe(9, 5, 16, name="Atlas AS7-D", force="Bravo")
OURS = (
    mek(1, 1, 0, name="Wolfhound WLF-2"),
    *(tank(n, n, 0, name=f"Truck #{n}", force="Convoy") for n in (2, 3, 4)),
)
FIELD = battle(plain(), *OURS, foe(8, 4, 16, name="Locust LCT-1V", force="Bravo"), ATLAS)
BLIND = replace(FIELD, units=OURS, rules=Rules(double_blind=True))
SIDE = "the side's units"


@pytest.mark.parametrize(
    ("words", "meaning"),
    [
        (
            "get 2 of Convoy off the north edge by round 12",
            "get 2 of Convoy off the north edge by round 12",
        ),
        ("get 2 units off the far edge", f"get 2 of {SIDE} off the south edge"),
        ("hold 0815", "hold 0815 (within 1) for more points than the enemy"),
        ("kill the Atlas", "destroy Atlas AS7-D"),
        ("survive until round 8", f"keep 1 of {SIDE} on the field until the end of round 8"),
        ("Objective: take 0505 within 0 before turn 7.", "control 0505 at the end of round 6"),
        ("hold 0303 within 2 for ten points", "hold 0303 (within 2) for 10 points"),
        ("we must destroy half of the enemy", "destroy 50% of the enemy's units"),
        ("destroy 40 % of their BV", "destroy 40% of the Battle Value of the enemy's units"),
        ("drive off Bravo in 5 rounds", "destroy, cripple or drive off Bravo by round 5"),
        ("keep two of the convoy alive", "keep 2 of Convoy alive"),
        ("stop Bravo reaching the far edge", "keep Bravo from leaving by the north edge"),
        ("withdraw north after round 5", f"get {SIDE} off the north edge from round 6 on"),
        ("get the Wolfhound to 0909", "get Wolfhound WLF-2 to 0909 (within 1)"),
    ],
)
def test_it_says_back_what_it_understood(words, meaning):
    assert accept(Ledger(), Statement(words), FIELD) == [f"Our objective is to {meaning}."]


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("hold the bridge", "did not understand 'bridge'"),
        ("kill the Atlas by teatime", "did not understand 'teatime'"),
        ("kill", "'kill' is unfinished"),
        ("kill the Marauder", "No enemy is called 'the marauder'"),
        ("hold 0815 and kill the Marauder", "No enemy is called 'the marauder'"),
        ("hold 4040", "no hex 4040"),
        ("get 4 of Convoy off the north edge", "needs 4 units, of only 3"),
        ("kill 120% of the enemy", "'120% of' is not a number of units or a share"),
        ("survive until round 0", "Rounds run from 1"),
        ("escape north from round 6 by round 5", "Round 5 comes before round 6"),
    ],
)
def test_it_names_what_it_did_not_understand_and_keeps_nothing(words, fault):
    ledger = Ledger()
    with pytest.raises(ObjectiveError, match=fault):
        accept(ledger, Statement(words), FIELD)
    assert ledger == Ledger()


def test_talk_is_not_an_objective():
    assert is_objective("hold 0815")
    assert not any(map(is_objective, ("good luck", "", "hold on", "get lost")))


def test_an_enemys_words_are_its_own_objective_unless_it_says_you():
    ledger = Ledger()
    accept(
        ledger, Statement("kill the Wolfhound and get Bravo off the far edge", "Foe", False), FIELD
    )
    accept(ledger, Statement("you must kill the Atlas", "Foe", False), FIELD)
    found = [(one.ours, one.units, one.edge) for one in ledger.given]
    assert found == [(False, {1}, ""), (False, {8, 9}, "N"), (True, {9}, "")]
    accept(ledger, Statement("kill the Locust"), FIELD)
    clear(ledger, ours=False)
    assert [one.units for one in ledger.given] == [{8}]


def test_words_from_the_lobby_are_read_once_when_the_game_starts():
    memory = Memory()
    for words in ("kill the Atlas", "kill the Atlas", "destroy Atlas", "kill the Marauder"):
        accept(memory.objectives, Statement(words), None)
    memory = Memory.load(memory.dump())
    understood, *_, refused = catch_up(FIELD, memory.objectives)
    assert understood == "Our objective is to destroy Atlas AS7-D."
    assert refused.startswith("I play without the objective 'kill the Marauder'. No enemy")
    ledger = Memory.load(memory.dump()).objectives
    assert catch_up(FIELD, ledger) == []
    assert [one.units for one in ledger.given] == [{9}]


def test_it_says_once_that_it_cannot_read_an_objective():
    odd = Objective("a", Aim("scan"), text="Scan the depot")
    limit = Objective("b", Aim.DESTROY, source="options", whole_side=True, round=20)
    state, ledger = replace(FIELD, objectives=(odd, limit)), Ledger()
    assert catch_up(state, ledger) == [
        "I cannot read the objective 'Scan the depot', and play without it."
    ]
    assert catch_up(state, ledger) == []


def test_an_unseen_force_joins_its_objective_as_it_is_seen():
    ledger = Ledger()
    assert "see no such unit yet" in accept(ledger, Statement("kill Bravo"), BLIND)[0]
    assert catch_up(BLIND, ledger) == []
    catch_up(replace(BLIND, units=(*OURS, ATLAS)), ledger)
    assert ledger.given[0].units == {9}
    catch_up(replace(BLIND, units=FIELD.units), ledger)
    assert ledger.given[0].units == {8, 9}


@pytest.mark.parametrize("rules", [Rules(), Rules(double_blind=True)])
@pytest.mark.parametrize(
    "words",
    ["kill the Stalker", "kill the Wolfhound", "kill 2 of Alpha", "kill all meks", "kill 5 units"],
)
def test_nothing_said_to_an_enemy_depends_on_a_hidden_unit(words, rules):
    def replies(*extra):
        state, ledger = replace(FIELD, units=(*FIELD.units, *extra), rules=rules), Ledger()
        try:
            said = accept(ledger, Statement(words, "Foe", False), state)
        except ObjectiveError as error:
            said = [str(error)]
        catch_up(state, ledger)
        return said + listing(state, ledger, ours=False)

    hidden = {"traits": frozenset({Trait.HIDDEN})}
    lurking = mek(11, 3, 3, name="Stalker", **hidden), mek(12, 4, 4, name="Wolfhound", **hidden)
    assert replies(*lurking) == replies()
