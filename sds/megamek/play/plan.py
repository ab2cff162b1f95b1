"""What the player asked for, and who hears what comes of it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from sds.megamek.play.keeping import Recordings
from sds.megamek.play.summary import Summary
from sds.megamek.play.warming import Warming
from sds.rosters import RosterForce
from sds.wire.v1 import battle_pb2, bot_pb2


@dataclass(frozen=True)
class Plan:
    """One seat. `mission` adds to any that a Princess has left for it."""

    host: str
    port: int
    name: str
    service: str = ""
    token: str = field(default="", repr=False)
    authority: Path | None = None
    deadline: float = 30.0
    team: int | None = None
    edge: str = ""
    forces: tuple[RosterForce, ...] = ()
    commanders: tuple[str, ...] = ()
    settings: bot_pb2.Settings = field(default_factory=bot_pb2.Settings)
    mission: battle_pb2.Mission = field(default_factory=battle_pb2.Mission)
    mul: str | None = None
    """The XML that `forces` were read from, if they came from a .mul file."""
    recordings: Recordings | None = None
    warming: Warming | None = None
    """The service's warming up, if it runs in this process. Turns wait for it."""
    wait: float = 0.0
    """For how many seconds to wait for a host."""
    stay: bool = False
    """Whether to play the next game too."""
    morale: bool = True
    """Whether to give a hopeless battle up."""
    objectives: tuple[str, ...] = ()
    """The bot's own, in words."""

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"


@dataclass(frozen=True)
class SeatedGame:
    """One seat's part in one game."""

    seat: str
    recording: Path | None
    counted: Summary = field(default_factory=Summary)


class Audience(Protocol):
    def news(self, line: str) -> None: ...

    def intention(self, line: str) -> None:
        """A line that may give away the bot's units or plans, and so is not for its enemy."""

    def turn(self, activation: bot_pb2.Activation) -> None: ...

    def forces(self, statuses: list[bot_pb2.ForceStatus]) -> None: ...

    def game_over(self, game: SeatedGame) -> None: ...
