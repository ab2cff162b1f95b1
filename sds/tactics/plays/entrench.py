"""`entrench`: take good ground and hold it."""

from collections.abc import Sequence

from sds.battle.board import Board
from sds.battle.hexes import middle
from sds.battle.unit import Unit
from sds.battle.words import Feature
from sds.tactics.evidence import PERCENT, OpeningMeasure, Round, mean, own_units
from sds.tactics.ground import choose_posts
from sds.tactics.intent import Scheme
from sds.tactics.play import AS_AN_OPENING, Circumstances, Play

_AT_CLOSE_QUARTERS = 5  # hexes


def rounds_in_cover(rounds: Sequence[Round]) -> float | None:
    return mean(PERCENT * _covered(now.battle.board, unit) for now, unit in own_units(rounds))


def _covered(board: Board, unit: Unit) -> bool:
    """In woods, or behind a rise of one level."""
    here, ahead = board[unit.at.hex], unit.at.hex.step(unit.at.facing)
    behind_a_rise = ahead in board and board[ahead].level == here.level + 1
    return bool(here.find(Feature.WOODS)) or behind_a_rise


def hexes_moved(rounds: Sequence[Round]) -> float | None:
    return mean(unit.moved.hexes for _, unit in own_units(rounds) if unit.moved)


def choose_ground(seen: Circumstances, drawn: Scheme | None) -> Scheme | None:
    """The ground is chosen when the enemy is first seen. Once the enemy is on it, a unit that
    stood still would be the easier target, so each is free to move."""
    if drawn and drawn.posts and seen.gap_to_enemy(seen.force.on_board) <= _AT_CLOSE_QUARTERS:
        return drawn._replace(account="fighting from cover at close quarters", posts={})
    if drawn or not (enemy := seen.enemy_centre):
        return drawn
    posts = choose_posts(seen.battle.board, seen.force.on_board, enemy)
    if not posts:
        return None
    account = f"holding the ground about {middle([*posts.values()])}"
    return Scheme("entrench", seen.battle.round, account, posts)


PLAY = Play(
    name="entrench",
    goal="Choose woods, high ground or partial cover that overlooks the enemy's way in, give "
    "each unit a hex of it, and let the enemy come.",
    cause=AS_AN_OPENING,
    signature="It spends more rounds in cover and moves fewer hexes.",
    weights={"foothold": 1.3, "stillness": 0.6, "cover": 3.0, "height": 1.5, "approach": 0.5},
    patience=2,
    scheme=choose_ground,
    opening_measures=(
        OpeningMeasure("% of rounds in cover", rounds_in_cover),
        OpeningMeasure("hexes moved a round", hexes_moved),
    ),
)
