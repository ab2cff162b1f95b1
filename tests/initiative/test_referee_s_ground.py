"""The referee of simultaneous movement sees and pays by the rules that the bot plays by."""

from pathlib import Path

import pytest

from sds.battle.board import Board, Ground, Terrain
from sds.battle.hexes import Hex
from sds.battle.words import Feature
from sds.initiative import saves
from sds.initiative.simultaneous.terrain import Map

RELEASED = Path(__file__).parents[1] / "fixtures" / "77a6401" / "simultaneous.json"
NORTH_AND_SOUTH = 0b001001


def column(*grounds):
    return Map(Board(1, len(grounds), grounds, tuple(range(len(grounds)))))


def having(**levels):
    return Ground(0, tuple(Terrain(Feature(name), level) for name, level in levels.items()))


@pytest.mark.parametrize(
    ("between", "seen"),
    [
        ([having(woods=2), Ground()], True),
        ([having(woods=2), having(woods=1)], False),
        ([having(woods=2), having(smoke=1)], False),
        ([Ground(1), Ground(1)], True),
        ([Ground(2), Ground()], False),
    ],
)
def test_what_hides_a_mek(between, seen):
    assert column(Ground(), *between, Ground()).in_sight(Hex(0, 0), Hex(0, 3)) == seen


def test_a_jumping_mek_is_seen_over_a_hill():
    ground = column(Ground(), Ground(), Ground(2), Ground(), Ground())
    assert ground.in_sight(Hex(0, 0), Hex(0, 4), (0, 2))


@pytest.mark.parametrize(
    ("ground", "extra"),
    [
        (Ground(), 0),
        (having(woods=2), 2),
        (having(water=2), 3),
        (having(snow=2), 1),
        (having(building=2), 2),
    ],
)
def test_what_a_hex_costs(ground, extra):
    assert column(Ground(), ground).surcharge(Hex(0, 0), Hex(0, 1)) == extra


def test_a_road_through_woods_costs_nothing_more():
    lane = Ground(0, (Terrain(Feature.WOODS, 2), Terrain(Feature.ROAD, 1, NORTH_AND_SOUTH)))
    assert column(lane, lane).surcharge(Hex(0, 0), Hex(0, 1)) == 0


def test_a_game_saved_in_format_one_keeps_its_past():
    """Its Wasp crossed deep snow for nothing, and was shot at through heavy smoke."""
    game = saves.load(RELEASED.read_text(), "the save")
    for opened in (game, saves.load(saves.dump(game), "the save")):
        notes = [step.note for step in opened.rounds[0].steps]
        assert "enters 0505, facing S" in notes
        assert any(note.startswith("fires") for note in notes)
