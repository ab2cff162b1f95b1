"""MegaMek's answers for a position, and how SDS's moves of today compare with them."""

import base64
import json
import lzma
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sds.battle.flight import moves_of
from sds.battle.moves import Moves, occupancy
from sds.battle.poses import Pace
from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.wire.requests import decode_battle
from sds.wire.v1 import battle_pb2
from tools.perft.omissions import omission

SAMPLE = Path(__file__).resolve().parents[2] / "tests" / "planner" / "perft.jsonl.xz"
MOVER = 1
"""The id of the unit whose moves are counted."""
_GAITS = dict(zip(Pace, ("walk", "walk", "run", "jump", "jump"), strict=True))


class End(NamedTuple):
    """Where and how a move ends."""

    hex: str
    facing: int
    elevation: int
    gait: str

    @staticmethod
    def read(text: str) -> "End":
        place, facing, elevation, gait = text.split()
        return End(place, int(facing), int(elevation), gait)


@dataclass(frozen=True)
class Count:
    """One unit in one position, with MegaMek's answers."""

    design: str
    unit_class: str
    state: str
    position: str
    """A Battle in base 64."""
    plain: list[str]
    """The ends of the paths that SDS should find."""
    other: list[str]
    """The other ends that MegaMek allows."""

    def __str__(self) -> str:
        return f"{self.design} ({self.unit_class}), {self.state}, in {self.unit.at.hex}"

    @cached_property
    def battle(self) -> Battle:
        return decode_battle(battle_pb2.Battle.FromString(base64.b64decode(self.position)))

    @property
    def unit(self) -> Unit:
        return self.battle.by_id[MOVER]

    @cached_property
    def moves(self) -> Moves:
        board, everyone = self.battle.board, (*self.battle.friends, *self.battle.enemies)
        return moves_of(board, self.unit, occupancy(board, self.unit, everyone))

    def ends(self) -> list[End]:
        """Where each of SDS's moves ends."""
        board, height = self.battle.board, self.unit.height
        fields = self.moves.poses[["hex", "facing", "top", "prone", "pace"]].tolist()
        places = {index: board.hex_at(index) for index, *_ in fields}
        names = {index: (str(place), board[place].level) for index, place in places.items()}
        return [
            End(names[at][0], facing, top - height * (not prone) - names[at][1], _GAITS[pace])
            for at, facing, top, prone, pace in fields
        ]

    def verdicts(self) -> dict[str, list[End]]:
        """Each end as "same", "illegal", "missed", or under the reason that SDS leaves it out.

        A walk may stand in for a run. A miss is judged by hex, facing and gait, since a flier
        weighs only a few heights; and a squad's by hex, since it has no facing.
        """
        squad, ours = self.unit.can.squad, set(self.ends())
        plain = set(map(End.read, self.plain))
        legal = plain | set(map(End.read, self.other))

        def place(end: End, gait: str) -> tuple[str, int, str]:
            return (end.hex, 0, "jump" * (gait == "jump")) if squad else (end.hex, end.facing, gait)

        found = {place(end, end.gait) for end in ours}
        found |= {place(end, "run") for end in ours if end.gait == "walk"}
        verdicts = defaultdict(list)
        for end in sorted(ours):
            allowed = end in legal or (end.gait == "run" and end._replace(gait="walk") in legal)
            verdicts["same" if allowed else "illegal"].append(end)
        for end in sorted(end for end in plain if place(end, end.gait) not in found):
            verdicts[omission(self.battle, self.unit, end.hex, end.gait) or "missed"].append(end)
        return verdicts


def read_counts(file: Path = SAMPLE) -> list[Count]:
    with lzma.open(file, "rt", encoding="utf-8") as lines:
        return [Count(**json.loads(line)) for line in lines]


def write_counts(counts: Iterable[Count], file: Path = SAMPLE) -> None:
    with lzma.open(file, "wt", encoding="utf-8") as lines:
        lines.writelines(json.dumps(asdict(count)) + "\n" for count in counts)
