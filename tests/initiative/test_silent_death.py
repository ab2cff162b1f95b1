import pytest

from sds.initiative import Declarations, Options, RefereedGame, RuleError, Setup, referee
from sds.initiative.events import initiative_die, parse_events
from sds.initiative.segmented import actions, attack_die
from sds.initiative.silent_death import tight_turn_die


def play(system, units, rolls="", **options):
    return referee(system, units, seed=1, declared=Declarations(rolls), options=Options(**options))


def sides(round_):
    return "".join(step.side[0] for step in round_.order)


def units(round_):
    return [
        step.unit.replace("Spirit Rider", "SR").replace("Thunderbird", "T") for step in round_.order
    ]


def test_standard_example_starts_with_the_lowest_roll(free_for_all):
    # The source starts with one of Mike's, though Frank's 8 is the lowest.
    round_ = play("standard", free_for_all, "Mike=6,Frank=2,Scott=2")
    assert [s.total for s in round_.standings] == [8, 11, 12]
    assert sides(round_) == "FFMFMS"
    assert {step.unit for step in round_.order} == {None}


def test_point_and_move_example(free_for_all):
    declared = Declarations("Frank=10,Scott=3,Mike=1")
    assert sides(referee("point-and-move", free_for_all, seed=1, declared=declared)) == "FSMFSM"
    named = ["Night Hawk", "Thunderbird A", "Spirit Rider A", "Spirit Rider B", "Thunderbird B"]
    game = RefereedGame(Setup("point-and-move", free_for_all, 1, declared=declared), named)
    order = game.rounds[0].order
    assert [step.unit for step in order] == [*named, "Spirit Rider C"]
    assert "".join(step.owner[0] for step in order) == "SMFFMF"


def test_full_example(free_for_all):
    round_ = play(
        "full",
        free_for_all,
        "Spirit Rider A=5/7,Spirit Rider B=10,Spirit Rider C=1,Night Hawk=6,"
        "Thunderbird A=6,Thunderbird B=6/2",
    )
    assert [s.total for s in round_.standings] == [4, 8, 11, 11, 15, 16]
    assert units(round_) == ["SR C", "T A", "T B", "SR A", "SR B", "Night Hawk"]


def test_only_full_orders_a_craft_without_drive(roster):
    fleet = roster("side,unit,pilot,drive", "A,Hulk,9,0", "A,Dart,1,9", "B,Pit Viper,5,9")
    assert len(play("full", fleet).order) == 3
    for system in ("standard", "point-and-move", "bonus", "rigid", "modified", "roulette"):
        assert len(play(system, fleet).order) == 2


def test_bonus_example_by_the_table(free_for_all):
    # The source offers FMFFMS and FFMMFS. Three against two is L2,W,L,W.
    round_ = play("bonus", free_for_all, "Frank=12,Scott=3+1,Mike=7")
    assert [s.dice for s in round_.standings] == ["1D10+1D6", "1D10+1D6", "1D10+1D4"]
    assert sides(round_) == "FFMFMS"


def test_a_bonus_tie_moves_the_worse_pilot_first_and_then_rolls_off(free_for_all, roster):
    tied = play("bonus", free_for_all, "Frank=7,Scott=7,Mike=7")
    assert [s.entrant.side for s in tied.standings] == ["Mike", "Frank", "Scott"]
    equals = roster("side,unit,pilot", "A,a,5", "B,b,5")
    assert sides(play("bonus", equals, "A=7/2,B=7/9")) == "BA"


def test_skill_level_effects_table():
    assert [tight_turn_die(n) for n in range(1, 11)] == [10, 10, 8, 8, 6, 6, 4, 4, 4, 4]
    assert [attack_die(n) for n in range(1, 11)] == [4, 4, 4, 4, 6, 6, 8, 8, 10, 10]


def test_rigid_example(free_for_all):
    round_ = play("rigid", free_for_all, "Spirit Rider B=3,Thunderbird B=8")
    assert units(round_) == ["T A", "SR C", "SR B", "T B", "SR A", "Night Hawk"]


def test_rigid_sides_example_by_the_table(free_for_all):
    # The source has MFFMFS. Two against three is LW(2),W.
    assert sides(play("rigid-sides", free_for_all)) == "MFMFFS"


def test_the_victim_moves_first_whatever_is_rolled(free_for_all):
    assert sides(play("dog-pile", free_for_all, "Frank=1,Mike=9", victim="scott")) == "SFFMFM"
    assert sides(play("dog-pile", free_for_all[:4])) == "FFFS"


def test_roulette_example(free_for_all):
    round_ = play("roulette", free_for_all, "Frank=4,Scott=5,Mike=2")
    assert [s.total for s in round_.standings] == [4, 7, 15]
    assert sides(round_) == "MMFFFS"


def test_roulette_can_keep_its_first_order(free_for_all):
    setup = Setup(
        "roulette",
        free_for_all,
        1,
        Options(keep_order=True),
        Declarations("Mike=10,Frank=1,Scott=1"),
    )
    game = RefereedGame(setup, ["auto", ""] * 5 + ["auto"])
    assert [sides(round_) for round_ in game.rounds] == ["FFFSMM"] * 6


def test_modified_example(roster):
    fleet = roster("side,unit,pilot,events", "Scott,Night Hawk,10,failed dodge", "Frank,Rider,6")
    round_ = play("modified", fleet, "Night Hawk=8,Rider=10")
    assert [(s.dice, s.total) for s in round_.standings] == [("1D10", 16), ("1D8", 18)]
    with pytest.raises(RuleError, match="Night Hawk's 1D8 is '9'"):
        play("modified", fleet, "Night Hawk=9")


@pytest.mark.parametrize(
    ("events", "drive", "faces"),
    [
        ("", 5, 10),
        ("damage=0", None, 10),
        ("damage=5", None, 8),
        ("damage=6", None, 8),
        ("failed-turn", None, 8),
        ("failed-dodge", None, 8),
        ("decoy", None, 8),
        ("damage=7", None, 6),
        ("20 damage", None, 6),
        ("critical", None, 6),
        ("track-x", None, 6),
        ("", 4, 6),
        ("", 1, 4),
        ("damage: 21", None, 4),
        ("decoy critical", None, 6),
        ("Decoy; damage 15, damage 6", None, 4),
    ],
)
def test_modified_table(events, drive, faces):
    assert initiative_die(parse_events(events, "here"), drive) == faces


def test_events_last_one_round_but_a_marked_x_stays(roster):
    fleet = roster("side,unit,pilot,events", "A,a,1,damage=30", "B,b,10,track-x")
    game = RefereedGame(Setup("modified", fleet, 1), [""])
    assert [{s.entrant.unit: s.dice for s in r.standings} for r in game.rounds] == [
        {"a": "1D4", "b": "1D6"},
        {"a": "1D10", "b": "1D6"},
    ]


def moves(round_, name):
    return [(s.segment, s.phase) for s in round_.order if s.unit == name]


def test_segmented_example(free_for_all):
    order = play("segmented", free_for_all).order
    assert {s.phase for s in order if s.segment == 1} == {"uncontrolled"}
    assert len({s.unit for s in order if s.segment == 1}) == 6
    controlled = [s.unit for s in order if (s.segment, s.phase) == (2, "controlled")]
    assert controlled == ["Spirit Rider A", "Night Hawk"]


def test_every_rating_acts_as_often_as_its_number():
    assert all(sum(actions(r, s) for s in range(1, 13)) == r for r in range(49))
    assert [actions(18, s) for s in range(1, 5)] == [1, 2, 1, 2]


def test_a_pilot_reserves_one_move_and_no_more(roster):
    fleet = roster("side,unit,pilot,drive", "A,a,3,4", "B,b,10,2", "B,c,1,24")
    round_ = play("segmented", fleet)
    assert moves(round_, "a") == [
        (3, "uncontrolled"),
        (6, "controlled"),
        (9, "controlled"),
        (12, "controlled"),
    ]
    assert moves(round_, "b") == [(6, "controlled"), (12, "controlled")]
    assert moves(round_, "c")[-2:] == [(12, "uncontrolled"), (12, "controlled")]


def test_torpedoes_move_after_craft(roster):
    fleet = roster("side,unit,pilot,drive,keywords", "A,Mk10,1,12,torpedo", "B,b,1,12")
    assert [s.unit for s in play("segmented", fleet).order[:2]] == ["b", "Mk10"]


def test_crews_fire_in_skill_order_and_each_weapon_once(roster):
    fleet = roster(
        "side,unit,pilot,drive,gunner,cannons,launchers", "A,a,1,0,4,2,1", "B,b,1,0,8/4,3,0"
    )
    fired = [(s.segment, s.unit, s.phase) for s in play("segmented", fleet).order]
    assert fired == [
        (2, "b", "cannon fire"),
        (3, "a", "missile launch"),
        (3, "b", "cannon fire"),
        (3, "a", "cannon fire"),
        (3, "b", "cannon fire"),
        (6, "a", "cannon fire"),
    ]


def test_a_reserved_action_fires_a_cannon_but_launches_no_torpedo(roster):
    fleet = roster("side,unit,pilot,drive,gunner,cannons,torpedoes", "A,a,1,0,2,1,1")
    game = RefereedGame(Setup("segmented", fleet, 1), [""] * 5 + ["hold", "hold", "", "auto"])
    assert moves(game.rounds[0], "a") == [(7, "cannon fire"), (12, "torpedo launch")]
    assert game.units[0].torpedoes == 0


def test_damage_changes_drive_at_once_but_a_lowered_drive_only_if_it_falls_below(roster):
    fleet = roster("side,unit,pilot,drive,throttle", "A,a,1,12", "B,b,1,12,4")
    game = RefereedGame(Setup("segmented", fleet, 1), ["", "", "set a drive=2", "set b drive=6"])
    with pytest.raises(RuleError, match="only at Post 12"):
        game.answer("set a throttle=1")
    game.answer("auto")
    assert [segment for segment, _ in moves(game.rounds[0], "a")] == [1, 2, 3, 6, 12]
    assert [segment for segment, _ in moves(game.rounds[0], "b")] == [3, 6, 9, 12]
