"""A battle at one moment, and the turn that the bot is asked to take in it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from sds.battle.board import Board
from sds.battle.character import Character
from sds.battle.hexes import Hex
from sds.battle.objective import Objective
from sds.battle.orders import MoveOrder, Shot, Strike, Target
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Edition


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    TARGETING = "targeting"
    MOVEMENT = "movement"
    FIRING = "firing"
    PHYSICAL = "physical"
    REVIEW = "review"


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    allegiance: Allegiance
    edge: str = "ANY"
    id: int | None = None


@dataclass(frozen=True, slots=True)
class Rules:
    megamek_version: str = ""
    edition: Edition = Edition.TOTAL_WARFARE
    double_blind: bool = False
    conditions_modifier: int = 0
    indirect_fire: bool = False
    dark: bool = False


@dataclass(frozen=True, slots=True)
class Mission:
    home_edge: str = ""
    destination_edge: str = ""
    forced_withdrawal: bool = False
    priority_targets: frozenset[int] = frozenset()
    ignored_targets: frozenset[int] = frozenset()
    building_targets: tuple[Hex, ...] = ()
    character: Character | None = None


@dataclass(frozen=True, slots=True)
class Shell:
    """Artillery of the bot's team that lands in so many rounds; 0 is this one."""

    hex: Hex
    rounds: int
    damage: int


@dataclass(frozen=True, eq=False)
class Battle:
    round: int
    board: Board
    units: tuple[Unit, ...]
    players: tuple[Player, ...] = ()
    rules: Rules = Rules()
    mission: Mission = Mission()
    turn_queue: tuple[str, ...] = ()
    """Whose each turn that is left in the phase is, from the present one. It may be empty."""
    shells: tuple[Shell, ...] = ()
    objectives: tuple[Objective, ...] = ()

    @cached_property
    def by_id(self) -> dict[int, Unit]:
        return {unit.id: unit for unit in self.units}

    @cached_property
    def own(self) -> tuple[Unit, ...]:
        """The bot's whole roster, removed units included."""
        return tuple(unit for unit in self.units if unit.allegiance is Allegiance.OWN)

    @cached_property
    def friends(self) -> tuple[Unit, ...]:
        """Own and allied units on the board."""
        return tuple(u for u in self.units if u.on_board and u.allegiance is not Allegiance.ENEMY)

    @cached_property
    def enemies(self) -> tuple[Unit, ...]:
        """Visible enemies on the board."""
        return tuple(u for u in self.units if u.on_board and u.allegiance is Allegiance.ENEMY)

    @cached_property
    def combatants(self) -> tuple[Unit, ...]:
        """Visible enemies on the board, without ejected pilots and empty hulks."""
        return tuple(enemy for enemy in self.enemies if enemy.fights)


FULL_STRENGTH = 5


@dataclass(frozen=True, slots=True)
class Settings:
    faction: str | None = None
    any_size: bool = False
    level: int = FULL_STRENGTH
    tactic: str | None = None
    """The name of a tactic that every force keeps for the whole game."""
    character: Character | None = None
    """It stands in for the mission's."""
    morale: bool = False
    """Whether it gives a hopeless battle up."""
    talks: bool = False
    """Whether it tells its team of changes of tactic and of orders that have lapsed."""


@dataclass(frozen=True, slots=True)
class ShotOption:
    shot: Shot
    to_hit: int
    aims: tuple[int, ...]
    flight: int = 0


@dataclass(frozen=True, slots=True)
class Actor:
    """A unit that may take the turn, with what MegaMek allows it."""

    unit: int
    deployable: tuple[Hex, ...] = ()
    shots: tuple[ShotOption, ...] = ()
    spottable: tuple[int, ...] = ()
    strikes: tuple[Strike, ...] = ()
    flipped_shots: tuple[ShotOption, ...] = ()
    """All its shots with its arms flipped to the rear, where that would bring one to bear."""


@dataclass(frozen=True, slots=True)
class Declared:
    """An attack declared in this round: a shot, a strike, or with neither, spotting."""

    attacker: int
    target: Target
    to_hit: int = 0
    shot: Shot | None = None
    strike: Strike | None = None


@dataclass(frozen=True, slots=True)
class Rejection:
    unit: int
    move: MoveOrder
    legal_steps: int = 0
    points: int = 0


@dataclass(frozen=True, eq=False)
class Turn:
    phase: Phase
    battle: Battle
    actors: tuple[Actor, ...] = ()
    declared: tuple[Declared, ...] = ()
    settings: Settings = Settings()
    memory: str = ""
    rejected: tuple[Rejection, ...] = ()
