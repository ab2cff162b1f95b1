"""The model beside MegaMek's own answers, for rams, pushes and hazards. It needs no Java."""

import json
from dataclasses import replace

import pytest

from tests.model.scenes import ANSWERS, DICE, SCENES, SIZE, outcome
from tests.model.table import Table

KNOWN_DIFFERENCES = {
    "charge toward another Mek": "A unit in the way is displaced in its turn.",
    "push toward another Mek": "A unit in the way is displaced in its turn.",
    "a Mek stops in fire": "A fire gives no heat in its first round.",
}


def played(scene, total, face):
    actor, *others = scene.units
    enemies = [replace(each, done=True) for each in others]
    table = Table(actor, enemies, terrain=scene.terrain, size=SIZE)
    table.steady(total, face)
    ram = 2 if scene.rams else None
    if scene.jump:
        table.jump(1, scene.jump, ram=ram)
    else:
        table.move(1, scene.steps, ram=ram)
    if scene.pushes:
        table.end_phase()
        table.strike(1, "push")
    if not table.game.over:
        table.end_round()
    return outcome(table[number + 1] for number in range(len(scene.units)))


def _case(name):
    reason = KNOWN_DIFFERENCES.get(name)
    return pytest.param(name, marks=pytest.mark.xfail(reason=reason, strict=True) if reason else ())


@pytest.mark.parametrize("name", map(_case, SCENES))
def test_a_scene_ends_as_it_does_in_megamek(name):
    ours = {f"{total} d{face}": played(SCENES[name], total, face) for total, face in DICE}
    assert ours == json.loads(ANSWERS.read_text())[name]
