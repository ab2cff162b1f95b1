"""Plays the model's scenes in MegaMek, several side by side on one board.

After a change to the scenes, run this with SDS_KEEP_ANSWERS=1 to store what MegaMek answers.
"""

import json
import os
from pathlib import Path

import pytest
from py4j.java_gateway import set_field

from sds.megamek.building import build
from sds.megamek.running.jvm import SHORT_LIVED, launch
from sds.wire.requests import decode_battle
from sds.wire.v1 import battle_pb2 as battle
from sds.wire.v1 import bot_pb2 as bot
from tests.bridge.stage import MOVEMENT, PHYSICAL, SOUTH
from tests.model.designs import NAMES
from tests.model.pieces import laid
from tests.model.scenes import ANSWERS, ARMOR, DICE, SCENES, SIZE, outcome

WIDTH, HEIGHT = SIZE
ABREAST = 12
BATCHES = [list(SCENES)[start : start + ABREAST] for start in range(0, len(SCENES), ABREAST)]


@pytest.fixture(scope="module")
def bridge_jvm(megamek):
    dice = Path(__file__).with_name("dice") / "SteadyDice.java"
    sources = build.bridge_sources(megamek) | {dice.name: dice.read_text()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "bridge_sources", lambda _: sources)
        with launch(megamek, flags=SHORT_LIVED) as running:
            yield running


def sheet_of(boards):
    return {
        f"{lane * WIDTH + x + 1:02}{y + 1:02}": (
            board[battle.Hex(x=x, y=y)].level,
            ";".join(f"{t.name}:{t.level}" for t in board[battle.Hex(x=x, y=y)].terrains),
        )
        for lane, board in enumerate(boards)
        for x in range(WIDTH)
        for y in range(HEIGHT)
    }


def put(stage, key, piece, board, west, foe):
    def prepare(unit):
        unit.getCrew().setPiloting(piece.piloting, 0)
        unit.setFacing(piece.facing)
        unit.setSecondaryFacing(piece.facing)
        unit.setElevation(piece.worn(board).at.elevation)
        unit.setProne(piece.prone)
        set_field(unit, "heat", piece.heat)
        for location in range(unit.locations()):
            if unit.getOArmor(location) > 0:
                unit.initializeArmor(ARMOR, location)
            if unit.hasRearArmor(location):
                unit.initializeRearArmor(ARMOR, location)

    x, y = piece.at
    stage.put(key, NAMES[piece.design], (west + x, y), foe=foe, prepare=prepare)


def give_orders(stage, name, west):
    scene = SCENES[name]
    move = bot.MoveOrder(steps=scene.steps.split())
    if scene.jump:
        landing = battle.Hex(x=west + scene.jump[0], y=scene.jump[1])
        move = bot.MoveOrder(jump=True, destination=landing, facing=SOUTH)
    if scene.rams:
        move.ram = stage.ids[name, 1]
    stage.order((name, 0), MOVEMENT, move)
    if scene.pushes:
        stage.order(
            (name, 0),
            PHYSICAL,
            lambda actor, _: bot.StrikeOrder(
                strikes=[s for s in actor.strikes if s.kind == "push"]
            ),
        )


def move_targets_first(stage):
    """The foe moves first in each pair of turns, so some unit's target has always moved."""
    answer = stage.table.service.script

    def choose(request):
        waiting = {unit.id for unit in request.battle.units if not unit.done}

        def must_wait(actor):
            return stage.orders.get((actor.unit, MOVEMENT, 1), bot.MoveOrder()).ram in waiting

        request.actors.sort(key=must_wait)
        return answer(request)

    stage.table.service.script = choose


def answers_to(stage, names):
    boards = [laid(SCENES[name].terrain, SIZE) for name in names]
    stage.lay(sheet=sheet_of(boards), size=(WIDTH * len(names), HEIGHT), allow_illegal_units=True)
    for lane, name in enumerate(names):
        for rank, piece in enumerate(SCENES[name].units):
            put(stage, (name, rank), piece, boards[lane], lane * WIDTH, foe=rank > 0)
            if rank > 1:
                stage.put("one to even the sides", NAMES["Flea"], (lane * WIDTH, 0))
        give_orders(stage, name, lane * WIDTH)
    move_targets_first(stage)
    stage.play()
    review = next(turn for turn in stage.turns if turn.request.phase == bot.PHASE_REVIEW)
    units = decode_battle(review.request.battle).by_id
    return {
        name: outcome(
            (units[stage.ids[name, rank]] for rank in range(len(SCENES[name].units))), lane * WIDTH
        )
        for lane, name in enumerate(names)
    }


@pytest.mark.slow
@pytest.mark.parametrize(("total", "face"), DICE)
@pytest.mark.parametrize("batch", range(len(BATCHES)))
def test_megamek_gives_the_answers_that_are_kept(stage, bridge_jvm, batch, total, face):
    bridge_jvm.bridge.server.SteadyDice.install(total, face)
    answers, dice = answers_to(stage, BATCHES[batch]), f"{total} d{face}"
    kept = json.loads(ANSWERS.read_text())
    if os.environ.get("SDS_KEEP_ANSWERS"):
        kept = {name: kept.get(name, {}) for name in SCENES}
        for name, answer in answers.items():
            kept[name][dice] = answer
        ANSWERS.write_text(json.dumps(kept, indent=2) + "\n")
    assert answers == {name: kept[name][dice] for name in answers}
