"""The model beside MegaMek's own answers, for rams, pushes and hazards. It needs no Java."""

import json
from dataclasses import replace

import pytest

from tests.model.scenes import ANSWERS, DICE, ICE, SCENES, SIZE, outcome
from tests.model.table import Table

KNOWN_DIFFERENCES = {
    **{
        name: "A charge that misses goes to the higher side, and between equals by a die."
        for name in SCENES
        if name.startswith("charge") and not name.endswith(("to the right", "down a lane"))
    },
    "push toward another Mek": "A unit in the way is displaced in its turn.",
    "death from above at a tank's flank": "It strikes a vehicle's front.",
    "death from above with talons": "Talons add half.",
    "death from above into water": "A fall from above the surface is two falls.",
    "death from above into swamp": "The attacker sticks.",
    "death from above before a slope": "The target of a miss keeps to its level if it can.",
    "death from above before a cliff": "The target of a miss keeps to its level if it can.",
    "death from above in a pit": "The hex that the attacker hangs over is free.",
    "push off a cliff": "The pilot's roll leaves out the pilot's skill.",
    "push off a cliff into water": "A fall from above the surface is two falls.",
    "push into deep water": "A drop is measured to the surface.",
    "push onto magma crust": "Liquid magma burns again in the next move, and not before.",
    f"a Mek crosses {ICE}": "The pilot's roll leaves out the pilot's skill.",
    f"a Mek lands in {ICE}": "The pilot's roll leaves out the pilot's skill.",
    "a Mek crosses ice over deep water": "The pilot's roll leaves out the pilot's skill.",
    "a Mek lands in ice:1": "Only ice over water calls for a roll.",
    "a Mek lands in water:1": "A fall is from the surface.",
    "a Mek stops in fire": "A fire gives no heat in its first round.",
    "a Mek jumps out of fire": "It gains the heat of passing through.",
    "a Mek wades into rapids": "Rapids add nothing to the roll for entering water.",
    "a tank turns on ice": "A vehicle that skids has not turned.",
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
