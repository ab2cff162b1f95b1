"""`entrench`: take good ground and hold it."""

from collections.abc import Sequence

from sds.battle.board import Board
from sds.battle.unit import Unit
from sds.battle.words import Feature
from sds.tactics.evidence import PERCENT, OpeningMeasure, Round, mean, own_units
from sds.tactics.play import AS_AN_OPENING, Play


def rounds_in_cover(rounds: Sequence[Round]) -> float | None:
    return mean(PERCENT * _covered(now.battle.board, unit) for now, unit in own_units(rounds))


def _covered(board: Board, unit: Unit) -> bool:
    """In woods, or behind a rise of one level."""
    here, ahead = board[unit.at.hex], unit.at.hex.step(unit.at.facing)
    behind_a_rise = ahead in board and board[ahead].level == here.level + 1
    return bool(here.find(Feature.WOODS)) or behind_a_rise


def hexes_moved(rounds: Sequence[Round]) -> float | None:
    return mean(unit.moved.hexes for _, unit in own_units(rounds) if unit.moved)


PLAY = Play(
    name="entrench",
    goal="Occupy woods, high ground or partial cover, and let the enemy come.",
    cause=AS_AN_OPENING,
    signature="It spends more rounds in cover and moves fewer hexes.",
    weights={"foothold": 1.8, "stillness": 1.0, "cover": 4.0, "height": 1.5, "approach": 0.3},
    patience=4,
    opening_measures=(
        OpeningMeasure("% of rounds in cover", rounds_in_cover),
        OpeningMeasure("hexes moved a round", hexes_moved),
    ),
)
