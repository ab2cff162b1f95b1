"""What to call a game's two sides and its units. No two units get one name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sds.battle.hexes import Hex
from sds.phrases import series
from sds.wire.recording import Recording
from sds.wire.v1 import battle_pb2, bot_pb2

_DUPLICATE_NUMBER = re.compile(r" #(\d{1,4})$")
_BEFORE_A_NAME = "at|kick|punch|push|brush|club|spot|charge|upon|down|on|with"
_MARK_LENGTH = 3
_CREWED = ("mek", "vehicle", "vtol", "aero")


def is_enemy(unit: battle_pb2.Unit) -> bool:
    return unit.allegiance == battle_pb2.ALLEGIANCE_ENEMY


def is_fighting(unit: battle_pb2.Unit) -> bool:
    """Whether a unit is still in the game, and is more than a pilot on foot."""
    return unit.kind != "pilot" and not unit.HasField("removal")


def hex_of(unit: battle_pb2.Unit) -> Hex | None:
    """Where a unit is, if it is on the board."""
    there = unit.HasField("stance") and not unit.HasField("removal")
    return Hex(unit.stance.hex.x, unit.stance.hex.y) if there else None


@dataclass(frozen=True)
class ReportNames:
    """`ours` is the bot's side, allies included. The units' names and marks are by id."""

    ours: str
    theirs: str
    units: dict[int, str]
    marks: dict[int, str] = field(default_factory=dict)
    """The few letters on each token."""
    recorded: dict[int, str] = field(default_factory=dict)
    """The names that the recording uses, which twins may share."""

    def of_side(self, enemy: bool) -> str:
        return self.theirs if enemy else self.ours

    def reworded(self, text: str, narrow: Callable[[Sequence[int]], Sequence[int]]) -> str:
        """The bot's own words, with the report's names. For each name in turn, `narrow` is given
        the units that bear it, and returns those that may be meant."""

        def name(found: re.Match[str]) -> str:
            meant = narrow(self._bearers[found[2]])
            return found[1] + (" or ".join(self.units[unit] for unit in meant) or found[2])

        return self._mention.sub(name, text) if self._bearers else text

    @cached_property
    def _bearers(self) -> dict[str, list[int]]:
        bearers = defaultdict(list)
        for unit, name in self.recorded.items():
            if name:
                bearers[name].append(unit)
        return bearers

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        names = "|".join(map(re.escape, sorted(self._bearers, key=len, reverse=True)))
        return re.compile(rf"(^|\b(?:{_BEFORE_A_NAME}) )({names})(?=$|[ ,])")


@dataclass(frozen=True)
class _Entrant:
    name: str
    owner: str
    enemy: bool
    on_foot: bool
    came_from: int | None = None
    """The machine that an ejected pilot left, where the recording tells."""

    @property
    def design(self) -> str:
        return _DUPLICATE_NUMBER.sub("", self.name)


def names_in(recording: Recording) -> ReportNames:
    """A name gains its owner's where another owner has that design. Twins are numbered, and an
    ejected pilot is named after the machine."""
    player = recording.player or "SDS"
    entrants = _entrants(recording, player)
    machines = {number: one for number, one in entrants.items() if not one.on_foot}
    owners, numbers = defaultdict(set), _twin_numbers(machines)
    for one in machines.values():
        owners[one.design].add(one.owner)
    units = {}
    for number, one in machines.items():
        whose = f"{one.owner}'s " * (len(owners[one.design]) > 1)
        units[number] = whose + one.design + (f" #{numbers[number]}" if number in numbers else "")
    marks, strays = _marks(machines, numbers), Counter[str]()
    for number, one in entrants.items():
        if one.came_from is not None:
            units[number] = f"Pilot of {units[one.came_from]}"
        elif one.on_foot:
            strays[one.owner] += 1
            units[number] = f"{one.owner}'s pilot #{strays[one.owner]}"
    allies = (one.owner for one in machines.values() if not one.enemy)
    enemies = dict.fromkeys(one.owner for one in machines.values() if one.enemy)
    return ReportNames(
        series(dict.fromkeys((player, *allies))),
        series(enemies or ["the enemy"]),
        units,
        marks,
        {number: one.name for number, one in entrants.items()},
    )


def renamed(
    events: Iterable[bot_pb2.Activation | bot_pb2.Instruction], names: ReportNames
) -> Iterator[bot_pb2.Activation | bot_pb2.Instruction]:
    """A recording's events, with each unit under the name that tells it apart."""
    for event in events:
        if isinstance(event, bot_pb2.Activation):
            rename(event, names)
        yield event


def rename(turn: bot_pb2.Activation, names: ReportNames) -> None:
    for unit in turn.request.battle.units:
        unit.name = names.units[unit.id]


def _entrants(recording: Recording, player: str) -> dict[int, _Entrant]:
    entrants: dict[int, _Entrant] = {}
    earlier: Sequence[battle_pb2.Unit] = ()
    for turn in recording.activations():
        battle = turn.request.battle
        for unit in battle.units:
            if unit.id in entrants:
                continue
            owner = player if unit.allegiance == battle_pb2.ALLEGIANCE_OWN else unit.owner
            if owner == player and unit.allegiance != battle_pb2.ALLEGIANCE_OWN:
                owner = f"the other {player}"  # MegaMek lets two players share a name
            owner = owner or ("the enemy" if is_enemy(unit) else "an ally")
            on_foot, machine = unit.kind == "pilot", None
            if on_foot:
                taken = {one.came_from for one in entrants.values()}
                machine = _machine_of(unit, [u for u in earlier if u.id not in taken], battle)
            entrants[unit.id] = _Entrant(unit.name, owner, is_enemy(unit), on_foot, machine)
        earlier = battle.units
    return entrants


def _machine_of(
    pilot: battle_pb2.Unit, earlier: Sequence[battle_pb2.Unit], battle: battle_pb2.Battle
) -> int | None:
    """The one machine of a new pilot's owner that has just been lost, or was lost beside them."""
    emptied = {
        unit.id
        for unit in battle.units
        if "abandoned" in unit.traits
        or (unit.HasField("removal") and unit.removal.cause != "retreated")
    }
    found = [
        unit
        for unit in earlier
        if unit.id in emptied and unit.owner == pilot.owner and unit.kind in _CREWED
        if is_fighting(unit) and "abandoned" not in unit.traits
    ]
    if len(found) > 1 or battle.rules.double_blind:
        landed = hex_of(pilot)
        found = [u for u in found if landed and (at := hex_of(u)) and at.distance(landed) <= 1]
    return found[0].id if len(found) == 1 else None


def _twin_numbers(machines: Mapping[int, _Entrant]) -> dict[int, int]:
    """One owner's units of one design keep MegaMek's numbers, if those tell them apart."""
    twins = defaultdict(list)
    for number, one in machines.items():
        twins[one.owner, one.design].append(number)
    numbers: dict[int, int] = {}
    for group in (group for group in twins.values() if len(group) > 1):
        found = (_DUPLICATE_NUMBER.search(machines[number].name) for number in group)
        given = [int(each[1]) if each else 1 for each in found]
        told_apart = len(set(given)) == len(group)
        numbers |= zip(group, given if told_apart else range(1, len(group) + 1), strict=True)
    return numbers


def _marks(machines: Mapping[int, _Entrant], numbers: Mapping[int, int]) -> dict[int, str]:
    """No two tokens of one side are alike, and a twin's has its number where that is free."""
    marks, taken = {}, set()
    for unit, one in sorted(machines.items(), key=lambda entry: entry[0] not in numbers):
        letters = re.sub(r"[\W_]", "", one.design)
        number = numbers.get(unit, 0)
        while True:
            digits = str(number or "")
            mark = letters[: max(_MARK_LENGTH - len(digits), 1)] + digits
            if (one.enemy, mark) not in taken:
                break
            number = max(number + 1, 2)
        taken.add((one.enemy, mark))
        marks[unit] = mark
    return marks
