import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sds.battle.board import Board, Ground, Terrain
from sds.battle.hexes import Hex
from sds.initiative import (
    Declarations,
    Options,
    RefereedGame,
    RefereedUnit,
    RuleError,
    Setup,
    muster,
    referee,
    saves,
)
from sds.initiative.simultaneous.terrain import hexsides_towards

WOODS = Ground(0, (Terrain("woods", 2),))


def board(**features):
    """Twelve hexes square and level, but for those named like h0507."""
    places = [f"h{Hex(x, y)}" for y in range(12) for x in range(12)]
    palette = tuple(features.get(place, Ground()) for place in places)
    return Board(12, 12, palette, tuple(range(len(places))))


def plot(unit, start, facing="N", path="", mode=None, mp=9, **more):
    """Units whose names start with A to M are Red's, and the rest Blue's."""
    row = {"side": "Red" if unit < "N" else "Blue", "unit": unit, "weight": "medium"}
    row |= {"start": start, "facing": facing, "path": path, "mp": str(mp)}
    return row | {"mode": mode or ("walk" if path else "stand")} | more


def units_of(plots):
    return muster(RefereedUnit.from_row(row, "here") for row in plots)


def play(*plots, rolls="", seed=1, **options):
    declared = Declarations(f"Red=3,Blue=9,{rolls}", plots=plots)
    return referee(
        "simultaneous", units_of(plots), seed=seed, declared=declared, options=Options(**options)
    )


def story(round_):
    return "\n".join(f"{step.unit} {step.note}" for step in round_.steps)


def ends(round_):
    return {position.unit: position.hex for position in round_.positions}


def step_order(roster, red, blue, **options):
    units = roster("side,unit,weight", *["Red,r,50"] * red, *["Blue,b,50"] * blue)
    declared = Declarations("Red=3,Blue=9")
    round_ = referee("simultaneous", units, seed=1, declared=declared, options=Options(**options))
    return "".join(step.side[0] for step in round_.order)


def test_example_of_two_moving_last_against_four(roster):
    assert step_order(roster, 4, 2) == "RRBRRB"


def test_example_of_three_moving_first_against_two(roster):
    assert step_order(roster, 2, 3, move_first=True) == "BBRBR"


def test_the_heaviest_class_moves_first_and_a_hex_at_a_time():
    round_ = play(
        plot("Locust", "0109", path="F3", weight="20"),
        plot("Zeus", "0309", path="F R", weight="80"),
        plot("Atlas", "0509", path="0508 0607", weight="100"),
    )
    assert [(s.segment, s.unit, s.note) for s in round_.order] == [
        (1, "Atlas", "enters 0508, facing NE"),
        (1, "Zeus", "enters 0308, facing NE"),
        (1, "Locust", "enters 0108, facing N"),
        (2, "Atlas", "enters 0607, facing NE"),
        (2, "Locust", "enters 0107, facing N"),
        (3, "Locust", "enters 0106, facing N"),
    ]


ONLOOKER = plot("Zeus", "1212")


def test_example_of_a_free_change_of_one_point():
    round_ = play(plot("Atlas", "0509", path="F R", change="1: F F"), ONLOOKER, rolls="Atlas=5")
    assert "change 1 point(s): rolled 5, needing 5 (5+0)" in story(round_)
    assert ends(round_)["Atlas"] == "0507"


def test_example_of_dropping_a_turn_and_a_climb():
    atlas = plot("Atlas", "0509", path="R F", change="1: F")
    round_ = play(atlas, ONLOOKER, rolls="Atlas=5", board=board(h0608=Ground(1)))
    assert "fails a tactics roll to change 2 point(s): rolled 5, needing 6 (5+1)" in story(round_)
    assert ends(round_)["Atlas"] == "0608"


def test_a_mis_plot_stops_in_the_last_legal_hex():
    atlas = plot("Atlas", "0509", path="F4", mp=4)
    round_ = play(atlas, ONLOOKER, rolls="Atlas=7", board=board(h0506=WOODS))
    assert "2 point(s) too many: rolled 7, needing 7" in story(round_)
    assert ends(round_)["Atlas"] == "0507"


@pytest.mark.parametrize(
    ("features", "end", "told"),
    [
        ({}, "0504", "skids 2 hex(es)"),
        ({"h0504": Ground(1)}, "0505", "charges the terrain in 0504"),
        ({"h0505": Ground(-2)}, "0505", "falls 2 levels"),
    ],
)
def test_a_skid_follows_the_way_it_went_before_turning(features, end, told):
    atlas = plot("Atlas", "0509", path="F3 R F", mp=4)
    round_ = play(atlas, ONLOOKER, rolls="Atlas=5", board=board(**features))
    assert ends(round_)["Atlas"] == end
    assert told in story(round_)


def test_an_arc_takes_a_step_a_hexside_and_a_short_one_needs_no_roll():
    round_ = play(plot("Atlas", "0509", path="F A AR AR", mp=3), ONLOOKER)
    assert [step.segment for step in round_.order] == [1, 2, 3]
    assert round_.positions[0].own["arc"] == ["N", "NE"]
    assert "roll" not in story(round_)


@pytest.mark.parametrize(("path", "twist"), [("A AL AR", False), ("A AR AR", True)])
def test_torso_twist(path, twist):
    assert play(plot("Atlas", "0509", path=path), ONLOOKER).positions[0].own["torso_twist"] is twist


def test_an_arc_is_a_wedge_that_shares_its_edges():
    assert hexsides_towards(Hex(4, 8), Hex(5, 2)) == {0}
    assert hexsides_towards(Hex(4, 8), Hex(5, 6)) == {0, 1}
    assert hexsides_towards(Hex(4, 8), Hex(6, 8)) == {1, 2}


def test_reaction_fire_has_two_targets_and_fires_each_weapon_once():
    round_ = play(
        plot(
            "Atlas", "0509", arc="N", weapons="PPC:18;LRM:21;AC:9;MG:3", on_reaction="PPC/LRM/all"
        ),
        plot("Wasp", "0502", "S", "F5", "run", on_damage="falls"),
        plot("Stinger", "0401", "S", "L"),
        plot("Valkyrie", "0601", "S", "F"),
        plot("Zeus", "0504"),
    )
    shots = [step.note for step in round_.steps if step.note.startswith("fires")]
    assert len(shots) == 2
    assert shots[0].startswith("fires PPC at Wasp, range 6: needs 6 (")
    assert shots[1].startswith("fires LRM at Stinger, range 8: needs 5 (")
    assert "secondary target +1" in shots[1]
    assert "may fire AC + MG, and only at Wasp or Stinger" in story(round_)
    assert ends(round_)["Wasp"] == "0503"


def test_no_reaction_out_of_arc_range_or_sight():
    atlas = plot("Atlas", "0509", arc="N", weapons="Laser:5")
    others = [
        plot("Wasp", "0502", path="F"),
        plot("Stinger", "0511", path="R"),
        plot("Zeus", "0506", path="L"),
    ]
    assert "fires" in story(play(atlas, *others))
    assert "fires" not in story(play(atlas, *others, board=board(h0507=Ground(2))))


@pytest.mark.parametrize(("path", "arc"), [("", 3), ("R", 3), ("R R", 0), ("F", 0)])
def test_a_held_arc_survives_one_facing_change_and_no_more(path, arc):
    round_ = play(plot("Atlas", "0509", path=path, arc="NE SE S"), ONLOOKER)
    assert len(round_.positions[0].own["arc"]) == arc


def test_a_game_remembers_arcs_and_saves_its_plots_and_map():
    first = (plot("Atlas", "0509", path="A"), ONLOOKER)
    setup = Setup(
        "simultaneous",
        units_of(first),
        1,
        Options(board=board(h0101=WOODS)),
        Declarations(plots=first),
    )
    game = RefereedGame(setup, ["auto", ""])
    with pytest.raises(RuleError, match="no reaction arc last turn"):
        game.answer(json.dumps([plot("Atlas", "0509"), ONLOOKER | {"arc": "N"}]))
    game.answer(
        json.dumps([plot("Atlas", "0509", path="L", mode="stand"), plot("Zeus", "0503", path="F")])
    )
    game.answer("auto")
    assert "Atlas fires" in story(game.rounds[1])
    assert saves.load(saves.dump(game), "the save").rounds == game.rounds


def test_a_player_changes_a_plot_once():
    plots = (plot("Atlas", "0509", path="F3"), ONLOOKER)
    declared = Declarations("Atlas=12", plots=plots)
    game = RefereedGame(
        Setup("simultaneous", units_of(plots), 1, declared=declared), ["", "", "tactics"]
    )
    with pytest.raises(RuleError, match="leaves the map"):
        game.answer("F9")
    game.answer("R F")
    assert ends(game.rounds[0])["Atlas"] == "0607"


def crossing(atlas=(), zeus=(), *others, rolls):
    """Two paths that cross in 0507 on their second step of three."""
    return play(
        plot("Atlas", "0509", "N", "F3") | dict(atlas),
        plot("Zeus", "0505", "S", "F3") | dict(zeus),
        *others,
        rolls=rolls,
    )


CHARGE, JUMP = {"on_collision": "charge"}, {"mode": "jump"}


def test_when_all_fail_all_charge_and_those_who_fall_stop():
    round_ = crossing({"on_damage": "falls"}, rolls="Atlas=2,Zeus=2")
    assert story(round_).count("automatically") == 2
    assert ends(round_) == {"Atlas": "0507", "Zeus": "0508"}


def test_mutual_charges_hit():
    assert story(crossing(CHARGE, CHARGE, rolls="Atlas=9,Zeus=9")).count("automatically") == 2


def test_a_dodge_escapes_and_a_failed_one_leaves_a_normal_attack():
    assert "makes no contact" in story(crossing(CHARGE, rolls="Atlas=9,Zeus=9/5"))
    assert "Atlas charges Zeus after 2 hex(es) and hits" in story(
        crossing(CHARGE, rolls="Atlas=9/7,Zeus=9/4")
    )
    assert "fails a charge attack" in story(crossing(CHARGE, rolls="Atlas=9/6,Zeus=2"))


def test_two_attackers_are_harder_to_dodge_and_then_meet_each_other():
    third = plot("Banshee", "0306", "SE", "F3", **CHARGE)
    told = story(crossing(CHARGE, (), third, rolls="Atlas=9,Banshee=9,Zeus=9/6"))
    assert "dodge: rolled 6, needing 6 (5+1)" in told
    assert (
        "Atlas charges Banshee after 2 hex(es) automatically; resolve the damage now; "
        "Zeus may be pushed" in told
    )


def test_a_jumper_passes_over_the_ground_but_is_knocked_down_by_another():
    assert "shares" not in story(crossing(JUMP, rolls=""))
    round_ = crossing(JUMP | CHARGE, JUMP, rolls="Atlas=9/12,Zeus=2")
    assert "Zeus is knocked from the air: a level 3 fall, prone in 0506" in story(round_)
    assert [position.prone for position in round_.positions] == [False, True]


def test_death_from_above_is_set_up_by_a_tactics_roll_and_waits_for_melee():
    atlas = plot("Atlas", "0509", path="F2", mode="jump", mp=3, change="2: F2", on_collision="dfa")
    told = story(play(atlas, plot("Zeus", "0506"), rolls="Atlas=9/9,Zeus=2"))
    assert "death from above Zeus after 3 hex(es), in the melee phase: needs 8" in told


def test_a_shared_last_hex_is_left_by_a_tactics_roll_or_by_giving_way():
    two = {"path": "F2"}
    assert ends(crossing(two | {"divert": "R F"}, two, rolls="Atlas=6"))["Atlas"] == "0606"
    assert ends(crossing(two | {"divert": "short"}, two, rolls="Atlas=5"))["Atlas"] == "0508"
    assert ends(crossing(two, two, rolls="Atlas=9,Zeus=9")) == {"Atlas": "0507", "Zeus": "0506"}


def test_a_side_sees_only_what_has_been_revealed():
    ridge = board(**{f"h{x:02}06": Ground(2) for x in range(1, 9)})
    round_ = play(
        plot("Atlas", "0509", path="F", change="1: R"),
        plot("Wasp", "0302", path="F A"),
        plot("Zeus", "1209", path="F", change="1: L"),
        board=ridge,
    )
    red = json.dumps(round_.seen_by("red").to_json())
    assert "Wasp" not in red
    assert "0301" not in red
    assert red.count("tactics roll") == 1
    assert round_.seen_by("Red").positions[-1].to_json().keys() == {
        "side",
        "unit",
        "hex",
        "facing",
        "prone",
    }
    assert "Wasp" in story(round_.seen_by("Blue"))
    assert "Zeus" not in ends(play(plot("Atlas", "0101"), ONLOOKER, sight=5).seen_by("Red"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"path": "F9"}, "leaves the map from 0501"),
        ({"path": "0507"}, "0507 is not next to 0509"),
        ({"path": "F X"}, "cannot read the path at 'X'"),
        ({"path": "R F"}, "3 levels from 0509"),
        ({"path": "R F", "mode": "jump", "mp": "2"}, "cannot jump over 0608"),
        ({"path": "B", "mode": "run"}, "backwards only at a walk"),
        ({"path": "A F"}, "ends a Mek's movement"),
        ({"path": "A AL AR AR"}, "at most three"),
        ({"mode": "stand"}, "stands still"),
        ({"mode": "fly"}, "the mode cannot be 'fly'"),
        ({"end": "0507"}, "ends in 0508, not"),
        ({"hexes": "2"}, "not the declared 2"),
        ({"arc": "N S"}, "consecutive"),
        ({"mp": ""}, "no 'mp'"),
        ({"change": "4: F"}, "step of the change"),
    ],
)
def test_impossible_plots(change, message):
    atlas = plot("Atlas", "0509", path="F", place="red.csv, line 2") | change
    with pytest.raises(RuleError, match=rf"red.csv, line 2 \(Atlas\).*{message}"):
        play(atlas, ONLOOKER, board=board(h0608=Ground(3)))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    paths=st.lists(st.text("FFFLR", max_size=7), min_size=6, max_size=6),
    modes=st.lists(st.sampled_from(["walk", "jump"]), min_size=6, max_size=6),
    attack=st.sampled_from(["avoid", "charge"]),
    points=st.sampled_from([3, 9]),
    seed=st.integers(0, 999),
)
def test_crowded_plots_run_each_leg_once(paths, modes, attack, points, seed):
    centre = Hex(20, 20)
    plots = [
        plot(
            name,
            str(centre.step(n)),
            ["S", "SW", "NW", "N", "NE", "SE"][n],
            path,
            mode,
            points,
            on_collision=attack,
            divert="short",
        )
        for n, (name, path, mode) in enumerate(zip("ABCXYZ", paths, modes, strict=True))
    ]
    round_ = play(*plots, seed=seed)
    assert round_ == play(*plots, seed=seed)
    acted = Counter(step.unit for step in round_.order)
    assert len({(step.unit, step.segment) for step in round_.order}) == acted.total()
    for row in plots:
        legs = row["path"].count("F") or bool(row["path"])
        halted = points == 3 or f"{row['unit']} is knocked" in story(round_)
        assert acted[row["unit"]] <= legs if halted else acted[row["unit"]] == legs
    if "melee" not in story(round_):
        assert len(set(ends(round_).values())) == 6
