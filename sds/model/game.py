"""A game that is played one turn at a time."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy

from sds.battle.board import Board
from sds.battle.orders import DeployOrder, FireOrder, MoveOrder, Order, StrikeOrder
from sds.battle.state import Actor, Battle, Phase, Player, Rules, Turn
from sds.battle.unit import Allegiance, Unit
from sds.model import pilots, rounds
from sds.model.aiming import declare_fire, offer_shots
from sds.model.combatant import Combatant
from sds.model.coverage import order_gaps
from sds.model.deployment import deploy, deployable
from sds.model.dice import Dice
from sds.model.events import Event
from sds.model.fire import resolve_fire
from sds.model.melee import declare_strikes, offer_strikes, resolve_strikes
from sds.model.movement import move
from sds.model.rams import resolve_rams
from sds.model.setup import Army, muster, resume
from sds.model.state import SIDES, Go, IllegalOrderError, Pilot, State
from sds.model.value import battle_value_of
from sds.model.victory import Remains, score_of
from sds.model.view import shown_to, view_of, view_of_pilot

Ordering = Callable[[State], tuple[Go, ...] | None]
"""Gives the turns of a phase that is beginning, or None for the usual ones."""

LAST_ROUND = 30
_LISTED_ACTORS = 6  # outside movement, as on the wire


class Game:
    """Ask `turn()` what is to be decided and answer with `play`, until the game is `over`.

    The same start, seed and orders always give the same game. `copy` is cheap, for searching.
    """

    def __init__(
        self, state: State, last_round: int = LAST_ROUND, ordering: Ordering | None = None
    ) -> None:
        self.state, self.last_round, self.over = state, last_round, False
        self._ordering = ordering
        self._views: dict[tuple[int, int], Unit] = {}  # by unit and the side that looks
        self._offers: dict[int, Actor] = {}
        if not state.queue:
            self._line_up()
        self._move_on()

    @classmethod
    def start(
        cls,
        board: Board,
        armies: Sequence[Army],
        seed: int | str,
        rules: Rules = Rules(indirect_fire=True),  # noqa: B008
        last_round: int = LAST_ROUND,
        ordering: Ordering | None = None,
    ) -> "Game":
        """A game between two armies that have yet to deploy."""
        return cls(muster(board, armies, rules, Dice(seed)), last_round, ordering)

    @classmethod
    def resume(
        cls,
        turn: Turn,
        seed: int | str,
        last_round: int = LAST_ROUND,
        designs: Mapping[int, Unit] | None = None,
    ) -> "Game":
        """A game that goes on from a real turn. The side that was asked is side 0.

        `designs` has the units by id as they were first seen, where a recording gives that.
        """
        return cls(resume(turn, Dice(seed), designs or {}), last_round)

    def copy(self, seed: int | str | None = None) -> "Game":
        """An independent game from this moment: with the same dice, or with those of a new seed."""
        twin = copy(self)
        twin.state = self.state.copy()
        twin._views, twin._offers = self._views.copy(), self._offers.copy()
        if seed is not None:
            twin.state.dice = Dice(seed)
        return twin

    @property
    def side(self) -> int:
        """The side whose turn it is."""
        if self.over:
            raise IllegalOrderError("The game is over.")
        return self.state.queue[0].side

    @property
    def events(self) -> list[Event]:
        return self.state.events

    def remains(self, side: int) -> Remains:
        units = self.state.in_play(side)
        return Remains(len(units), sum(map(battle_value_of, units)))

    def score(self, side: int) -> float:
        """1 for a win, a half for a draw and 0 for a loss, were the game to end now."""
        return score_of(self.remains(side), self.remains(1 - side))

    def battle(self, side: int) -> Battle:
        """The game as a side's bot is shown it."""
        state = self.state
        players = tuple(
            Player(seat.name, Allegiance.OWN if place == side else Allegiance.ENEMY, seat.edge)
            for place, seat in enumerate(state.seats)
        )
        units = tuple(self._view(unit, side) for unit in state.units.values())
        units += tuple(view_of_pilot(p, state.seats[p.side].name, side) for p in state.pilots)
        if state.long_gone:
            gone = (shown_to(side, owner, unit, unit.design) for owner, unit in state.long_gone)
            units = tuple(sorted((*units, *gone), key=lambda unit: unit.id))
        queue = tuple(state.seats[go.side].name for go in state.queue)
        return Battle(state.round, state.board, units, players, state.rules, turn_queue=queue)

    def turn(self) -> Turn:
        """What the side to act is asked. The caller adds its bot's settings and memory."""
        battle, actors = self.battle(self.side), self._actors()
        if self.state.phase is not Phase.MOVEMENT:
            actors = actors[:_LISTED_ACTORS]
        offers = tuple(self._offer(battle, unit) for unit in actors)
        offers += tuple(Actor(pilot.id) for pilot in self._pilots())
        return Turn(self.state.phase, battle, offers, self.state.declared)

    def offer(self, number: int) -> Actor:
        """What a unit may do in this phase."""
        unit = self.state.units[number]
        return self._offer(self.battle(unit.side), unit)

    def play(self, number: int, order: Order) -> None:
        """Give a unit its order, and go on to the next turn. Raises `IllegalOrderError`."""
        state, battle = self.state, self.battle(self.side)
        if pilot := next((pilot for pilot in self._pilots() if pilot.id == number), None):
            pilots.take_turn(state, pilot, order)
            state.queue = state.queue[1:]
            self._move_on()
            return
        unit = next((unit for unit in self._actors() if unit.id == number), None)
        if unit is None:
            raise IllegalOrderError(f"Unit {number} may not act now.")
        if gaps := order_gaps(order):
            raise IllegalOrderError(f"The model takes no order with {' or '.join(gaps)}.")
        match state.phase, order:
            case Phase.DEPLOYMENT, DeployOrder():
                deploy(state, unit, order)
            case Phase.MOVEMENT, MoveOrder():
                move(state, battle, unit, order)
                rounds.clear_wrecks(state)
            case Phase.FIRING, FireOrder():
                declare_fire(state, battle, unit, self._offer(battle, unit), order)
            case Phase.PHYSICAL, StrikeOrder():
                declare_strikes(state, unit, self._offer(battle, unit), order)
            case _:
                raise IllegalOrderError(f"That is not an order for the {state.phase} phase.")
        again = () if unit.done else (Go(unit.side, frozenset({unit.id})),)
        state.queue = (*again, *state.queue[1:])
        for side in SIDES:
            self._views.pop((unit.id, side), None)
        if state.phase is Phase.DEPLOYMENT or (state.phase is Phase.FIRING and unit.spotting):
            self._offers.clear()
        self._move_on()

    def pass_turn(self) -> None:
        """Have the first unit that may act do nothing, or deploy in the first hex that it can."""
        if waiting := self._pilots():
            self.play(waiting[0].id, MoveOrder())
            return
        unit = self._actors()[0]
        passes: dict[Phase, Order] = {Phase.MOVEMENT: MoveOrder(), Phase.FIRING: FireOrder()}
        if self.state.phase is Phase.DEPLOYMENT:
            passes[Phase.DEPLOYMENT] = DeployOrder(deployable(self.state, unit)[0], 0)
        self.play(unit.id, passes.get(self.state.phase, StrikeOrder()))

    def _actors(self) -> list[Combatant]:
        go = self.state.queue[0]
        waiting = (unit for unit in self.state.in_play(go.side) if not unit.done)
        return [unit for unit in waiting if go.units is None or unit.id in go.units]

    def _pilots(self) -> list[Pilot]:
        """The ejected pilots who may take this turn."""
        go = self.state.queue[0]
        waiting = (pilot for pilot in self.state.pilots if pilot.side == go.side and not pilot.done)
        return [] if go.units else list(waiting)

    def _view(self, unit: Combatant, side: int) -> Unit:
        if (view := self._views.get((unit.id, side))) is None:
            if other := self._views.get((unit.id, 1 - side)):
                view = shown_to(side, unit.side, other, unit.design.unit.design)
            else:
                view = view_of(self.state, unit, side)
            self._views[unit.id, side] = view
        return view

    def _offer(self, battle: Battle, unit: Combatant) -> Actor:
        if unit.id not in self._offers:
            match self.state.phase:
                case Phase.DEPLOYMENT:
                    offer = Actor(unit.id, deployable(self.state, unit))
                case Phase.FIRING:
                    offer = offer_shots(self.state, battle, unit)
                case Phase.PHYSICAL:
                    offer = offer_strikes(self.state, battle, unit)
                case _:
                    offer = Actor(unit.id)
            self._offers[unit.id] = offer
        return self._offers[unit.id]

    def _move_on(self) -> None:
        """Pass over turns that nobody can take, and end phases, until there is one to decide."""
        state = self.state
        while not self.over and not (state.queue and (self._actors() or self._pilots())):
            if state.queue:
                state.queue = state.queue[1:]
                continue
            following = self._end_phase()
            self._views.clear()
            self._offers.clear()
            if following:
                rounds.begin_phase(state, following)
                self._line_up()

    def _end_phase(self) -> Phase | None:
        """Resolve what has been declared, and return the phase that follows."""
        state = self.state
        if state.declared:
            resolve = resolve_fire if state.phase is Phase.FIRING else resolve_strikes
            resolve(state, self.battle(0))
        if state.phase is Phase.PHYSICAL and any(u.ramming is not None for u in state.in_play()):
            resolve_rams(state, self.battle(0))
        rounds.end_phase(state)
        if state.phase is Phase.MOVEMENT:
            return Phase.FIRING
        if state.phase is Phase.FIRING:
            return Phase.PHYSICAL
        if state.phase is Phase.PHYSICAL:
            rounds.end_round(state)
        self.over = state.round >= self.last_round or not all(map(state.in_play, SIDES))
        if self.over:
            return None
        rounds.begin_round(state)
        return Phase.MOVEMENT

    def _line_up(self) -> None:
        state = self.state
        if state.phase is Phase.REVIEW:
            return
        if state.phase is Phase.PHYSICAL:
            for unit in state.in_play():
                touches = any(unit.at.hex.distance(e.at.hex) == 1 for e in state.enemies_of(unit))
                unit.done |= not (touches and self.offer(unit.id).strikes)
            for (number, side), view in list(self._views.items()):
                if view.done != state.units[number].done:
                    del self._views[number, side]
        ordered = self._ordering(state) if self._ordering else None
        if ordered:  # it has no turns for ejected pilots
            rounds.rouse_pilots(state, to_move=False)
        state.queue = ordered or rounds.usual_queue(state)
