"""`harass`: strike from where little can answer."""

from collections.abc import Sequence

from sds.battle.dice import HIGHEST_ROLL
from sds.battle.gunnery import aims_of, bears, to_hit
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.tactics.evidence import OpeningMeasure, Round, mean, own_units
from sds.tactics.play import AS_AN_OPENING, Play


def movement_modifier(rounds: Sequence[Round]) -> float | None:
    return mean(unit.moved.target_modifier for _, unit in own_units(rounds) if unit.moved)


def guns_bearing(rounds: Sequence[Round]) -> float | None:
    return mean(
        sum(_guns_on(now.battle, unit, enemy) for enemy in now.battle.combatants)
        for now, unit in own_units(rounds)
    )


def _guns_on(battle: Battle, unit: Unit, enemy: Unit) -> int:
    """How many of an enemy's weapons have a shot at a unit that can hit."""
    return sum(
        any(bears(enemy, weapon, unit, aim) for aim in aims_of(enemy))
        and any(to_hit(battle, enemy, load, unit) <= HIGHEST_ROLL for load in weapon.loads)
        for weapon in enemy.weapons
    )


PLAY = Play(
    name="harass",
    goal="Keep moving fast, and shoot from where few guns can reply.",
    cause=AS_AN_OPENING,
    signature="Its movement modifier is higher.",
    weights={"evasion": 1.6, "exposure": 0.3, "fire_taken": 1.15, "footwork": 2.0, "kiting": 1.5},
    opening_measures=(
        OpeningMeasure("movement modifier", movement_modifier),
        OpeningMeasure("enemy guns bearing", guns_bearing),
    ),
)
