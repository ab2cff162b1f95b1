"""Plays out the rest of a round many times, to learn what a position or a move is likely to bring.

The quick policy's choices take far longer than the dice. So the moves and the targets of a *line*
of play are chosen once, and its attacks are then rolled several times. Lines of one number have
the same dice, attack for attack, so the difference between two moves is little blurred by luck.
"""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from sds.battle.dice import odds
from sds.battle.jit import Array
from sds.battle.paths import NODE
from sds.battle.poses import POSE
from sds.model.position import GamePosition
from sds.model.quick.moving import MoveOptions, PolicyMaps, make_move, weigh_moves
from sds.model.quick.play import USUAL, maps_of, take_turn
from sds.model.quick.style import Style
from sds.model.quick.threats import Threat, appraise, mean_damage
from sds.rules.codes import NONE, PHASE, SIDE
from sds.rules.compiling import rule
from sds.rules.dice import seed_dice
from sds.rules.places import distance_between, side_attacked
from sds.rules.ratings import can_stand, is_immobile, jump_of, run_of
from sds.rules.records import Many, Rough, StateRow, Wide, rows
from sds.rules.rounds import clear_wrecks, next_phase
from sds.rules.state import State
from sds.rules.turns import end_turn, find_turn, line_up
from sds.rules.value import battle_value_of, is_crippled

_VARIETY = 0.3
"""How far a line's weights stray from the usual ones, as the deviation of their logarithms."""
_NO_OPTIONS = MoveOptions(np.zeros(0, POSE), np.zeros(0, NODE), np.zeros(0), 0, 0)
_NOW, _TARGETS_CHOSEN, _ROUND_OVER = range(3)
"""Where play stops."""


class Tally(StateRow):
    """How a unit stands, and what the round has brought it. Damage is what was to be expected."""

    in_play: bool
    battle_value: Wide
    points: Wide  # of armour and structure
    speed: int
    prone: bool
    helpless: bool
    crippled: bool
    heat: int
    hex: Wide
    target_modifier: int
    mishap: bool  # whether it fell, skidded, stuck or was lost as it moved
    attackers: int  # the enemies that fired at it
    fire_given: Rough
    fire_from_behind: Rough
    blows_given: Rough
    blows_taken: Rough


class Opening(NamedTuple):
    """The move with which a trial begins: a unit's index, and one of its options."""

    unit: int
    options: MoveOptions
    choice: int


_NO_OPENING = Opening(NONE, _NO_OPTIONS, 0)


class Trial:
    """One position, which it takes over."""

    def __init__(self, position: GamePosition, errands: Array | None = None) -> None:
        self.position, table = position, position.state.table
        table.last_round, table.logging, table.dice.aligned = table.round_number, False, True
        self._maps = maps_of(position.first_board, position.layers)
        self._threats = rows(Threat, len(position.pieces))
        if errands is not None:
            self._threats["errand"] = errands
        appraise(position.state, self._threats)

    def options(self, number: int) -> MoveOptions:
        """The moves of the unit with an id."""
        position = self.position
        return weigh_moves(position.state, position.unit(number), self._threats, self._maps, USUAL)

    def start(self) -> Array:
        """A `Tally` for each unit, as it stands now."""
        tallies: Array = rows(Tally, len(self.position.pieces))
        self._play(self.position, USUAL, _NO_OPENING, _NOW, tallies)
        return tallies

    def play(self, lines: Iterable[int], rolls: int, opening: Opening = _NO_OPENING) -> Array:
        """A `Tally` by line, roll and unit. A line's number settles its style and its dice."""
        return np.array([self._line(line, rolls, opening) for line in lines])

    def _line(self, line: int, rolls: int, opening: Opening) -> Array:
        tallies: Array = rows(Tally, (rolls, len(self.position.pieces)))
        chosen, style, seed = self.position.copy(), _style(line), f"{self.position.round} {line}"
        seed_dice(chosen.state.table.dice, seed)
        self._threats["marked"] = False
        self._play(chosen, style, opening, _TARGETS_CHOSEN, tallies[0])
        tallies[1:] = tallies[0]
        for roll in range(rolls):
            rolled = chosen.copy()
            seed_dice(rolled.state.table.dice, f"{seed} {roll}")
            self._play(rolled, style, _NO_OPENING, _ROUND_OVER, tallies[roll])
        return tallies

    def _play(
        self, position: GamePosition, style: Style, opening: Opening, stop: int, tallies: Array
    ) -> None:
        _play_on(position.state, self._threats, self._maps, style, opening, stop, tallies)


@cache
def _style(line: int) -> Style:
    chance = Random(line)
    return Style(*(weight * chance.lognormvariate(0, _VARIETY) for weight in USUAL))


@rule
def _play_on(
    state: State,
    threats: Many[Threat],
    maps: PolicyMaps,
    style: Style,
    opening: Opening,
    stop: int,
    tallies: Many[Tally],
) -> None:
    table = state.table
    if stop == _TARGETS_CHOSEN and not table.turn_count:
        line_up(state)
    if opening.unit != NONE:
        unit = state.units[opening.unit]
        make_move(state, unit, opening.options, opening.choice)
        clear_wrecks(state)
        end_turn(table, NONE if unit.done else unit.index)
    while stop != _NOW and not table.over:
        if find_turn(state):
            take_turn(state, threats, maps, style)
        elif stop == _TARGETS_CHOSEN and table.phase not in (PHASE.TARGETING, PHASE.MOVEMENT):
            _tally_moves(state, tallies)
            return
        else:
            if table.phase != PHASE.TARGETING:
                _tally_attacks(state, tallies)
            next_phase(state)
            line_up(state)
    _tally_condition(state, tallies)


@rule
def _tally_moves(state: State, tallies: Many[Tally]) -> None:
    for unit in state.units:
        tally = tallies[unit.index]
        tally.mishap = unit.falls > 0 or unit.skidded or unit.stuck_by != NONE or not unit.in_play
        tally.target_modifier = unit.target_modifier


@rule
def _tally_attacks(state: State, tallies: Many[Tally]) -> None:
    for unit in state.units:
        last, own = NONE, tallies[unit.index]
        for index in range(unit.attack_count):
            attack = unit.attacks[index]
            target, other = state.units[attack.target], tallies[attack.target]
            if attack.load == NONE:
                own.blows_given += attack.damage * odds(attack.to_hit)
                other.blows_taken += attack.damage * odds(attack.to_hit)
                continue
            damage = mean_damage(unit, unit.loads[attack.load], distance_between(unit, target))
            damage *= odds(attack.to_hit)
            behind = side_attacked(unit, target) == SIDE.REAR and not target.design.squad
            own.fire_given += damage
            other.fire_from_behind += damage * behind
            other.attackers += attack.target != last
            last = attack.target


@rule
def _tally_condition(state: State, tallies: Many[Tally]) -> None:
    for unit in state.units:
        tally = tallies[unit.index]
        tally.in_play, tally.hex, tally.heat = unit.in_play, unit.hex, unit.heat
        tally.battle_value, tally.speed = battle_value_of(unit), max(run_of(unit), jump_of(unit))
        tally.prone, tally.crippled = unit.prone, is_crippled(unit)
        tally.helpless = is_immobile(unit) or (unit.prone and not can_stand(unit))
        tally.points = 0
        for part in unit.locations:
            tally.points += part.armor + part.rear_armor + part.structure
