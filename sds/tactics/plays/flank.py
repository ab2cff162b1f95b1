"""`flank`: go round the enemy."""

from collections.abc import Sequence
from dataclasses import replace

from sds.battle.board import Board
from sds.battle.dice import odds
from sds.battle.gunnery import side_facing
from sds.battle.hexes import Hex, middle
from sds.battle.hit_tables import Side
from sds.tactics.evidence import PERCENT, OpeningMeasure, Round
from sds.tactics.intent import Hand, Scheme
from sds.tactics.play import AS_AN_OPENING, Circumstances, Play

_WIDE = 7  # hexes
_FIRST_LEG = 3  # hexes that it gains while going out
_WAY_IN = 0.8  # the share of the way to the enemy at which it turns in
_ARRIVED, _CONTACT = 3, 2  # hexes
_LONGEST_MARCH = 3  # rounds, and one more for each time that the enemy is _FAR off
_FAR = 10


def share_on_side_or_rear(rounds: Sequence[Round]) -> float | None:
    hits = [
        (odds(shot.to_hit), side_facing(shot.attacker, shot.target))
        for now in rounds
        for shot in now.shots
    ]
    total = sum(chance for chance, _ in hits)
    flanking = sum(chance for chance, side in hits if side is not Side.FRONT)
    return PERCENT * flanking / total if total else None


def hexes_wide(rounds: Sequence[Round]) -> float | None:
    """The farthest that the force gets to one side of the enemy in the first rounds."""
    centres = [
        [middle([unit.at.hex for unit in side]) for side in sides]
        for now in rounds[:_LONGEST_MARCH]
        if all(sides := (now.battle.friends, now.battle.combatants))
    ]
    if not centres:
        return None
    across = int(any(player.edge in ("W", "E") for player in rounds[0].battle.players))
    return max(abs(ours[across] - theirs[across]) for ours, theirs in centres)


def _route(board: Board, ours: Hex, theirs: Hex, hand: Hand) -> tuple[Hex, ...]:
    """Out to one side, as far as the board allows, and then along that side."""
    gap = complex(theirs.x - ours.x, theirs.y - ours.y)
    ahead = gap / max(abs(gap), 1)
    out = complex(*ours) + _WIDE * ahead * (-1j if hand is Hand.LEFT else 1j)
    corners = out + _FIRST_LEG * ahead, out + _WAY_IN * gap
    return tuple(
        Hex(
            min(max(round(corner.real), 0), board.width - 1),
            min(max(round(corner.imag), 0), board.height - 1),
        )
        for corner in corners
    )


def go_round(seen: Circumstances, drawn: Scheme | None) -> Scheme | None:
    """Take the side with more room. Turn in at the route's end, on contact, or when time is up."""
    battle, units = seen.battle, seen.force.on_board
    if not (theirs := seen.enemy_centre):
        return drawn
    ours = middle([unit.at.hex for unit in units])
    if drawn is None:
        routes = {hand: _route(battle.board, ours, theirs, hand) for hand in Hand}
        hand = max(Hand, key=lambda hand: routes[hand][0].distance(ours))
        account = f"going round by the {hand} through {' and '.join(map(str, routes[hand]))}"
        drawn = Scheme("flank", battle.round, account, route=routes[hand])
    route = drawn.route
    if route and ours.distance(route[0]) <= _ARRIVED:
        route = route[1:]
    late = battle.round - drawn.since >= _LONGEST_MARCH + ours.distance(theirs) // _FAR
    if not route or late or seen.gap_to_enemy(units) <= _CONTACT:
        return Scheme("flank", drawn.since, "turning in on the enemy")
    return replace(drawn, route=route, posts={unit.id: route[0] for unit in units})


PLAY = Play(
    name="flank",
    goal="Follow a route together round the side with more room, then turn in on the enemy's sides "
    "and backs.",
    cause=AS_AN_OPENING,
    signature="It goes wide of the enemy, and a larger share of its hits strike side or rear.",
    weights={"flanking": 1.0, "swing": 1.0, "approach": 0.8, "tail": 2.0},
    scheme=go_round,
    opening_measures=(
        OpeningMeasure("% of hits on side or rear", share_on_side_or_rear),
        OpeningMeasure("hexes wide of the enemy", hexes_wide),
    ),
)
