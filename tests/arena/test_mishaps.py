"""What a match of mixed forces says of dropped orders and of units lost in their own moves."""

import pytest

from sds.arena.checks.mishaps import Trouble, mishaps
from sds.wire.recording import write_recording
from sds.wire.v1 import battle_pb2 as battle
from sds.wire.v1 import bot_pb2 as bot

ORDERED = battle.Hex(x=2, y=2)


def turn(phase, unit, **response):
    request = bot.ActivateRequest(phase=phase, battle=battle.Battle(round=3, units=[unit]))
    return bot.Activation(request=request, response=bot.ActivateResponse(unit=1, **response))


def tank(**changes):
    return battle.Unit(id=1, name="Vedette", **changes)


@pytest.mark.parametrize(
    ("term", "after", "troubles"),
    [
        ("cover", tank(stance=battle.Stance(hex=ORDERED)), []),
        ("cover", tank(stance=battle.Stance()), [Trouble.STRAYED]),
        ("falls", tank(stance=battle.Stance()), []),
        ("cover", tank(removal=battle.Removal(cause="destroyed")), [Trouble.LOST_UNFORESEEN]),
        ("hazards", tank(removal=battle.Removal(cause="destroyed")), [Trouble.LOST_ON_A_ROLL]),
    ],
)
def test_a_move_is_judged_by_where_the_unit_is_next_seen(tmp_path, term, after, troubles):
    reasons = bot.Reasons(choices=[bot.Choice(terms=[bot.Term(name=term, value=-1)])])
    move = turn(
        bot.PHASE_MOVEMENT, tank(), move=bot.MoveOrder(destination=ORDERED), reasons=reasons
    )
    write_recording(tmp_path / "0007.sdsrec", [move, turn(bot.PHASE_FIRING, after)])
    found = list(mishaps(tmp_path / "0007.sdsrec"))
    assert [mishap.trouble for mishap in found] == troubles
    assert all(mishap.account.startswith("0007, round 3: Vedette moves to") for mishap in found)


@pytest.mark.parametrize(
    ("after_its_move", "when_removed", "trouble"),
    [
        pytest.param(20, 0, Trouble.LOST_AFTERWARDS, id="shelled"),
        pytest.param(0, 0, Trouble.LOST_UNFORESEEN, id="crashed"),
        pytest.param(20, 20, Trouble.LOST_UNFORESEEN, id="drowned"),
    ],
)
def test_a_move_is_not_blamed_for_what_struck_the_unit_afterwards(
    tmp_path, after_its_move, when_removed, trouble
):
    def with_structure(points, **changes):
        return tank(locations=[battle.Location(structure=points)], **changes)

    turns = [
        turn(bot.PHASE_MOVEMENT, with_structure(20), move=bot.MoveOrder(destination=ORDERED)),
        turn(bot.PHASE_MOVEMENT, with_structure(after_its_move)),
        turn(bot.PHASE_FIRING, with_structure(when_removed, removal=battle.Removal())),
    ]
    write_recording(tmp_path / "game.sdsrec", turns)
    assert [mishap.trouble for mishap in mishaps(tmp_path / "game.sdsrec")] == [trouble]


def test_each_dropped_shot_and_refused_move_is_counted(tmp_path):
    move, volley = turn(bot.PHASE_MOVEMENT, tank()), turn(bot.PHASE_FIRING, tank())
    move.request.rejected.add(unit=1)
    volley.dropped = 2
    write_recording(tmp_path / "game.sdsrec", [move, volley])
    troubles = [mishap.trouble for mishap in mishaps(tmp_path / "game.sdsrec")]
    assert troubles == [Trouble.REFUSED_MOVE, Trouble.DROPPED_SHOT, Trouble.DROPPED_SHOT]
