"""`flank`: go round the enemy."""

from cmath import phase, pi, rect
from collections.abc import Sequence

from sds.battle.dice import odds
from sds.battle.gunnery import side_facing
from sds.battle.hexes import Hex, middle
from sds.battle.hit_tables import Side
from sds.battle.state import Battle
from sds.tactics.evidence import PERCENT, OpeningMeasure, Round
from sds.tactics.ground import enemy_ground, going
from sds.tactics.intent import Hand, Scheme
from sds.tactics.play import AS_AN_OPENING, Circumstances, Play

_NARROWEST, _WIDEST = 7, 12  # hexes to one side of the enemy
_WIDTH_A_HEX = 0.4  # for each hex that the enemy is off
_BAD_GOING = 5.0  # the cost of a route that is all light woods, in hexes of width
_A_HEX_ACROSS = 0.5  # the cost of a hex of marching sideways, in hexes of width
_ROUGHLY = pi / 3  # radians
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


def _onward(battle: Battle, gap: complex) -> complex:
    """The direction of the attack: toward the enemy's edge, unless the enemy lies another way."""
    board = battle.board
    edge = complex(*enemy_ground(battle)) - complex((board.width - 1) // 2, (board.height - 1) // 2)
    that_way = edge and abs(phase(gap / edge)) <= _ROUGHLY
    return rect(1, phase(edge if that_way else gap))


def _way_round(battle: Battle, ours: Hex, theirs: Hex) -> tuple[Hand, tuple[Hex, ...]]:
    """The side on which a force can get widest of the enemy for the least marching across and the
    best going, and the route out to that side and along it."""
    board, gap = battle.board, complex(*theirs) - complex(*ours)
    ahead = _onward(battle, gap)
    sides = {Hand.LEFT: ahead * -1j, Hand.RIGHT: ahead * 1j}

    width = min(max(_WIDTH_A_HEX * abs(gap), _NARROWEST), _WIDEST)

    def route(hand: Hand) -> tuple[Hex, ...]:
        side = sides[hand]
        out = complex(*ours) + max(width + (gap / side).real, 0) * side
        corners = out + _FIRST_LEG * ahead, out + _WAY_IN * (gap / ahead).real * ahead
        return tuple(
            Hex(
                min(max(round(corner.real), 0), board.width - 1),
                min(max(round(corner.imag), 0), board.height - 1),
            )
            for corner in corners
        )

    def worth(hand: Hand) -> float:
        corner = complex(*route(hand)[0])
        wide, across = (((corner - complex(*at)) / sides[hand]).real for at in (theirs, ours))
        return wide - _A_HEX_ACROSS * abs(across) - _BAD_GOING * going(board, *route(hand))

    hand = max(Hand, key=worth)
    return hand, route(hand)


def turning_point(battle: Battle, ours: Hex, theirs: Hex) -> Hex:
    _, route = _way_round(battle, ours, theirs)
    return route[-1]


def go_round(seen: Circumstances, drawn: Scheme | None) -> Scheme | None:
    """Keep to the side first chosen. Turn in at the route's end, on contact, or when time is up."""
    battle, units = seen.battle, seen.force.on_board
    if not (theirs := seen.enemy_centre):
        return drawn
    ours = middle([unit.at.hex for unit in units])
    if drawn is None:
        hand, route = _way_round(battle, ours, theirs)
        account = f"going round by its own {hand} through {' and '.join(map(str, route))}"
        drawn = Scheme("flank", battle.round, account, route=route)
    route = drawn.route
    if route and ours.distance(route[0]) <= _ARRIVED:
        route = route[1:]
    late = battle.round - drawn.since >= _LONGEST_MARCH + ours.distance(theirs) // _FAR
    if not route or late or seen.gap_to_enemy(units) <= _CONTACT:
        return Scheme("flank", drawn.since, "turning in on the enemy")
    return drawn._replace(route=route, posts={unit.id: route[0] for unit in units})


PLAY = Play(
    name="flank",
    goal="Deploy toward one wing and follow a route together along it, wide of the enemy, then "
    "turn in on the enemy's sides and backs.",
    cause=AS_AN_OPENING,
    signature="It goes wide of the enemy, and a larger share of its hits strike side or rear.",
    weights={"flanking": 1.0, "swing": 1.0, "approach": 0.8, "tail": 2.0},
    deploys_toward=turning_point,
    scheme=go_round,
    opening_measures=(
        OpeningMeasure("% of hits on side or rear", share_on_side_or_rear),
        OpeningMeasure("hexes wide of the enemy", hexes_wide),
    ),
)
