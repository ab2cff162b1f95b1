"""A game that is played one turn at a time."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace

from sds.battle.board import Board
from sds.battle.jit import Array
from sds.battle.objective import Objective
from sds.battle.orders import DeployOrder, FireOrder, MoveOrder, Order, StrikeOrder
from sds.battle.state import Actor, Battle, Phase, Player, Rules, Turn
from sds.battle.unit import Allegiance, Unit
from sds.model import attacks, log, moves
from sds.model.coverage import order_gaps
from sds.model.events import Event
from sds.model.position import GamePosition, IllegalOrderError, QueuedTurn
from sds.model.quick.play import USUAL, play_quickly
from sds.model.quick.style import Style
from sds.model.referee import Referee
from sds.model.setup import Army, muster, resume
from sds.model.victory import Remains, score_of
from sds.model.view import shown_to, view_of, views_of_pilots
from sds.rules import rounds, turns
from sds.rules.codes import NONE
from sds.rules.dice import seed_dice
from sds.rules.state import SIDES

Ordering = Callable[["Game"], tuple[QueuedTurn, ...] | None]
"""Gives the turns of a phase that is beginning, or None for the usual ones."""

LAST_ROUND = 30
_LISTED_ACTORS = 6  # outside movement, as on the wire


def seeded(position: GamePosition, seed: int | str) -> GamePosition:
    """Give a mustered position its dice, and roll for who deploys first."""
    table = position.state.table
    seed_dice(table.dice, seed)
    table.first_side = turns.roll_initiative(table.dice)
    return position


class Game:
    """Ask `turn()` what is to be decided and answer with `play`, until the game is `over`.

    The same start, seed and orders always give the same game. `copy` is cheap, for searching.
    """

    def __init__(
        self, position: GamePosition, last_round: int = LAST_ROUND, ordering: Ordering | None = None
    ) -> None:
        self.position, self._ordering = position, ordering
        self._views: dict[tuple[int, int], Unit] = {}  # by index and the side that looks
        self._offers: dict[int, Actor] = {}
        self.referee: Referee | None = None
        self._events: list[Event] = []
        self._unread: tuple[Array, ...] = ()
        position.state.table.last_round = last_round
        if not position.queue:
            if position.phase in (Phase.PHYSICAL, Phase.TARGETING):
                rounds.excuse_those_out_of_reach(position.state)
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
        return cls(seeded(muster(board, armies, rules), seed), last_round, ordering)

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
        position = resume(turn, designs or {})
        seed_dice(position.state.table.dice, seed)
        return cls(position, last_round)

    def play_for(self, objectives: tuple[Objective, ...]) -> None:
        """Have objectives, as side 0 sees them, end the game and settle its score."""
        table = self.position.state.table
        self.referee = Referee.of(objectives, int(table.last_round), self.battle(0))
        table.last_round = self.round  # the rules now stop as each round ends, for the referee

    def copy(self, seed: int | str | None = None) -> "Game":
        """An independent game from this moment: with the same dice, or with those of a new seed."""
        self._take_log()
        twin = copy(self)
        twin.position = self.position.copy()
        twin._views, twin._offers = self._views.copy(), self._offers.copy()
        if seed is not None:
            seed_dice(twin.position.state.table.dice, seed)
        return twin

    @property
    def over(self) -> bool:
        return bool(self.position.state.table.over)

    @property
    def round(self) -> int:
        return self.position.round

    @property
    def phase(self) -> Phase:
        return self.position.phase

    @property
    def rolled(self) -> int:
        """How many times the dice have been used."""
        return int(self.position.state.table.dice.rolled)

    @property
    def side(self) -> int:
        """The side whose turn it is."""
        if self.over:
            raise IllegalOrderError("The game is over.")
        table = self.position.state.table
        return int(table.turns[table.turn].side)

    @property
    def events(self) -> list[Event]:
        self._take_log()
        for lines in self._unread:
            self._events = self._events + log.events_in(lines, self.position.pieces)
        self._unread = ()
        return self._events

    def remains(self, side: int) -> Remains:
        return Remains(*rounds.remains_of(self.position.state, side))

    def score(self, side: int) -> float:
        """1 for a win, a half for a draw and 0 for a loss, were the game to end now."""
        if self.referee and (first := self.referee.score) is not None:
            return 1 - first if side else first
        return score_of(self.remains(side), self.remains(1 - side))

    def battle(self, side: int) -> Battle:
        """The game as a side's bot is shown it."""
        position = self.position
        players = tuple(
            Player(seat.name, Allegiance.OWN if place == side else Allegiance.ENEMY, seat.edge)
            for place, seat in enumerate(position.seats)
        )
        units = tuple(self._view(index, side) for index in range(len(position.pieces)))
        units += views_of_pilots(position, side)
        if position.long_gone:
            gone = (shown_to(side, owner, unit, unit.design) for owner, unit in position.long_gone)
            units = tuple(sorted((*units, *gone), key=lambda unit: unit.id))
        queue = tuple(position.seats[go.side].name for go in position.queue)
        battle = Battle(
            self.round,
            position.board,
            units,
            players,
            position.rules,
            turn_queue=queue,
            shells=position.shells_of(side),
        )
        return replace(battle, objectives=self.referee.shown_to(side)) if self.referee else battle

    def turn(self) -> Turn:
        """What the side to act is asked. The caller adds its bot's settings and memory."""
        battle, actors = self.battle(self.side), self._actors()
        if self.phase is not Phase.MOVEMENT:
            actors = actors[:_LISTED_ACTORS]
        offers = (*map(self.offer, actors), *map(Actor, self._pilots()))
        return Turn(self.phase, battle, offers, attacks.declared_in(self.position, self.side))

    def offer(self, number: int) -> Actor:
        """What a unit may do in this phase."""
        if number not in self._offers:
            position = self.position
            match self.phase:
                case Phase.DEPLOYMENT:
                    offer = Actor(number, moves.deployable(position, position.unit(number)))
                case Phase.FIRING | Phase.TARGETING:
                    offer = attacks.offer_shots(position, number)
                case Phase.PHYSICAL:
                    offer = attacks.offer_strikes(position, number)
                case _:
                    offer = Actor(number)
            self._offers[number] = offer
        return self._offers[number]

    def play(self, number: int, order: Order) -> None:
        """Give a unit its order, and go on to the next turn. Raises `IllegalOrderError`."""
        position, table, side = self.position, self.position.state.table, self.side
        if (pilot := self._pilots().get(number)) is not None:
            self._move_pilot(pilot, order)
            turns.end_turn(table, NONE)
        elif number in position.indices and turns.may_act(table, position.unit(number)):
            index = position.indices[number]
            self._carry_out(self._view(index, side), order)
            turns.end_turn(table, NONE if position.unit(number).done else index)
            for each in SIDES:
                self._views.pop((index, each), None)
        else:
            raise IllegalOrderError(f"Unit {number} may not act now.")
        self._move_on()

    def pass_turn(self) -> None:
        """Have the first unit that may act do nothing, or deploy in the first hex that it can."""
        number, *_ = self._pilots() or self._actors()
        passes: dict[Phase, Order] = {Phase.MOVEMENT: MoveOrder(), Phase.PHYSICAL: StrikeOrder()}
        if self.phase is Phase.DEPLOYMENT:
            passes[Phase.DEPLOYMENT] = DeployOrder(self.offer(number).deployable[0], 0)
        self.play(number, passes.get(self.phase, FireOrder()))

    def play_quickly(self, styles: tuple[Style | None, Style | None] = (USUAL, USUAL)) -> int:
        """Have the quick policy play on, as far as the next turn of a side that has no style. It
        takes the usual turns, whatever the game's ordering."""
        refused, ids = 0, [piece.id for piece in self.position.pieces]
        while not self.over:
            errands = self.referee.errands(ids) if self.referee else None
            refused += play_quickly(self.position, styles, errands)
            self.forget_views()
            self._take_log()
            if not self.over:
                break
            self._consult_referee()
            if not self.over:
                turns.line_up(self.position.state)
        return refused

    def forget_views(self) -> None:
        """Whoever changes the position, other than by `play`, calls this."""
        self._views.clear()
        self._offers.clear()

    def _carry_out(self, unit: Unit, order: Order) -> None:
        position = self.position
        if gaps := order_gaps(order):
            raise IllegalOrderError(f"The model takes no order with {' or '.join(gaps)}.")
        match self.phase, order:
            case Phase.DEPLOYMENT, DeployOrder():
                moves.deploy(position, unit, order)
                self._offers.clear()
                if unit.can.squad:  # a carrier may now load it
                    self._views.clear()
            case Phase.MOVEMENT, MoveOrder():
                moves.move(position, self.battle(self.side), unit, order)
                rounds.clear_wrecks(position.state)
                if position.state.table.others_changed:
                    position.state.table.others_changed = False
                    self._views.clear()
            case Phase.FIRING | Phase.TARGETING, FireOrder():
                attacks.declare_fire(position, self.offer(unit.id), order)
                if order.spot is not None:
                    self._offers.clear()
            case Phase.PHYSICAL, StrikeOrder():
                attacks.declare_strikes(position, self.offer(unit.id), order)
            case _:
                raise IllegalOrderError(f"That is not an order for the {self.phase} phase.")

    def _move_pilot(self, index: int, order: Order) -> None:
        pilot = self.position.state.table.pilots[index]
        here = (None, self.position.hex_at(pilot.hex))
        if not isinstance(order, MoveOrder) or order.steps or order.destination not in here:
            raise IllegalOrderError("An ejected pilot stays where it is in the model.")
        pilot.done = True

    def _actors(self) -> list[int]:
        """The ids of the units that may take this turn."""
        state, side = self.position.state, self.side
        ours = ((piece.id, i) for i, piece in enumerate(self.position.pieces) if piece.side == side)
        return [number for number, index in ours if turns.may_act(state.table, state.units[index])]

    def _pilots(self) -> dict[int, int]:
        """By id, the indices of the ejected pilots who may take this turn."""
        table, found, index = self.position.state.table, {}, NONE
        while (index := turns.pilot_to_act(table, index)) != NONE:
            found[int(table.pilots[index].id)] = index
        return found

    def _view(self, index: int, side: int) -> Unit:
        if (view := self._views.get((index, side))) is None:
            piece = self.position.pieces[index]
            if other := self._views.get((index, 1 - side)):
                view = shown_to(side, piece.side, other, piece.design.unit.design)
            else:
                view = view_of(self.position, index, side)
            self._views[index, side] = view
        return view

    def _take_log(self) -> None:
        if self.position.state.table.logged:
            self._unread = (*self._unread, log.take_lines(self.position))

    def _move_on(self) -> None:
        """Pass over turns that nobody can take, and end phases, until there is one to decide."""
        state = self.position.state
        self._take_log()
        while not self.over and not turns.find_turn(state):
            rounds.next_phase(state)
            self._take_log()
            self.forget_views()
            if self.over:
                self._consult_referee()
            if not self.over:
                self._line_up()

    def _consult_referee(self) -> None:
        """Judge the round that has ended, and begin the next unless that has decided the game."""
        if self.referee:
            state, both_stand = self.position.state, all(self.remains(s).units for s in SIDES)
            self.referee = self.referee.after_round(self.battle(0), both_stand)
            if self.referee.score is None:
                state.table.last_round += 1
                rounds.next_phase(state)
                self._take_log()
                self.forget_views()

    def _line_up(self) -> None:
        position, table = self.position, self.position.state.table
        if self.phase is Phase.REVIEW:
            return
        ordering = None if self.phase is Phase.TARGETING else self._ordering
        if ordered := ordering(self) if ordering else None:
            for index in range(table.pilot_count):  # it has no turns for ejected pilots
                table.pilots[index].done = True
            position.set_queue(ordered)
        else:
            turns.line_up(position.state)
