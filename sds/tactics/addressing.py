"""Reads the forces, units, hexes and edges that a player's order names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from sds.battle.hexes import Hex
from sds.battle.state import Battle
from sds.battle.unit import Allegiance, Unit
from sds.errors import SdsError

_EVERYONE = ("", "all", "everyone")
_PRINCESS_EDGES = ("N", "S", "W", "E", "NEAREST")
_EDGE_WORDS = {"north": "N", "south": "S", "west": "W", "east": "E", "nearest": "NEAREST"}
_LISTED = 8


class OrderError(SdsError):
    """Why an order is not taken, in words for the player who gave it."""


@dataclass(frozen=True, slots=True)
class Addressee:
    """The whole side, one force, or one unit."""

    name: str
    units: tuple[Unit, ...]
    force: str | None = None
    unit: int | None = None


def words_of(text: str) -> list[str]:
    """Lower-case words. Princess's commands put colons between them."""
    return re.sub(r"[:,]", " ", text).casefold().split()


def addressee(words: Sequence[str], battle: Battle) -> Addressee:
    own = tuple(unit for unit in battle.own if unit.force)
    if " ".join(words) in _EVERYONE:
        return Addressee("Every force", own)
    forces = list(dict.fromkeys(unit.force for unit in own))
    named = [force for force in forces if words_of(force) == list(words)]
    if not named and not _matching(words, own):
        named = [force for force in forces if _mentions(force, words)]
    if len(named) == 1:
        return Addressee(named[0], tuple(u for u in own if u.force == named[0]), force=named[0])
    unit = _one(words, own, "of my units or forces", forces)
    return Addressee(unit.name, (unit,), unit=unit.id)


def enemy_named(words: Sequence[str], battle: Battle) -> Unit:
    if not words:
        raise OrderError("Name an enemy, or give its id.")
    enemy = _one(
        words, [unit for unit in battle.units if unit.allegiance is Allegiance.ENEMY], "enemy"
    )
    if not enemy.in_play:
        raise OrderError(f"{enemy.name} is out of the game.")
    return enemy


def hex_named(word: str, battle: Battle) -> Hex:
    """A hex by its printed number, which has three digits a half on a very large map."""
    if not re.fullmatch(r"\d{4}|\d{6}", word, re.ASCII):
        raise OrderError(f"'{word[:20]}' is not a hex. Write its number, as in 0712.")
    half = len(word) // 2
    place = Hex(int(word[:half]) - 1, int(word[half:]) - 1)
    if place not in battle.board:
        last = Hex(battle.board.width - 1, battle.board.height - 1)
        raise OrderError(f"There is no hex {word}: the map runs from 0101 to {last}.")
    return place


def edge_named(word: str) -> str:
    """An edge by name, initial, or Princess's number for it."""
    numbers = {str(number): edge for number, edge in enumerate(_PRINCESS_EDGES)}
    edges = {edge.lower(): edge for edge in _PRINCESS_EDGES} | _EDGE_WORDS | numbers
    if word not in edges:
        raise OrderError(
            f"'{word[:20]}' is not an edge. Choose north, east, south, west or nearest."
        )
    return edges[word]


def _mentions(name: str, words: Sequence[str]) -> bool:
    return f" {' '.join(words)} " in f" {' '.join(words_of(name))} "


def _matching(words: Sequence[str], units: Sequence[Unit]) -> list[Unit]:
    """By id, by whole name, or by some words of the name. The living outrank the lost."""
    found = (
        [unit for unit in units if " ".join(words) in (str(unit.id), f"#{unit.id}")]
        or [unit for unit in units if words_of(unit.name) == list(words)]
        or [unit for unit in units if _mentions(unit.name, words)]
    )
    return [unit for unit in found if unit.in_play] or found


def _one(words: Sequence[str], units: Sequence[Unit], kind: str, also: Sequence[str] = ()) -> Unit:
    found, text = _matching(words, units), " ".join(words)[:60]
    if len(found) == 1:
        return found[0]
    names = [*also, *(f"{u.name} (id {u.id})" for u in found or units if u.in_play)]
    if found:
        raise OrderError(f"'{text}' could be {' or '.join(names[len(also) :][:_LISTED])}.")
    if len(names) > _LISTED:
        names = get_close_matches(text, names, _LISTED, cutoff=0)
    choices = f" Choose from: {', '.join(names)}." if names else ""
    raise OrderError(f"{'No' if kind == 'enemy' else 'None'} {kind} is called '{text}'.{choices}")
