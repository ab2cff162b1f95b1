"""`bombard`: fight from afar."""

from collections.abc import Sequence

from sds.battle.hexes import middle
from sds.battle.unit import Unit
from sds.battle.words import LoadTrait
from sds.tactics.evidence import OpeningMeasure, Round, mean
from sds.tactics.ground import choose_posts
from sds.tactics.intent import Scheme
from sds.tactics.play import AS_AN_OPENING, Circumstances, Play, SoughtRange

_OVERRUN = 6  # hexes, at which long-range missiles begin to lose their aim


def range_of_shots(rounds: Sequence[Round]) -> float | None:
    shots = (shot for now in rounds for shot in now.shots)
    return mean(shot.attacker.at.hex.distance(shot.target.at.hex) for shot in shots)


def indirect_shots(rounds: Sequence[Round]) -> float:
    return sum(shot.indirect for now in rounds for shot in now.shots)


def _missiles(unit: Unit) -> int:
    loads = (load for weapon in unit.weapons for load in weapon.loads[:1])
    return sum(load.projectiles for load in loads if LoadTrait.INDIRECT in load.traits)


def form_a_line(seen: Circumstances, drawn: Scheme | None) -> Scheme | None:
    """The unit with the fewest missiles spots. The line is given up once an enemy is close."""
    units = seen.force.on_board
    if drawn and drawn.posts and seen.gap_to_enemy(units) <= _OVERRUN:
        return drawn._replace(account="with its firing line overrun", posts={}, spotter=None)
    if drawn or not (enemy := seen.enemy_centre):
        return drawn
    spotter = min(units, key=lambda unit: (_missiles(unit), -unit.mobility.walk))
    lobbers = [unit for unit in units if unit is not spotter and _missiles(unit)]
    spotted = bool(seen.battle.rules.indirect_fire and lobbers)
    posts = choose_posts(seen.battle.board, units, enemy)
    if not posts:
        return None
    account = f"from a firing line about {middle([*posts.values()])}"
    account += f", with {spotter.name} to spot" * spotted
    return Scheme("bombard", seen.battle.round, account, posts, spotter.id if spotted else None)


PLAY = Play(
    name="bombard",
    goal="Form a firing line in cover, with one unit to spot, and use indirect fire and artillery. "
    f"Once an enemy is within {_OVERRUN} hexes, leave the line and fight, giving a little ground.",
    cause=AS_AN_OPENING,
    signature="Its shots are longer, and some are indirect.",
    weights={"standoff": 2.0, "indirect": 1.8, "foothold": 1.0, "sighting": 0.5, "approach": 0.5},
    sought_range=SoughtRange.LONGEST,
    patience=3,
    scheme=form_a_line,
    opening_measures=(
        OpeningMeasure("range of its shots", range_of_shots),
        OpeningMeasure("indirect shots", indirect_shots),
    ),
)
