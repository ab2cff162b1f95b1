"""Hosts a real MegaMek game, on loopback unless another address is asked for."""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JError, Py4JJavaError

from sds.errors import SdsError
from sds.megamek.data.sheets import GeneratedSheet
from sds.megamek.installation.install import Installation
from sds.megamek.running.jvm import Jvm, launch

LOOPBACK = "127.0.0.1"
_POLL_SECONDS = 0.1
_CARDINAL_EDGES = {"N": "NORTH", "S": "SOUTH", "E": "EAST", "W": "WEST"}


@dataclass(frozen=True)
class PlayerState:
    name: str
    id: int
    team: int
    edge: str
    ready: bool
    bot: bool
    connected: bool
    observer: bool

    def is_with(self, other: "PlayerState") -> bool:
        """Whether they are one player or teammates. Team 0 is no team."""
        return self.id == other.id or self.team == other.team > 0


@dataclass(frozen=True)
class UnitState:
    id: int
    external_id: str
    design: str
    owner: str
    force: str
    position: tuple[int, ...]
    """Column and row, from 0; empty when off the board."""
    facing: int
    armor: int
    structure: int
    removal: str
    """Empty while in play; then "destroyed", "retreated", "ejected" or "other"."""


@dataclass(frozen=True)
class GameState:
    """The server's view of the game; once it has ended, of the game as it ended."""

    phase: str
    """MegaMek's name for it, such as "LOUNGE", "MOVEMENT" or "VICTORY"."""
    round: int
    waiting_for: tuple[str, ...]
    winning_team: int
    """0 until a team has won, and in a draw."""
    players: dict[str, PlayerState]
    units: tuple[UnitState, ...]

    @property
    def ended(self) -> bool:
        return self.phase == "VICTORY"


@contextmanager
def refusals() -> Iterator[None]:
    """Raise what the bridge refuses as a fault that the user can mend."""
    try:
        yield
    except Py4JJavaError as error:
        if error.java_exception.getClass().getName() != "java.lang.IllegalArgumentException":
            raise
        raise SdsError(error.java_exception.getMessage()) from None


class Server:
    """A MegaMek server. Players are named, and set-up works on those who join from outside too."""

    def __init__(self, jvm: Jvm, game: Any) -> None:
        self.jvm = jvm
        self.game = game
        """The Java `HostedGame`, for whatever these methods do not cover."""
        self.port: int = game.port()
        self._lobby = game.lobby()
        self._seats = game.seats()

    @refusals()
    def set_board(self, *sheets: str | GeneratedSheet, across: int = 1) -> None:
        """Lay sheets row by row. A stock one is named like "Map Set 2/16x17 Lake Area"."""
        if not sheets or across < 1 or len(sheets) % across:
            raise SdsError(f"{len(sheets)} mapsheets do not fill rows of {across}.")
        for sheet in sheets:
            if isinstance(sheet, GeneratedSheet):
                self._lobby.addSheet(sheet.name, sheet.text())
        self._lobby.setBoard([s if isinstance(s, str) else s.name for s in sheets], across)

    @refusals()
    def set_options(self, **options: bool | int | str) -> None:
        """Set game options by MegaMek's keys, such as `double_blind=True`."""
        for key, value in options.items():
            self._lobby.setOption(key, value)

    def end_after(self, rounds: int) -> None:
        """Have MegaMek call the game a draw after so many rounds."""
        self.set_options(use_game_turn_limit=True, game_turn_limit=rounds)

    @refusals()
    def set_conditions(self, **conditions: str | float) -> None:
        """Set `light`, `weather`, `wind` or `fog` by name, `temperature` or `gravity` by number."""
        for name, value in conditions.items():
            self._lobby.setCondition(name, str(value))

    @refusals()
    def seat_princess(
        self,
        name: str,
        preset: str = "default",
        *,
        forced_withdrawal: bool = False,
        home: str = "",
        destination: str = "",
    ) -> Any:
        """Seat MegaMek's own bot, and return her Java client. She leaves by a destination edge."""
        behaviour = self.jvm.bridge.server.Seats.behaviour(
            preset,
            forced_withdrawal,
            _CARDINAL_EDGES.get(home, home),
            _CARDINAL_EDGES.get(destination, destination),
        )
        return self._seats.addPrincess(name, behaviour)

    @refusals()
    def instruct_princess(
        self, princess: Any, preset: str, destination: str, targets: Iterable[int]
    ) -> None:
        """Give a seated Princess new settings, with an edge to leave by and priority targets."""
        edge = _CARDINAL_EDGES.get(destination, destination)
        behaviour = self.jvm.bridge.server.Seats.behaviour(preset, False, "", edge)
        for target in targets:
            behaviour.addPriorityUnit(target)
        princess.setBehaviorSettings(behaviour)

    def seat_stander(self, name: str) -> Any:
        """Seat a bot that shoots as Princess does and never moves."""
        return self._seats.addStander(name)

    def seat_dummy(self, name: str) -> Any:
        """Seat a bot that deploys, and then neither moves nor attacks."""
        return self._seats.addDummy(name)

    def seat_host(self, name: str = "Host") -> Any:
        """Seat a plain client that plays no turns. It can chat, and hand over units."""
        return self._seats.addHost(name)

    def seat(self, client: Any) -> None:
        """Connect any Java client that was made in this JVM for this server's port."""
        self._seats.add(client)

    @refusals()
    def place(self, player: str, *, team: int, edge: str, minefields: int = 0) -> None:
        """Give a player a team and a starting edge, such as "N", "SW" or "ANY"."""
        self._lobby.place(player, team, edge, minefields)

    @refusals()
    def add_force(
        self,
        player: str,
        name: str,
        designs: Sequence[str],
        *,
        gunnery: int = 4,
        piloting: int = 5,
        abilities: Sequence[str] = (),
    ) -> None:
        """Give a player units as one named force, or as loose units if the name is empty."""
        units = [self._lobby.unit(design, gunnery, piloting, list(abilities)) for design in designs]
        self._lobby.addForce(player, name, units)

    def start(self, seconds: float = 120) -> None:
        """Keep the seats made here ready until every other player is too and the game begins."""

        def begun(state: GameState) -> bool:
            self.game.readyOwnSeats()
            return state.phase != "LOUNGE"

        self.wait_until(begun, seconds)

    def state(self) -> GameState:
        facts = json.loads(self.game.state())
        return GameState(
            facts["phase"],
            facts["round"],
            tuple(facts["waiting_for"]),
            facts["winning_team"],
            {player["name"]: PlayerState(**player) for player in facts["players"]},
            tuple(UnitState(**u | {"position": tuple(u["position"])}) for u in facts["units"]),
        )

    def wait_until(self, met: Callable[[GameState], bool], seconds: float = 120) -> GameState:
        """Return the first state that meets a condition, or raise, saying who holds things up."""
        deadline = time.monotonic() + seconds
        while not met(state := self.state()):
            if time.monotonic() > deadline:
                raise SdsError(
                    f"After {seconds:g} s the game is in round {state.round}, {state.phase}, "
                    f"waiting for {' and '.join(state.waiting_for) or 'nobody'}."
                )
            time.sleep(_POLL_SECONDS)
        return state

    def wait_for_end(self, seconds: float = 600) -> GameState:
        return self.wait_until(lambda state: state.ended, seconds)

    @refusals()
    def say(self, player: str, text: str) -> None:
        """Type a line into the chat of a seat made here. One that starts with "/" is a command."""
        self._seats.client(player).sendChat(text)

    @refusals()
    def chat(self, player: str) -> list[str]:
        """Every line that a seat made here has heard, each as "Name: text"."""
        return list(json.loads(self._seats.chat(player)))

    def save(self, file: Path) -> None:
        """Write a saved game. MegaMek can load it only if the name ends in `.gz`."""
        self.game.save(str(file.absolute()))

    @refusals()
    def load(self, file: Path) -> None:
        """Load a saved game. Its seats are empty until clients join under their names."""
        self.game.load(str(file.absolute()))

    @refusals()
    def drop(self, player: str) -> None:
        """Cut a player's connection."""
        self.game.drop(player)


@contextmanager
def open_server(
    jvm: Jvm,
    *,
    address: str = LOOPBACK,
    port: int = 0,
    password: str = "",
    manager: str = "",
    nudging: bool = True,
) -> Iterator[Server]:
    """Run a server in a JVM, which can host one game after another.

    Port 0 is any free port. `manager` names a Java subclass of MegaMek's game manager. `nudging`
    wakes MegaMek's packet queue when it has missed a packet.
    """
    try:
        game = jvm.bridge.server.Hosting.open(address, port, password, manager, nudging)
    except Py4JJavaError as error:
        if not error.java_exception.getClass().getName().startswith("java.net."):
            raise
        raise SdsError(
            f"Cannot host on {address}, port {port}: {error.java_exception.getMessage()}. "
            "Choose another port or address."
        ) from None
    try:
        yield Server(jvm, game)
    finally:
        with suppress(Py4JError):  # the JVM may have ended
            game.close()


@contextmanager
def host(
    installation: Installation | None = None, *, flags: Sequence[str] = (), **options: Any
) -> Iterator[Server]:
    """Run a server in a JVM of its own. The options are those of `open_server`."""
    with launch(installation, flags=flags) as jvm, open_server(jvm, **options) as server:
        yield server
