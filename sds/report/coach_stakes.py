"""The bot's chance of winning, counting the scenario's objectives, at a moment or after a trial."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sds.battle.jit import Array
from sds.battle.objective import Aim, Objective
from sds.battle.state import Battle
from sds.battle.unit import Removal, Unit
from sds.battle.words import Trait
from sds.model.chance import chance_of, chances_after, sides_of
from sds.model.position import GamePosition
from sds.model.quick.errands import errands_of
from sds.model.quick.trial import Trial
from sds.objectives import groups
from sds.objectives.judge import Moment, Standing, has_reached, judge, leaves, score
from sds.objectives.ledger import Ledger, in_force
from sds.objectives.plan import plan_for
from sds.tactics.prospects import chance_on_objectives

_OF_PLACES, _OF_JOURNEYS = (Aim.HOLD, Aim.TAKE), (Aim.REACH, Aim.STOP, Aim.ENTER)


@dataclass(frozen=True, eq=False)
class Stakes:
    """A battle, the progress of its objectives, and its units by id as each was last in play."""

    battle: Battle
    ledger: Ledger
    last_seen: Mapping[int, Unit]

    @cached_property
    def objectives(self) -> tuple[Objective, ...]:
        """A bare round limit is none."""
        every = in_force(self.battle, self.ledger)
        return () if all(each.is_round_limit for each in every) else every

    @cached_property
    def open_objectives(self) -> list[Objective]:
        return [s.objective for s in self._now if s.won is None and not s.objective.is_round_limit]

    def chance(self, moment: Moment = Moment.DURING) -> float:
        return float(self._counted(self.battle, moment, np.array([chance_of(*self._sides)]))[0])

    def trial(self, position: GamePosition) -> Trial:
        """One in which both sides play for the objectives."""
        if not self.objectives:
            return Trial(position)
        ids = [piece.id for piece in position.pieces]
        return Trial(position, errands_of(self.battle, self._now, ids))

    def in_a_fight(self, trial: Trial, tallies: Array) -> Array:
        """The chance after each play of the round, were there no objectives."""
        return chances_after(self._sides, trial.position.indices, trial.start(), tallies)

    def after(self, trial: Trial, tallies: Array) -> Array:
        """The chance after each play of the round."""
        chances = self.in_a_fight(trial, tallies)
        for plays, battle in self._endings(trial, tallies) if self.objectives else ():
            chances[plays] = self._counted(battle, Moment.ROUND_END, chances[plays])
        return chances

    def hexes_to_go(self, unit: Unit, hexes: Array) -> Array | None:
        """From each of some hexes, the way to the nearest place where an objective wants a unit."""
        battle, board = self.battle, self.battle.board
        aims = [aim for top in self.open_objectives for aim in leaves(top)]
        calls = [
            aim
            for aim in aims
            if aim.kind in _OF_PLACES
            or (aim.kind in _OF_JOURNEYS and unit.id in {u.id for u in groups.members(aim, battle)})
        ]
        if not calls:
            return None

        def gaps(index: int) -> Iterator[int]:
            place = board.hex_at(index)
            for aim in calls:
                yield from (max(a.hex.distance(place) - a.radius, 0) for a in aim.areas)
                if not aim.areas:
                    yield groups.hexes_to(aim.edge, place, board)

        distinct, places = np.unique(hexes, return_inverse=True)
        return np.array([min(gaps(index)) for index in distinct])[places]

    @cached_property
    def _now(self) -> Sequence[Standing]:
        return self._standings(self.battle, Moment.DURING)

    @cached_property
    def _sides(self) -> tuple[list[Unit], list[Unit]]:
        """A unit that has left the board as its objective asked is no loss to its side."""
        exits = [a for top in self.objectives for a in leaves(top) if a.kind in _OF_JOURNEYS]
        units = (
            self.last_seen.get(unit.id, unit)
            if any(has_reached(unit, aim, self.ledger) for aim in exits)
            else unit
            for unit in self.battle.units
        )
        return sides_of(replace(self.battle, units=tuple(units)))

    def _standings(self, battle: Battle, moment: Moment) -> Sequence[Standing]:
        if not self.objectives:
            return ()
        if moment is Moment.ROUND_END and not all(sides_of(battle)):
            moment = Moment.GAME_END
        return judge(battle, deepcopy(self.ledger), moment)

    def _counted(self, battle: Battle, moment: Moment, in_a_fight: Array) -> Array:
        ahead = battle if moment is Moment.DURING else replace(battle, round=battle.round + 1)
        return _counting(ahead, self._standings(battle, moment), in_a_fight)

    def _endings(self, trial: Trial, tallies: Array) -> Iterator[tuple[Array, Battle]]:
        """The plays that ended alike as far as objectives go, as a mask, and the battle then."""
        aims = [aim for top in self.objectives for aim in leaves(top)]
        by_value = any(aim.by_value or aim.kind is Aim.OUTWEIGH for aim in aims)
        fields = ("in_play", "hex", "crippled", *["battle_value"] * by_value)
        plays = tallies.reshape(-1, tallies.shape[-1])
        facts = np.hstack([plays[name] for name in fields])
        _, firsts, kinds = np.unique(facts, return_index=True, return_inverse=True, axis=0)
        for kind, first in enumerate(firsts):
            yield kinds.reshape(tallies.shape[:-1]) == kind, self._as_ended(trial, plays[first])

    def _as_ended(self, trial: Trial, tallies: Array) -> Battle:
        battle, units = self.battle, dict(self.battle.by_id)
        for number, index in trial.position.indices.items():
            unit, tally = units[number], tallies[index]
            if not tally["in_play"]:
                units[number] = replace(unit, removal=Removal(battle.round, "destroyed"))
                continue
            units[number] = replace(
                unit,
                stance=replace(unit.at, hex=battle.board.hex_at(tally["hex"])),
                battle_value=int(tally["battle_value"]),
                traits=unit.traits.union([Trait.CRIPPLED] * bool(tally["crippled"])),
            )
        return replace(battle, units=tuple(units.values()))


def _counting(battle: Battle, standings: Sequence[Standing], in_a_fight: Array) -> Array:
    """Each objective counts by its worth: as won or lost, or else by the planner's estimate."""
    if (settled := score(standings)) is not None:
        return np.full_like(in_a_fight, settled)
    counted = [each for each in standings if not each.objective.is_round_limit]
    worth = sum(each.objective.worth for each in counted)
    if not worth:
        return in_a_fight
    won = sum(each.objective.worth for each in counted if each.won)
    undecided = sum(each.objective.worth for each in counted if each.won is None)
    chances = in_a_fight
    if plan := plan_for(battle, standings):
        chances = np.array([chance_on_objectives(battle, plan, each) for each in in_a_fight])
    return np.asarray((won + undecided * chances) / worth)
