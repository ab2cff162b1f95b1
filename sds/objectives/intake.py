"""Takes objectives from people, keeps them in the ledger, and says what was understood.

Whatever is said to an enemy is worked out without the units that it cannot see.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from sds.battle.objective import Aim, Objective
from sds.battle.state import Battle
from sds.battle.words import Trait
from sds.objectives import groups, wording
from sds.objectives.grammar import ObjectiveError, parse
from sds.objectives.judge import judge
from sds.objectives.ledger import Ledger, Statement
from sds.objectives.reading import UnknownUnitError, preview, read

MOST_OBJECTIVES = 32


def accept(ledger: Ledger, statement: Statement, battle: Battle | None) -> list[str]:
    """Keep an objective and say it back. With no battle, its names are looked up when the game
    starts. Raises `ObjectiveError`, and then keeps nothing."""
    if len(ledger.told) >= MOST_OBJECTIVES:
        raise ObjectiveError(f"I keep at most {MOST_OBJECTIVES} objectives. Clear them first.")
    reply = _take(ledger, statement, battle)
    ledger.told = tuple(dict.fromkeys((*ledger.told, statement)))
    return reply


def _take(ledger: Ledger, statement: Statement, battle: Battle | None) -> list[str]:
    holder = "Our" if statement.ours else "My" if parse(statement.text)[0].yours else "Your"
    noted = f"{holder} objective is to {preview(statement.text)}."
    if battle is None or (battle.rules.double_blind and not statement.ours):
        _wait(ledger, statement)
        return [noted]
    known = battle if statement.ours else _without_hidden_units(battle)
    try:
        understood = read(statement, known)
    except UnknownUnitError as error:
        if not _may_yet_be_seen(error, battle):
            raise
        _wait(ledger, statement)
        return [f"{noted} I see no such unit yet, and will look for it."]
    try:
        _keep(ledger, read(statement, battle))
    except UnknownUnitError:  # a hidden unit has the same name
        _keep(ledger, understood)
    return [f"{holder} objective is to {wording.describe(one, known)}." for one in understood]


def catch_up(battle: Battle, ledger: Ledger) -> list[str]:
    """Read the words that were waiting, and note new objectives. Returns lines for the team."""
    lines = list(_hear(battle, ledger))
    waiting, ledger.waiting = ledger.waiting, ()
    for statement in waiting:
        try:
            lines += [_announcement(one, battle) for one in _keep(ledger, read(statement, battle))]
        except ObjectiveError as error:
            if _may_yet_be_seen(error, battle):
                _wait(ledger, statement)
            else:
                lines.append(f"I play without the objective '{statement.text[:100]}'. {error}")
    if battle.rules.double_blind:
        ledger.given = tuple(_with_newcomers(one, battle) for one in ledger.given)
    return lines


def clear(ledger: Ledger, ours: bool) -> list[str]:
    """Drop the objectives given in words: for a teammate all, and for an enemy those it gave."""
    texts = {one.text for one in ledger.told if not one.ours}
    ledger.told = tuple(one for one in ledger.told if one.ours and not ours)
    kept = tuple(one for one in ledger.given if not ours and one.text not in texts)
    dropped = {one.id for one in ledger.given if one not in kept}
    ledger.given = kept
    ledger.waiting = tuple(one for one in ledger.waiting if one.ours and not ours)
    ledger.points = {key: of for key, of in ledger.points.items() if key not in dropped}
    ledger.settled = {key: how for key, how in ledger.settled.items() if key not in dropped}
    return [f"I have dropped {'the' if ours else 'your'} objectives that were given in words."]


def listing(battle: Battle, ledger: Ledger, ours: bool) -> list[str]:
    """How each objective stands, for a teammate. An enemy is told only its own words."""
    if ours:
        lines = [wording.report(standing, battle) for standing in judge(battle, ledger)]
        lines += [f"Waiting for a unit to be seen: {preview(one.text)}." for one in ledger.waiting]
        return lines or ["There are no objectives."]
    lines = [f"You have told me: {one.text}" for one in ledger.told if not one.ours]
    return lines or ["You have told me of no objective."]


def _hear(battle: Battle, ledger: Ledger) -> Iterator[str]:
    for objective in battle.objectives:
        if objective.id not in ledger.heard:
            ledger.heard |= {objective.id}
            if objective.kind is Aim.WORDS:
                _wait(ledger, Statement(objective.text, objective.player, objective.ours))
            elif objective.readable and not objective.is_round_limit:
                yield _announcement(objective, battle)
            elif not objective.readable:
                text = wording.describe(objective)[:100]
                yield f"I cannot read the objective '{text}', and play without it."


def _announcement(objective: Objective, battle: Battle) -> str:
    return f"{wording.whose(objective)} is to {wording.describe(objective, battle)}."


def _wait(ledger: Ledger, statement: Statement) -> None:
    ledger.waiting = tuple(dict.fromkeys((*ledger.waiting, statement)))


def _keep(ledger: Ledger, objectives: tuple[Objective, ...]) -> list[Objective]:
    """Give each an id. One that is kept already is not kept twice."""
    for objective in objectives:
        if all(replace(one, id="", text=objective.text) != objective for one in ledger.given):
            taken = {one.id for one in ledger.given}
            name = next(name for number in count(1) if (name := f"words-{number}") not in taken)
            ledger.given += (replace(objective, id=name),)
    return list(objectives)


def _may_yet_be_seen(error: ObjectiveError, battle: Battle) -> bool:
    return isinstance(error, UnknownUnitError) and not error.ours and battle.rules.double_blind


def _without_hidden_units(battle: Battle) -> Battle:
    return replace(battle, units=tuple(u for u in battle.units if Trait.HIDDEN not in u.traits))


def _with_newcomers(objective: Objective, battle: Battle) -> Objective:
    """An objective about a force takes in each of its units that is seen."""
    if not objective.may_be_hidden:
        return objective
    side = groups.side(battle, groups.about_ours(objective))
    forces = {unit.force for unit in side if unit.id in objective.units and unit.force}
    named = {force for force in forces if force in objective.label}
    return replace(objective, units=objective.units | {u.id for u in side if u.force in named})
