"""Turns a person's words into objectives."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sds.battle.naming import NamingError, edge_named, hex_named, units_named
from sds.battle.objective import Aim, Area, Objective
from sds.battle.state import Battle
from sds.battle.unit import Allegiance
from sds.objectives import groups, wording
from sds.objectives.grammar import ObjectiveError, Phrase, parse
from sds.objectives.judge import WHOLE
from sds.objectives.ledger import Statement
from sds.phrases import series

USUAL_RADIUS = 1
OPPOSITE = {"N": "S", "S": "N", "E": "W", "W": "E"}
_FAR, _HOME = ("far", "opposite", "other"), ("home", "own")
_SHARES = {"half": 50, "a third": 33, "2 thirds": 66, "a quarter": 25, "3 quarters": 75}
_AMOUNT = re.compile(
    rf"(?:at least |any )?(?:(?P<percent>\d{{1,3}})%|(?P<count>\d{{1,3}})|"
    rf"(?P<share>{'|'.join(_SHARES)}))(?: of)?(?: |$)"
)
_VALUE = re.compile(r"(?:the )?\b(?:bv|battle value)\b(?: of)?")
_ANYBODY = frozenset(
    [
        "the",
        "of",
        "all",
        "my",
        "our",
        "your",
        "their",
        "its",
        "us",
        "them",
        "everyone",
        "everybody",
        "everything",
        "enemy",
        "enemy's",
        "enemies",
        "unit",
        "units",
        "force",
        "forces",
        "side",
    ]
)


class UnknownUnitError(ObjectiveError):
    """The words name a unit that is not in sight. `ours` says which side was searched."""

    def __init__(self, reason: str, ours: bool) -> None:
        super().__init__(reason)
        self.ours = ours


def is_objective(text: str) -> bool:
    """Whether some words have the form of an objective, whatever they name."""
    try:
        parse(text)
    except ObjectiveError:
        return False
    return True


def preview(text: str) -> str:
    """Say some words back with no battle to look their names up in. Raises `ObjectiveError`."""
    said = []
    for phrase in parse(text):
        objective, names = _outline(phrase, 0)
        edge = f"the {phrase.way} edge" if phrase.way else ""
        areas = [wording.area_words(place, _radius(phrase)) for place in phrase.hexes]
        said.append(wording.sentence(replace(objective, label=" ".join(names)), edge, areas))
    return ", and ".join(said)


def read(statement: Statement, battle: Battle) -> tuple[Objective, ...]:
    """The objectives in some words, as yet without ids. Raises `ObjectiveError`."""
    return tuple(_read(phrase, statement, battle) for phrase in parse(statement.text))


def named_edge(phrase: Phrase) -> str:
    """The edge that a phrase names by the compass, if it does."""
    return "" if phrase.way in ("", *_FAR, *_HOME) else edge_named(phrase.way)


def _read(phrase: Phrase, statement: Statement, battle: Battle) -> Objective:
    objective, names = _outline(phrase, battle.round)
    objective = replace(
        objective,
        ours=statement.ours or phrase.yours,
        player="" if phrase.yours else statement.player,
        text=statement.text,
    )
    if 0 < objective.round < battle.round:
        raise ObjectiveError(f"Round {objective.round} is already over.")
    try:
        places = dict.fromkeys(hex_named(word, battle.board) for word in phrase.hexes)
    except NamingError as error:
        raise ObjectiveError(str(error)) from None
    objective = replace(
        _with_units(objective, names, battle) if names else objective,
        areas=tuple(Area(place, _radius(phrase)) for place in places),
        edge=_edge(phrase, groups.about_ours(objective), battle),
    )
    there_are = len(groups.members(objective, battle))
    counts_units = objective.kind is not Aim.HOLD and groups.all_seen(objective, battle)
    if counts_units and 0 < there_are < objective.count:
        reason = f"That needs {objective.count} units, of only {there_are}."
        raise UnknownUnitError(reason, groups.about_ours(objective))
    return objective


def _radius(phrase: Phrase) -> int:
    return USUAL_RADIUS if phrase.radius is None else phrase.radius


def _outline(phrase: Phrase, now: int) -> tuple[Objective, list[str]]:
    """All that needs no battle, and the words that name its units, if they are not the side."""
    text, count, percent = " ".join(phrase.units), 0, 0
    if amount := _AMOUNT.match(text):
        count = int(amount["count"] or 0)
        percent = int(amount["percent"] or _SHARES.get(amount["share"], 0))
        if not (count or 0 < percent <= WHOLE):
            raise ObjectiveError(f"'{amount[0].strip()}' is not a number of units or a share.")
        text = text[amount.end() :]
    text, by_value = _VALUE.subn("", text)
    if by_value and (count or phrase.kind not in (Aim.DESTROY, Aim.PRESERVE, Aim.SURVIVE)):
        raise ObjectiveError("Battle Value is destroyed or preserved by a share, such as 50%.")
    if not phrase.units and phrase.kind in (Aim.SURVIVE, Aim.ENTER):
        count = 1
    names = [] if _ANYBODY.issuperset(text.split()) else text.split()
    last = phrase.rounds_from_now and max(now - 1, 0) + phrase.rounds_from_now
    objective = Objective(
        "",
        phrase.kind,
        source="words",
        whole_side=not names,
        count=count or phrase.points,
        percent=percent,
        by_value=bool(by_value),
        round=phrase.round or last,
        from_round=phrase.from_round,
    )
    return objective, names


def _with_units(objective: Objective, names: Sequence[str], battle: Battle) -> Objective:
    ours = groups.about_ours(objective)
    what = "friendly unit" if ours == objective.ours else "enemy"
    words = ["all", *names] if objective.count or objective.percent else names
    try:
        named = units_named(words, groups.side(battle, ours), what)
    except NamingError as error:
        raise UnknownUnitError(str(error), ours) from None
    singles = [unit.name for unit in named.units if unit.force not in named.forces]
    return replace(
        objective,
        units=frozenset(unit.id for unit in named.units),
        label=series([*named.forces, *singles]),
        may_be_hidden=bool(named.forces) and battle.rules.double_blind,
    )


def _edge(phrase: Phrase, ours: bool, battle: Battle) -> str:
    """The far edge is opposite the one where the units deploy, or else where their enemy does."""
    if (way := phrase.way) not in (*_FAR, *_HOME):
        return named_edge(phrase)
    own, other = _deployed(battle, ours), _deployed(battle, not ours)
    if not (home := own or OPPOSITE.get(other)):
        raise ObjectiveError(
            f"Nobody deploys on an edge, so I cannot tell which is the {way} one. "
            "Say north, east, south or west."
        )
    return home if way in _HOME else OPPOSITE[home]


def _deployed(battle: Battle, ours: bool) -> str:
    edges = (p.edge for p in battle.players if (p.allegiance is not Allegiance.ENEMY) == ours)
    return next((edge[0] for edge in edges if len(edge) <= 2 and edge[:1] in OPPOSITE), "")
