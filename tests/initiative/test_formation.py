from collections import Counter
from dataclasses import replace

import pytest

from sds.initiative import Declarations, Options, RefereedGame, RuleError, Setup, referee
from sds.initiative.grouping import group

EXAMPLE = "Alpha=6,Baker=9,Charlie=8/9,Omnis=8/7,Elementals=3"


def play(units, rolls="", system="formation", passes="", **options):
    declared = Declarations(rolls, passes)
    return referee(system, units, seed=1, declared=declared, options=Options(**options))


def ranking(round_):
    return [standing.entrant.name for standing in round_.standings]


def columns(round_):
    return {
        name: "".join("X" if s.kind == "act" else "-" for s in round_.steps if s.formation == name)
        for name in ranking(round_)
    }


def test_the_example_with_charlie_acting_once(company_and_nova):
    # The source's table also activates Charlie's one unit in the second pass.
    assert list(columns(play(company_and_nova, EXAMPLE)).items()) == [
        ("Elementals", "-X-XX"),
        ("Alpha", "-XXXX"),
        ("Omnis", "XXXXX"),
        ("Charlie", "----X"),
        ("Baker", "-X--X"),
    ]


def test_a_bonus_counts_in_the_roll_and_in_the_tie_break(roster):
    units = roster("side,formation,unit,bonus", "A,One,a,2", "B,Two,b", "B,Three,c")
    assert ranking(play(units, "One=5/6,Two=7/7,Three=6")) == ["Three", "Two", "One"]


def test_declared_passes(company_and_nova):
    played = columns(play(company_and_nova, EXAMPLE, passes="Baker=2/3,Alpha=none"))
    assert (played["Baker"], played["Alpha"]) == ("X--X", "XXXX")


@pytest.mark.parametrize(
    ("passes", "message"),
    [
        ("Baker=1/2", "Baker cannot pass in pass 2: no formation passes twice running"),
        ("Omnis=1", "Omnis cannot pass in pass 1: it has 5 unit"),
        ("Alpha=1/3", "Alpha cannot pass in pass 3"),
        ("Charlie=4", "all its units have acted"),
    ],
)
def test_illegal_passes(company_and_nova, passes, message):
    with pytest.raises(RuleError, match=message):
        play(company_and_nova, EXAMPLE, passes=passes)


def test_an_illegal_pass_keeps_the_game(company_and_nova):
    game = RefereedGame(
        Setup("formation", company_and_nova, 1, declared=Declarations(EXAMPLE)), ["", ""]
    )
    before = game.rounds, game.question
    with pytest.raises(RuleError, match="Omnis cannot pass in pass 1"):
        game.answer("pass")
    assert (game.rounds, game.question) == before


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        ("Alpha=13", "Alpha's 2D6 is '13', but must be a whole number from 2 to 12"),
        ("Alpha=1", "from 2 to 12"),
        ("Alpha=7+1", "1D6 is '7'"),
        ("Alpha=2/40,Baker=3,Charlie=4,Omnis=5,Elementals=6", "is '40'"),
        ("Delta=4", "no formation called 'Delta'"),
        ("Alpha=4,alpha=5", "given twice"),
        ("Alpha", "cannot read 'Alpha'"),
    ],
)
def test_bad_rolls(company_and_nova, rolls, message):
    with pytest.raises(RuleError, match=message):
        play(company_and_nova, rolls)


def test_namesakes_are_told_apart_by_side_and_first_words_will_do(roster):
    units = roster("side,formation,unit", "A,Fire Lance,a", "B,Fire Lance,b", "B,Recon Lance,c")
    with pytest.raises(RuleError, match="A:Fire Lance, B:Fire Lance"):
        play(units, "Fire Lance=4")
    round_ = play(units, "a:fire=9, B:Fire Lance=2, recon=5")
    assert [s.roll for s in round_.standings] == [2, 5, 9]


@pytest.mark.parametrize(("bonus", "place"), [(0, 1), (1, 2), (2, 2), (3, 3), (20, 4), (-1, 0)])
def test_a_card_moves_a_place_for_each_two_of_bonus_or_part(company_and_nova, bonus, place):
    units = [replace(u, bonus=bonus) if u.formation == "Baker" else u for u in company_and_nova]
    deal = "Alpha=1,Baker=2,Charlie=3,Omnis=4,Elementals=5"
    assert ranking(play(units, deal, "formation-cards")).index("Baker") == place


def test_two_formations_cannot_be_dealt_one_place(company_and_nova):
    with pytest.raises(RuleError, match="both dealt place 2"):
        play(company_and_nova, "Alpha=2,Baker=2", "formation-cards")


def test_own_decks_break_a_draw_with_a_second_card(company_and_nova):
    round_ = play(
        company_and_nova, "Alpha=K,Baker=7/2,Charlie=A,Omnis=7/Q,Elementals=3", "formation-deck"
    )
    assert ranking(round_) == ["Charlie", "Elementals", "Baker", "Omnis", "Alpha"]
    assert round_.standings[-1].card == "king of IS's suit 1"


def test_a_suit_has_one_of_each_card(company_and_nova):
    with pytest.raises(RuleError, match="Baker cannot draw a 7"):
        play(company_and_nova, "Alpha=7,Baker=7", "formation-deck")
    both = play(company_and_nova, "Alpha=7,Baker=7", "formation-deck", suits=2)
    assert len({standing.card for standing in both.standings}) == 5


def test_the_same_order_serves_each_phase(company_and_nova):
    order = play(company_and_nova, EXAMPLE, phases=("move", "fire")).order
    assert [s.formation for s in order[:15]] == [s.formation for s in order[15:]]
    assert Counter(s.phase for s in order) == {"move": 15, "fire": 15}


@pytest.mark.parametrize(
    ("kind", "keywords", "sizes"),
    [
        ("lance", [""] * 9, [4, 4, 1]),
        ("star", [""] * 6, [5, 1]),
        ("star", ["vehicle"] * 11, [10, 1]),
        ("star", ["protomek"] * 26, [25, 1]),
        ("level-ii", [""] * 12, [6, 6]),
        ("marian", [""] * 11, [10, 1]),
        ("augmented", [""] * 8 + ["vehicle"] * 3, [6, 5]),
    ],
)
def test_formations_by_faction(roster, kind, keywords, sizes):
    units = roster("side,unit,keywords", *(f"A,u,{word}" for word in keywords))
    assert list(Counter(unit.formation for unit in group(units, kind)).values()) == sizes
