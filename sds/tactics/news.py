"""What an ally says unasked: a change of tactic, or an order that it can no longer carry out."""

from collections.abc import Container, Iterator

from sds.battle.unit import Unit
from sds.objectives import wording
from sds.objectives.judge import score
from sds.tactics import obedience
from sds.tactics.changes import why_changed
from sds.tactics.command import Command
from sds.tactics.intent import Station
from sds.tactics.memory import Told
from sds.tactics.obedience import Pathfinder
from sds.tactics.precedence import LOST

_VERDICTS = {1.0: "won", 0.5: "drawn", 0.0: "lost"}


def gather(command: Command, pathfinder: Pathfinder) -> list[str]:
    """What the team has not yet been told. The memory then has it as told."""
    if not command.settings.talks:
        return []
    before = command.memory.told
    note_as_told(command, pathfinder)
    now, lines = command.memory.told, []
    for force in command.statuses():
        earlier = before.tactics.get(force.name, force.opening)
        if now.tactics.get(force.name) not in (None, earlier) and force.cause != LOST:
            why = why_changed(earlier, force.opening, force.cause)
            lines.append(f"{force.name} changes to {force.tactic}: {why}.")
    return [*lines, *(line for line in now.lapses if line not in before.lapses)]


def of_objectives(command: Command, settled_before: Container[str]) -> list[str]:
    """A line for each objective that has just been won or lost."""
    settled = command.memory.objectives.settled
    return [
        f"{'Won' if standing.won else 'Lost'}. {wording.report(standing, command.battle)}"
        for standing in (command.standings if settled and command.settings.talks else ())
        if standing.objective.id in settled
        and standing.objective.id not in settled_before
        and not standing.objective.is_round_limit
    ]


def verdict(command: Command) -> str:
    """How the objectives that MegaMek does not judge have come out for the side, or nothing while
    they are open."""
    aims = command.standings if command.settings.talks else ()
    result = score([each for each in aims if not each.objective.ends_game])
    return "" if result is None else _VERDICTS[result]


def note_as_told(command: Command, pathfinder: Pathfinder) -> None:
    """An order's reply has said what changed and who cannot obey, so that is no news later."""
    alive = [unit for unit in command.battle.own if unit.in_play and unit.force]
    played = {unit.force for unit in alive if not obedience.princess_moves(unit)}
    lapses = (line for unit in alive for line in _lapses(unit, command, pathfinder))
    command.memory.told = Told(
        {force.name: str(force.tactic) for force in command.statuses() if force.name in played},
        tuple(dict.fromkeys(lapses)),
    )


def _lapses(unit: Unit, command: Command, pathfinder: Pathfinder) -> Iterator[str]:
    battle, orders = command.battle, command.orders_for(unit)
    target = battle.by_id.get(orders.focus) if orders.focus is not None else None
    if target and not target.in_play:
        yield f"{target.name} is out of the game, so I choose my own target."
    yield from (
        f"The building in {place} is down."
        for place in orders.buildings
        if place not in command.ordered_buildings()
    )
    if orders.shelling and obedience.cannot_shell(unit):
        yield f"{unit.name} has no shells left for its fire mission."
    if not (orders.directs and unit.on_board) or obedience.princess_moves(unit):
        return
    reason = None if orders.flee else obedience.must_leave(command, unit)
    if orders.flee:
        reason = obedience.cannot_move(unit) or pathfinder.no_way_out(battle, unit, orders.flee)
    elif orders.waypoints:
        reason = reason or pathfinder.no_way_to(battle, unit, orders.waypoints[:1])
    elif orders.follow or orders.station:
        reason = reason or obedience.cannot_move(unit)
    leaders = [battle.by_id[number] for number in orders.follow if number in battle.by_id]
    if reason:
        yield f"{unit.name} can no longer obey: it {reason}."
    elif orders.follow and not any(leader.on_board for leader in leaders):
        yield f"{unit.force} has nobody left to keep with, and fights on."
    elif orders.station is Station.REAR and not command.intent(unit).goal:
        yield f"{unit.force} has nobody left to stay behind, and fights on."
