"""Segmented movement: twelve segments in which drive, pilot and gunner each set a pace."""

from collections import Counter
from dataclasses import dataclass, field

from sds.initiative.amendments import FORMS, amend
from sds.initiative.errors import RuleError
from sds.initiative.roster import RefereedUnit, require
from sds.initiative.rounds import TurnStep
from sds.initiative.table import Question, Table

SEGMENTS = 12
TORPEDO_LAUNCH = "torpedo launch"
_ARMS = {TORPEDO_LAUNCH: "torpedoes", "missile launch": "launchers", "cannon fire": "cannons"}
_CREW = "crew"
_ACT, _HOLD = "act", "hold"


def actions(rating: int, segment: int) -> int:
    """How many times a rating acts in a segment."""
    return segment * rating // SEGMENTS - (segment - 1) * rating // SEGMENTS


def attack_die(gunner: int) -> int:
    """The faces of a gunner's Attack Die Bonus."""
    return max(4, (gunner + 1) // 2 * 2)


@dataclass
class _Craft:
    """What a craft has in hand, and has used, this turn."""

    in_control: bool = False
    ready_crew: set[int] = field(default_factory=set)
    used: Counter[str] = field(default_factory=Counter)


def segmented(table: Table) -> None:
    """Run the twelve segments of one turn, and Post 12."""
    if table.declared.rolls:
        raise RuleError("The segmented system rolls no initiative. Leave out the rolls.")
    crafts: dict[tuple[str, str], _Craft] = {}
    for segment in range(1, SEGMENTS + 1):
        fleet = [
            (unit, crafts.get(key := (unit.side, unit.name)) or crafts.setdefault(key, _Craft()))
            for unit in sorted(table.acting, key=lambda unit: "torpedo" in unit.keywords)
        ]
        _move(table, segment, fleet)
        if any("torpedo" in unit.keywords for unit in table.acting):
            note = "Resolve defences, decoys, dodges, jamming and torpedoes that have arrived."
            table.rule(note, phase="torpedo results")
            table.steps[-1] = table.steps[-1]._replace(segment=segment)
        _man_weapons(table, segment, fleet)
        _end_segment(table, segment)
    table.rule(
        "Resolve defences against this turn's missiles, then the missiles. Declare any drive "
        "lowered for the whole of the next turn.",
        phase="post 12",
    )


def _move(table: Table, segment: int, fleet: list[tuple[RefereedUnit, _Craft]]) -> None:
    controlled = []
    for unit, craft in fleet:
        drive = min(unit.drive or 0, unit.drive or 0 if unit.throttle is None else unit.throttle)
        moves = actions(drive, segment)
        craft.in_control |= actions(unit.pilot or 0, segment) > 0
        if moves and craft.in_control:
            craft.in_control = False
            moves -= 1
            controlled.append(unit)
        for _ in range(moves):
            table.steps.append(_movement(unit, "uncontrolled", segment, "one hex forward"))
    table.steps += [
        _movement(unit, "controlled", segment, "one hex forward, one facing or a sideslip")
        for unit in controlled
    ]


def _movement(unit: RefereedUnit, phase: str, segment: int, note: str) -> TurnStep:
    if "torpedo" in unit.keywords:
        note += ", after its target"
    return TurnStep(unit.side, None, unit.name, phase, segment, note=note)


def _man_weapons(table: Table, segment: int, fleet: list[tuple[RefereedUnit, _Craft]]) -> None:
    """Crew act best gunner first. One who holds keeps one action, but not for a torpedo."""
    crew = []
    for unit, craft in fleet:
        for seat, skill in enumerate(unit.gunner):
            fresh = actions(skill, segment) > 0
            if fresh or seat in craft.ready_crew:
                craft.ready_crew.add(seat)
                crew.append((skill, unit, craft, seat, fresh))
    crew.sort(key=lambda member: -member[0])
    for phase in (*_ARMS, _CREW):
        for skill, unit, craft, seat, fresh in crew:
            if not _can_use(unit, craft, phase) or (phase == TORPEDO_LAUNCH and not fresh):
                continue
            who = f"gunner {seat + 1}, " if len(unit.gunner) > 1 else ""
            prompt = f"Segment {segment}, {phase}: {unit.name}, {who}skill {skill}?"
            if table.choose(unit.side, prompt, (_ACT, _HOLD), _ACT) == _HOLD:
                continue
            craft.ready_crew.discard(seat)
            craft.used[phase] += 1
            note = f"{who}skill {skill}, attack die bonus 1D{attack_die(skill)}"
            if phase == _CREW:
                note += f"; {'torpedo, ' if fresh else ''}missiles, cannon; each weapon once a turn"
            table.steps.append(TurnStep(unit.side, None, unit.name, phase, segment, note=note))


def _can_use(unit: RefereedUnit, craft: _Craft, phase: str) -> bool:
    if phase == _CREW:
        return unit.cannons is None and unit.launchers is None and unit.torpedoes is None
    return craft.used[phase] < (getattr(unit, _ARMS[phase]) or 0)


def _end_segment(table: Table, segment: int) -> None:
    """Take losses, damaged drives and launched torpedoes, which count from the next segment."""
    place = f"Round {table.number}, segment {segment}"
    prompt = f"End of segment {segment}: any change? ({FORMS})"
    while table.players and (command := table.players(Question(None, prompt, topic="changes"))):
        lowered = {(unit.side, unit.name): unit.throttle for unit in table.units}
        units = amend(table.units, command, place)
        require(units, ("pilot", "drive"), table.system)
        if any(unit.throttle != lowered.get((unit.side, unit.name)) for unit in units):
            raise RuleError(f"{place}: a drive is lowered by choice only at Post 12, for a turn.")
        table.units = table.acting = units
