import pytest

from sds.initiative import Declarations, Options, RefereedGame, RuleError, Setup, referee


@pytest.fixture
def armies(roster):
    return roster(
        "side,unit,power,keywords",
        "Red,Knight,20",
        "Red,Scouts,3",
        "Red,Librarian,6,character psyker",
        "Red,Bastion,10,immobile",
        "Blue,Boyz,5",
        "Blue,Weirdboy,6,psyker",
        "Blue,Wagon,9,psyker",
    )


def play(armies, phase, *stratagems, number=1, rolls="", **options):
    options = Options(phases=(phase,), **options)
    declared = Declarations(rolls, stratagems=stratagems)
    return referee("phased", armies, seed=1, number=number, options=options, declared=declared)


def game(armies, *phases, points=0):
    options = Options(phases=phases, command_points={"Red": points, "Blue": points})
    return RefereedGame(Setup("phased", armies, 1, options))


def sides(round_):
    return "".join(step.side[0] for step in round_.order)


def units(round_):
    return [step.unit for step in round_.order]


def test_the_advantage_swaps_each_round_and_the_immobile_do_not_move(armies):
    firsts = [sides(play(armies, "movement", number=n, advantage="Blue")) for n in (1, 2, 3)]
    assert firsts == ["BRBRBR", "RBRBRB", "BRBRBR"]


def test_psykers_go_strongest_first_and_the_advantage_settles_ties(armies):
    assert units(play(armies, "psychic")) == ["Wagon", "Librarian", "Weirdboy"]
    live = game(armies, "psychic")
    assert live.question.side == "Red"
    live.answer("Blue:Weirdboy")
    assert units(live.rounds[0]) == ["Wagon", "Weirdboy", "Librarian"]


def test_the_weakest_shoots_first(armies):
    assert units(play(armies, "shooting")) == [
        *("Scouts", "Boyz", "Librarian", "Weirdboy", "Bastion", "Wagon", "Knight")
    ]


def test_only_a_character_shoots_out_of_order(armies):
    live = game(armies, "shooting")
    with pytest.raises(RuleError, match="Knight cannot shoot before Scouts"):
        live.answer("Knight")
    live.answer("Librarian")
    live.answer("skip")
    live.answer("Boyz")
    live.answer("")
    assert units(live.rounds[0]) == ["Librarian", "Weirdboy"]


def test_chargers_fight_first(armies):
    live = game(armies, "charge", "combat")
    for answer in ("Librarian", "Wagon", "done", "done", "auto"):
        live.answer(answer)
    fights = [step.unit for step in live.rounds[0].order if step.phase == "combat"]
    assert fights[:3] == ["Librarian", "Wagon", "Knight"]


def test_strategic_feint(armies):
    round_ = play(armies, "movement", "Blue=feint", rolls="feint=2", command_points={"Blue": 1})
    assert sides(round_) == "RRRBBB"
    assert round_.command_points == {"Blue": 0}


@pytest.mark.parametrize(("cost", "note"), [(1, "-2 to hit"), (3, "no penalty")])
def test_hair_trigger(armies, cost, note):
    round_ = play(armies, "shooting", f"Red=hair-trigger-{cost}:Knight", command_points={"Red": 3})
    assert units(round_)[:3] == ["Knight", "Boyz", "Scouts"]
    assert note in round_.order[0].note
    assert round_.command_points == {"Red": 3 - cost}


def test_unrelenting_firepower(armies):
    round_ = play(armies, "shooting", "Blue=unrelenting-firepower", command_points={"Blue": 1})
    assert units(round_)[:4] == ["Scouts", "Boyz", "Weirdboy", "Librarian"]


def test_deadly_momentum(armies):
    round_ = play(armies, "charge", "Red=deadly momentum@3", command_points={"Red": 2})
    assert sides(round_) == "RBRRBB"


def test_a_stratagem_must_be_paid_for_and_have_its_moment(armies):
    with pytest.raises(RuleError, match=r"costs 2 command point\(s\) and Red has 1"):
        play(armies, "charge", "Red=deadly-momentum", command_points={"Red": 1})
    with pytest.raises(RuleError, match="never has its chance"):
        play(armies, "shooting", "Red=hair-trigger-1@2", command_points={"Red": 1})


def test_command_points_stay_spent_and_come_back_on_undo(armies):
    live = game(armies, "shooting", points=1)
    for answer in ("hair-trigger-1", "Knight", "auto", "", "Boyz"):
        live.answer(answer)
    with pytest.raises(RuleError, match="Red cannot pay"):
        live.answer("hair-trigger-1")
    for _ in range(5):
        live.undo()
    assert live.rounds[-1].command_points == {"Red": 1, "Blue": 1}


def test_the_last_round_has_an_extra_fight(armies):
    live = game(armies, "movement")
    for answer in ("auto", "last", "", "auto"):
        live.answer(answer)
    assert live.question is None
    assert [{s.phase for s in r.order} for r in live.rounds] == [
        {"movement"},
        {"movement", "extra combat"},
    ]
