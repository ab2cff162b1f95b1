"""Reads the forces, units, hexes and edges that a player names."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from sds.battle.board import Board
from sds.battle.hexes import Hex
from sds.battle.unit import Unit
from sds.battle.words import Kind, LoadTrait, Motive, Trait
from sds.errors import SdsError

EDGE_WORDS = {"N": "north", "S": "south", "W": "west", "E": "east", "NEAREST": "nearest"}
"""In the order in which Princess numbers them."""

_JOINERS = ("and", "&", "+", "plus", "or", "nor")
_EXCEPT = ("except", "but")
_EVERY = ("all", "both", "every", "any")
_ARTICLES = ("the", "that", "those", "this", "these", "a", "an", "of", "my", "our", "your")
_IDLE_WORDS = (*_ARTICLES, *_EVERY, "their", "enemy", "lance", "star", "force", "unit", "id", "one")
_NO_NAME_ALONE = {"attack", "standard", "is"}
_LISTED = 8
_LONGEST_NAME = 12  # in words
_SHORTEST_STEM = 3
_SHORTEST_CLIPPING = 4


class NamingError(SdsError):
    """Why some words name nothing, or too much, for the player who wrote them."""


class Named(NamedTuple):
    """Every unit that some words name, and the forces that they name as a whole."""

    forces: tuple[str, ...]
    units: tuple[Unit, ...]


def has_artillery(unit: Unit) -> bool:
    return any(LoadTrait.ARTILLERY in load.traits for gun in unit.weapons for load in gun.loads)


def _of_kind(*kinds: Kind) -> Callable[[Unit], bool]:
    return lambda unit: unit.kind in kinds


def _weighing(least: float, most: float) -> Callable[[Unit], bool]:
    return lambda unit: unit.kind is Kind.MEK and least <= unit.tons <= most


_SORTS: dict[str, Callable[[Unit], bool]] = {
    "mek mech battlemech battlemek": _of_kind(Kind.MEK),
    "tank vehicle vee": _of_kind(Kind.VEHICLE),
    "vtol helicopter chopper helo heli copter gunship": _of_kind(Kind.VTOL),
    "infantry troop trooper soldier grunt pbi": _of_kind(Kind.INFANTRY, Kind.BATTLE_ARMOR),
    "ba battlearmor suit toad": _of_kind(Kind.BATTLE_ARMOR),
    "proto protomek protomech": _of_kind(Kind.PROTOMEK),
    "turret emplacement": _of_kind(Kind.TURRET),
    "fighter aero aerospace aircraft plane jet": _of_kind(Kind.AERO),
    "artillery arty gun battery howitzer": has_artillery,
    "hover hovercraft hovertank": lambda unit: unit.mobility.mode is Motive.HOVER,
    "crippled cripple": lambda unit: Trait.CRIPPLED in unit.traits,
}
_LOOSE_SORTS: dict[str, Callable[[Unit], bool]] = {
    "light": _weighing(0, 35),
    "medium": _weighing(40, 55),
    "heavy": _weighing(60, 75),
    "assault": _weighing(80, 200),
    "armor": _of_kind(Kind.VEHICLE),
    "transport apc": lambda unit: bool(unit.can_load) and unit.kind is not Kind.MEK,
}
"""Words that are often in a design's name too. Either meaning counts."""
_SORT_OF, _LOOSE_SORT_OF = (
    {word: test for words, test in sorts.items() for word in words.split()}
    for sorts in (_SORTS, _LOOSE_SORTS)
)
_MASS_NOUNS = ("infantry", "artillery", "arty", "armor", "ba", "aero", "aircraft", "crippled")


def words_of(text: str) -> list[str]:
    """Lower-case words. What stands in double quotes is one word, and keeps its quotes."""
    text = text.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    found = (word.rstrip(".!?") for word in re.findall(r'"[^"]+"|[^\s:,;"]+', text))
    return [word for word in found if word]


def is_hex(word: str) -> bool:
    return bool(re.fullmatch(r"\d{4}|\d{6}", word, re.ASCII))


def hex_named(word: str, board: Board) -> Hex:
    """A hex by its printed number, which has three digits a half on a very large map."""
    if not is_hex(word):
        raise NamingError(f"'{word[:20]}' is not a hex. Write its number, as in 0712.")
    half = len(word) // 2
    place = Hex(int(word[:half]) - 1, int(word[half:]) - 1)
    if place not in board:
        last = Hex(board.width - 1, board.height - 1)
        raise NamingError(f"There is no hex {word}: the map runs from 0101 to {last}.")
    return place


def edge_named(word: str) -> str:
    """An edge by name, initial, or Princess's number for it."""
    for number, (edge, name) in enumerate(EDGE_WORDS.items()):
        if word in (edge.lower(), name, f"{name}ern", f"{name}ward", f"{name}wards", str(number)):
            return edge
    raise NamingError(f"'{word[:20]}' is not an edge. Choose north, east, south, west or nearest.")


def units_named(words: Sequence[str], units: Sequence[Unit], what: str) -> Named:
    """Read a list of forces, kinds, names and ids, less any that follow "except".

    `what` says in a refusal which units were searched, as in "enemy" or "unit of mine".
    """
    cut = next((at for at, word in enumerate(words) if word in _EXCEPT), None)
    if cut is None:
        return _listed(words, units, what)
    whole = Named(forces_of(units), tuple(units))
    kept = whole if _is_everybody(words[:cut]) else _listed(words[:cut], units, what)
    dropped = _listed(words[cut + 1 :], units, what).units
    left = tuple(unit for unit in kept.units if unit not in dropped)
    if not left:
        raise NamingError("That leaves no unit.")
    return Named(tuple(f for f in kept.forces if f not in forces_of(dropped)), left)


def may_name(word: str, units: Sequence[Unit]) -> bool:
    """Whether a word can be a part of what `units_named` reads."""
    if word in (*_JOINERS, *_EXCEPT, *_IDLE_WORDS):
        return True
    forms = _singulars(_plain(word))
    sort = any(form in _SORT_OF or form in _LOOSE_SORT_OF for form in forms)
    return sort or any(_answers_to(unit, part) for part in _parts([word]) for unit in units)


def name_words(units: Sequence[Unit]) -> set[str]:
    """The words that a slip of the finger may have been aimed at."""
    kinds = {*_SORT_OF, *(f"{word}s" for word in _SORT_OF)}
    return kinds.union(*map(_own_words, units))


def forces_of(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(unit.force for unit in units if unit.force))


def _is_everybody(words: Sequence[str]) -> bool:
    general = ("everyone", "everybody", "everything", "anything", "anyone", "units", "forces")
    return all(word in (*_IDLE_WORDS, *general) for word in words)


def _listed(words: Sequence[str], units: Sequence[Unit], what: str) -> Named:
    """Each name is as long as it can be, and may itself hold an "and"."""
    found: list[Named] = []
    rest, joined = list(words), True
    while rest:
        if rest[0] in _JOINERS:
            rest, joined = rest[1:], True
            continue
        phrase = rest[: next((at for at, w in enumerate(rest) if w in _JOINERS), len(rest))]
        for length in range(min(len(rest), _LONGEST_NAME), 0, -1):
            alone = joined and (length == len(rest) or rest[length] in _JOINERS)
            if (alone or _opens_a_name(rest[:length], units)) and (
                named := _one_name(rest[:length], units)
            ):
                found.append(named)
                rest, joined = rest[length:], False
                break
        else:
            raise _unknown(phrase, units, what)
    if not found:
        raise NamingError("Name a unit.")
    forces = dict.fromkeys(force for named in found for force in named.forces)
    return Named(tuple(forces), tuple(dict.fromkeys(u for named in found for u in named.units)))


def _opens_a_name(words: Sequence[str], units: Sequence[Unit]) -> bool:
    """Names with nothing between them must each be given from the start, so that "SRM carrier"
    is never an SRM platoon and an LRM carrier."""
    first = next((part for part in _parts(words) if part not in _IDLE_WORDS), "")
    return any(first in (str(u.id), *_parts([u.name])[:1], *_parts([u.force])[:1]) for u in units)


def _one_name(words: Sequence[str], units: Sequence[Unit]) -> Named | None:
    """A force or a unit by its whole name, or else the units that every word fits."""
    text, parts = " ".join(words), _parts(words)
    bare = [part for part in parts if part not in _IDLE_WORDS]
    if re.fullmatch(r"#\d+", text):
        return _found([unit for unit in units if text == f"#{unit.id}"], text)
    forces = [force for force in forces_of(units) if _quoted(force) == text]
    forces = forces or [force for force in forces_of(units) if _parts([force]) == parts]
    forces = forces or [force for force in forces_of(units) if _parts([force]) == bare]
    if forces:
        return Named(tuple(forces), tuple(unit for unit in units if unit.force in forces))
    exact = [unit for unit in units if bare == [str(unit.id)]]
    exact = exact or [unit for unit in units if _parts([unit.name]) in (parts, bare)]
    every = any(part in _EVERY for part in parts)
    if exact or set(bare) <= _NO_NAME_ALONE:
        return _found(exact, text, every)
    if owned := [unit for unit in units if _parts([unit.owner]) == bare]:
        return _found(owned, text, several=True)
    if "battle armor" in (joined := " ".join(bare)):
        bare = joined.replace("battle armor", "ba").split()
    fitting = [unit for unit in units if all(_fits(unit, part) for part in bare)]
    forces = [force for force in forces_of(units) if set(bare) <= set(_parts([force]))]
    if len(forces) == 1 and all(unit.force in forces for unit in fitting):
        return Named(tuple(forces), tuple(fitting))
    spelt_out = all(bare[-1] in _own_words(unit) for unit in fitting)
    plural = bare[-1] in _MASS_NOUNS or (len(_singulars(bare[-1])) > 1 and not spelt_out)
    return _found(fitting, text, every or plural)


def _found(units: Sequence[Unit], text: str, several: bool = False) -> Named | None:
    """The living outrank the lost."""
    units = [unit for unit in units if unit.in_play] or units
    if len(units) > 1 and not several:
        choices = " or ".join(f"{unit.name} (id {unit.id})" for unit in units[:_LISTED])
        raise NamingError(f"'{text[:60]}' could be {choices}.")
    return Named((), tuple(units)) if units else None


def _unknown(words: Sequence[str], units: Sequence[Unit], what: str) -> NamingError:
    text = " ".join(words)[:60]
    forces = forces_of([unit for unit in units if unit.in_play])
    names = [f"{unit.name} (id {unit.id})" for unit in units if unit.in_play]
    if len(forces) + len(names) > _LISTED:
        names = get_close_matches(text.title(), names, _LISTED // 2, cutoff=0)
    choices = ", ".join([*forces[:_LISTED], *names])
    return NamingError(f"No {what} is called '{text}'." + f" Choose from: {choices}." * bool(names))


def _fits(unit: Unit, word: str) -> bool:
    forms = _singulars(word)
    if sort := next((_SORT_OF[form] for form in forms if form in _SORT_OF), None):
        return sort(unit) or word in (*_parts([unit.name])[:1], *_parts([unit.force]))
    if sort := next((_LOOSE_SORT_OF[form] for form in forms if form in _LOOSE_SORT_OF), None):
        weighs = (
            word not in _LOOSE_SORT_OF and unit.kind is not Kind.MEK and "transport" not in forms
        )
        return sort(unit) or (_answers_to(unit, word) and not weighs)
    return _answers_to(unit, word)


def _answers_to(unit: Unit, word: str) -> bool:
    """By a word of its name, or as players shorten one: Hunch, Hunchie, T-Bolt."""
    if any(form in _own_words(unit) for form in _singulars(word)):
        return True
    name = _parts([unit.name])
    chassis = ["".join(name[:length]) for length in (1, 2)]
    stem = re.sub(r"(ie|y)$", "", word)
    shortest = _SHORTEST_STEM if stem != word else _SHORTEST_CLIPPING
    return any(
        (len(stem) >= shortest and whole.startswith(stem))
        or (len(word) > _SHORTEST_CLIPPING and word[0] == whole[:1] and whole.endswith(word[1:]))
        for whole in chassis
    )


def _own_words(unit: Unit) -> set[str]:
    """A model such as HBK-4G answers to each half too."""
    halves = _parts(unit.name.split("-"))
    return {*_parts([unit.name, unit.force, unit.owner]), *halves, str(unit.id)}


def _singulars(word: str) -> list[str]:
    if word.endswith("ies"):
        return [word, word[:-3] + "y", word[:-1]]
    return [word, word[:-1], word.removesuffix("es")] if word.endswith("s") else [word]


def _parts(words: Sequence[str]) -> list[str]:
    """Words without their brackets and other marks."""
    pieces = re.split(r'[\s:,;"()\[\]/]+', " ".join(words).casefold())
    return [plain for piece in pieces if (plain := _plain(piece))]


def _plain(word: str) -> str:
    return re.sub(r"'s$|[-'#.!?]", "", word).replace("armour", "armor")


def _quoted(name: str) -> str:
    return '"' + " ".join(name.casefold().replace('"', "").split()) + '"'
