"""A game at one moment, from neither side's point of view."""

from dataclasses import dataclass, field, replace

from sds.battle.board import Board
from sds.battle.hexes import Hex
from sds.battle.state import Declared, Phase, Rules
from sds.battle.unit import Stance, Unit
from sds.errors import SdsError
from sds.model.combatant import Combatant
from sds.model.dice import Dice
from sds.model.editions import RULEBOOKS, Rulebook
from sds.model.events import Event, Happening, Kill, Loss

SIDES = (0, 1)


class IllegalOrderError(SdsError):
    """An order that the rules do not allow. The game is as it was before it."""

    def __init__(self, reason: str, legal_steps: int = 0) -> None:
        super().__init__(reason)
        self.legal_steps = legal_steps


@dataclass(frozen=True, slots=True)
class Seat:
    """One side's player."""

    name: str
    edge: str


@dataclass(frozen=True, slots=True)
class Pilot:
    """One who has ejected. It stays where it landed, and still takes a turn in each movement."""

    id: int
    side: int
    stance: Stance
    done: bool = True


@dataclass(frozen=True, slots=True)
class Go:
    """A place in the turn queue: whose turn it is, and the units that may take it, if not all."""

    side: int
    units: frozenset[int] | None = None


@dataclass(slots=True, eq=False)
class State:
    board: Board
    rules: Rules
    seats: tuple[Seat, ...]
    units: dict[int, Combatant]  # in order of id, with those that have left play
    dice: Dice
    round: int = 0
    phase: Phase = Phase.DEPLOYMENT
    first_side: int = 0  # the side that lost the initiative
    queue: tuple[Go, ...] = ()
    declared: tuple[Declared, ...] = ()
    attacker: int | None = None  # the unit whose attack is being resolved
    long_gone: tuple[tuple[int, Unit], ...] = ()  # by side, those lost before a game was resumed
    pilots: tuple[Pilot, ...] = ()
    events: list[Event] = field(default_factory=list)

    def copy(self) -> "State":
        units = {number: unit.copy() for number, unit in self.units.items()}
        return replace(self, units=units, dice=self.dice.copy(), events=self.events.copy())

    @property
    def rulebook(self) -> Rulebook:
        return RULEBOOKS[self.rules.edition]

    @property
    def highest_id(self) -> int:
        return max(
            (
                *self.units,
                *(unit.id for _, unit in self.long_gone),
                *(pilot.id for pilot in self.pilots),
            )
        )

    def in_play(self, side: int | None = None) -> list[Combatant]:
        """The units of a side, or of both, that have not been removed."""
        return [u for u in self.units.values() if u.removal is None and side in (None, u.side)]

    def enemies_of(self, unit: Combatant) -> list[Combatant]:
        return [enemy for enemy in self.in_play(1 - unit.side) if enemy.stance]

    def occupants(self, place: Hex, *, besides: Combatant) -> list[Combatant]:
        return [
            u for u in self.in_play() if u.stance and u.stance.hex == place and u is not besides
        ]

    def note(self, what: Happening) -> None:
        self.events.append(Event(self.round, self.phase, what))

    def destroy(self, unit: Combatant, cause: Loss) -> None:
        """Take a unit out of the fight. It leaves the board as the phase ends."""
        if unit.loss is None:
            unit.loss = cause
            self.note(Kill(unit.id, cause, self.attacker))
