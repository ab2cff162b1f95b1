"""Objectives and their standings in words. None says where a unit is."""

from collections.abc import Sequence
from dataclasses import replace

from sds.battle.naming import EDGE_WORDS
from sds.battle.objective import Aim, Objective
from sds.battle.state import Battle
from sds.objectives import groups
from sds.objectives.judge import Standing, Status
from sds.phrases import series

_PHRASES = {
    Aim.DESTROY: "destroy {units}{by}",
    Aim.ROUT: "destroy, cripple or drive off {units}{by}",
    Aim.PRESERVE: "keep {units} alive{until}",
    Aim.SURVIVE: "keep {units} on the field{until}",
    Aim.REACH: "get {units} off {edge}{start}{by}",
    Aim.STOP: "keep {units} from leaving by {edge}{until}",
    Aim.ENTER: "get {units} to {areas}{by}",
    Aim.HOLD: "hold {areas} for {points}{by}",
    Aim.TAKE: "control {areas} at the end of {end}",
    Aim.OUTWEIGH: "have {percent}% of the enemy's Battle Value{by}",
    Aim.WAIT: "last until the end of {end}",
}


def describe(objective: Objective, battle: Battle | None = None) -> str:
    """An objective as its holder would say it, such as "destroy Atlas AS7-D by round 8"."""
    if not objective.readable:
        return objective.text or str(objective.kind)
    if objective.parts:
        parts, count = [describe(part, battle) for part in objective.parts], objective.count
        if objective.kind is Aim.NOT:
            return f"avoid this: {parts[0]}"
        if count in (0, 1, len(parts)):
            return (", or " if count == 1 else ", and ").join(parts)
        return f"do {count} of these: {'; '.join(parts)}"
    if not (objective.label or objective.whole_side) and battle:
        names = [unit.name for unit in groups.members(objective, battle)]
        objective = replace(objective, label=series(names) if names else "")
    edge = f"the {EDGE_WORDS[objective.edge]} edge" if objective.edge else ""
    return sentence(objective, edge, [area_words(a.hex, a.radius) for a in objective.areas])


def sentence(objective: Objective, edge: str, areas: Sequence[str]) -> str:
    """An objective that has no parts, given the words for its places."""
    last, first, points = objective.round, objective.from_round, objective.count
    return _PHRASES[objective.kind].format(
        units=_units(objective),
        edge=edge or "any edge",
        areas=series(areas) if areas else "",
        points=f"{points} point{'s' * (points > 1)}" if points else "more points than the enemy",
        percent=objective.percent,
        start=f" from round {first} on{',' * bool(last)}" if first else "",
        by=f" by round {last}" if last else "",
        until=f" until the end of round {last}" if last else "",
        end=f"round {last}" if last else "the game",
    )


def area_words(place: object, radius: int) -> str:
    return f"{place} (within {radius})" if radius else str(place)


def whose(objective: Objective) -> str:
    """Whose objective it is, as the start of a sentence."""
    if objective.ours:
        return "Our objective"
    return f"{objective.player or 'The enemy'}'s objective"


def progress(standing: Standing) -> str:
    """How far an objective has come, such as "1 of 2" or "met in round 6"."""
    if standing.status is not Status.OPEN:
        return f"{standing.status} in round {standing.round}"
    objective = standing.objective
    if objective.by_value or objective.kind is Aim.OUTWEIGH:
        return f"{standing.have}% of {standing.need}%"
    if objective.kind in (Aim.PRESERVE, Aim.SURVIVE, Aim.STOP):
        return f"{standing.have} so far, and {standing.need} needed"
    return f"{standing.have} of {standing.need}"


def report(standing: Standing, battle: Battle) -> str:
    """One line for chat."""
    objective = standing.objective
    return f"{whose(objective)}, to {describe(objective, battle)}: {progress(standing)}."


def _units(objective: Objective) -> str:
    name, friendly = objective.label, groups.about_ours(objective) == objective.ours
    if not name:
        side = "the side's units" if friendly else "the enemy's units"
        name = side if objective.whole_side else "certain units"
    if objective.by_value:
        return f"{objective.percent or 100}% of the Battle Value of {name}"
    if objective.count and objective.count != len(objective.units):
        return f"{objective.count} of {name}"
    return f"{objective.percent}% of {name}" if objective.percent else name
