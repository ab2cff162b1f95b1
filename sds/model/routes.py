"""Checks a move against the rules, step by step, before any die is rolled."""

from dataclasses import dataclass, replace

from sds.battle.footing import BARRED, NO_ROLL, crossing, footing
from sds.battle.hexes import FACINGS, Hex
from sds.battle.jit import Array
from sds.battle.unit import Stance
from sds.battle.words import BACKWARD_STEPS, WAYS, Step
from sds.model import ratings
from sds.model.combatant import Combatant
from sds.model.state import IllegalOrderError, State

_TURNS = {Step.LEFT: -1, Step.RIGHT: 1}
_POINTS_TO_STAND = 2
_MOST_FRIENDS_IN_A_HEX = 2


@dataclass(frozen=True, slots=True)
class Leg:
    """One step of a route, and where it leaves the unit."""

    step: Step
    stance: Stance
    spent: int
    running: bool  # whether the move is a run from this step on
    roll: int = NO_ROLL  # the modifier of a piloting roll that the step calls for
    paved: bool = False


def ground_for(state: State, unit: Combatant) -> Array:
    """The footing of each hex for a unit."""
    return footing(state.board, unit.traction)


def stance_in(state: State, unit: Combatant, place: Hex, facing: int) -> Stance:
    """A unit upright in a hex, on whatever it would stand on there."""
    altitude = int(ground_for(state, unit)[state.board.index(place)]["altitude"])
    return Stance(place, facing, facing, altitude - state.board[place].level)


def has_room(state: State, unit: Combatant, place: Hex) -> bool:
    """Whether a unit may stop in a hex. Two friends may share one, unless both are Meks."""
    others = state.occupants(place, besides=unit)
    return len(others) < _MOST_FRIENDS_IN_A_HEX and not any(
        other.side != unit.side or (other.design.is_mek and unit.design.is_mek) for other in others
    )


class Plotter:
    """Lays out a walk or a run. A charge's last step is into the hex of its `target`."""

    def __init__(self, state: State, unit: Combatant, target: Hex | None = None) -> None:
        self._target = target
        self._state, self._unit, self._ground = state, unit, ground_for(state, unit)
        self._walk, self._run = ratings.walk_of(unit), ratings.run_of(unit)
        self._legs: list[Leg] = []
        self._stance, self._spent = unit.at, unit.spent
        self._may_run = not unit.wear.vehicle.stunned_rounds
        self._turns_freely = False
        paved = self._ground[state.board.index(unit.at.hex)]["road"] > 0
        self._on_road = bool(paved) and not unit.design.is_mek  # keeping to it gains a point

    def plot(self, steps: tuple[Step, ...]) -> list[Leg]:
        if steps and (self._unit.immobile or self._unit.stuck_by):
            raise self._refusal("it cannot move")
        for step in steps:
            self._legs.append(self._take(step))
        ends = [self._unit.at.hex, *(leg.stance.hex for leg in self._legs)]
        if self._target and not (ends.count(self._target) == 1 and ends[-1] == self._target):
            raise self._refusal("a charge ends as it enters its target's hex")
        end = ends[-2] if self._target else ends[-1]
        if end != self._unit.at.hex and not has_room(self._state, self._unit, end):
            raise self._refusal(f"{end} is taken")
        return self._legs

    def _take(self, step: Step) -> Leg:
        if step in _TURNS:
            facing = (self._stance.facing + _TURNS[step]) % FACINGS
            self._stance = replace(self._stance, facing=facing, aim=facing)
            return self._paying(step, 0 if self._turns_freely else 1)
        self._turns_freely = step is Step.STAND
        if step is Step.STAND:
            return self._stand()
        if step in (Step.FORWARD, Step.BACKWARD) or (step in WAYS and self._unit.design.is_quad):
            return self._advance(step)
        raise self._refusal(f"the model has no step {str(step)!r} within a move")

    def _stand(self) -> Leg:
        if not self._stance.prone or not ratings.can_stand(self._unit):
            raise self._refusal("it cannot stand up")
        self._stance = replace(self._stance, prone=False)
        if self._run < _POINTS_TO_STAND and not self._spent:
            return self._straining(Step.STAND, NO_ROLL)
        return self._paying(Step.STAND, _POINTS_TO_STAND)

    def _advance(self, step: Step) -> Leg:
        board, start = self._state.board, self._stance
        way = (start.facing + WAYS.index(step)) % FACINGS
        place = start.hex.step(way)
        if start.prone or place not in board:
            raise self._refusal("it is prone" if start.prone else "that is off the board")
        enemies = self._state.enemies_of(self._unit)
        if place != self._target and any(enemy.at.hex == place for enemy in enemies):
            raise self._refusal(f"an enemy holds {place}")
        here, there = self._ground[board.index(start.hex)], self._ground[board.index(place)]
        altitude = board[start.hex].level + start.elevation
        cost, roll, paved = crossing(here, altitude, there, way, self._unit.design.is_mek)
        if cost == BARRED or (step in BACKWARD_STEPS and there["altitude"] != altitude):
            raise self._refusal(f"it cannot enter {place} that way")
        self._stance = stance_in(self._state, self._unit, place, start.facing)
        self._on_road &= paved
        self._may_run &= step not in BACKWARD_STEPS and (paved or not there["wet"])
        cost += step not in (Step.FORWARD, Step.BACKWARD)
        first_ahead = step is Step.FORWARD and not self._legs and not self._spent
        if first_ahead and self._walk and cost > self._allowance():
            return self._straining(step, roll)
        return replace(self._paying(step, cost, roll), paved=paved)

    def _allowance(self) -> int:
        return (self._run if self._may_run else self._walk) + self._on_road

    def _paying(self, step: Step, cost: int, roll: int = NO_ROLL) -> Leg:
        self._spent += cost
        if cost and self._spent > self._allowance():
            raise self._refusal("it has too few movement points")
        running = self._spent > self._walk + self._on_road
        running |= bool(self._legs) and self._legs[-1].running
        return Leg(step, self._stance, self._spent, running, roll)

    def _straining(self, step: Step, roll: int) -> Leg:
        """A unit that can move at all can always manage this one step, as a run."""
        self._spent = max(self._run, self._walk)
        return Leg(step, self._stance, self._spent, True, roll)

    def _refusal(self, reason: str) -> IllegalOrderError:
        text = f"{self._unit.name} cannot take step {len(self._legs) + 1}: {reason}."
        return IllegalOrderError(text, len(self._legs))
