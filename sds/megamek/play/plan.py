"""What the player asked for, and who hears what comes of it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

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
    recording: Path | None = None

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"


class Audience(Protocol):
    def news(self, line: str) -> None: ...

    def turn(self, activation: bot_pb2.Activation) -> None: ...

    def forces(self, statuses: list[bot_pb2.ForceStatus]) -> None: ...
