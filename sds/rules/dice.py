"""Dice that are part of the state. One seed gives one run of rolls, on any machine."""

import hashlib
from collections.abc import Sequence

from sds.rules.codes import THROW, code
from sds.rules.compiling import rule
from sds.rules.records import rows
from sds.rules.state import MOST_UNITS, Dice, Tabletop
from sds.rules.words import Throw

_FACES = 6
_BITS = 32
_MASK = (1 << _BITS) - 1
_ROUNDS, _PHASES, _OCCASIONS, _ROLLS_AN_OCCASION = 8, 8, 128, 1024
AFTER_THE_PHASE = _OCCASIONS - 1


def new_dice(seed: int | str) -> Dice:
    """Dice that belong to no game."""
    dice: Dice = rows(Dice, 1)[0]
    seed_dice(dice, seed)
    return dice


def seed_dice(dice: Dice, seed: int | str) -> None:
    digest = hashlib.sha256(str(seed).encode()).digest()
    dice.keys[0], dice.keys[1] = (int.from_bytes(digest[at : at + 4]) >> 1 for at in (0, 4))
    dice.rolled, dice.loaded_total, dice.loaded_face, dice.scripted = 0, 0, 0, False


def script_dice(dice: Dice, script: Sequence[tuple[Throw, int]]) -> None:
    """Have the dice show these in turn: a total for two dice, a face for one, or what is picked.
    A roll that is not the next in the script raises LookupError."""
    dice.scripted, dice.script_length, dice.script_used = True, len(script), 0
    for line, (throw, shown) in enumerate(script):
        dice.throws[line], dice.script[line] = code(throw), shown


@rule
def align(table: Tabletop, unit: int, occasion: int) -> None:
    """Dice that are `aligned` keep a run of rolls for each occasion of each unit's in a phase, such
    as a weapon's shot. Two games that differ in one move then roll alike for all that they share.
    The runs repeat after eight rounds."""
    if table.dice.aligned:
        phase = table.round_number % _ROUNDS * _PHASES + table.phase
        run = (phase * MOST_UNITS + unit) * _OCCASIONS + occasion
        table.dice.rolled = run * _ROLLS_AN_OCCASION


@rule
def one_die(dice: Dice) -> int:
    if dice.scripted:
        return _scripted(dice, THROW.ONE_DIE)
    return dice.loaded_face if dice.loaded_face else _below(dice, _FACES) + 1


@rule
def two_dice(dice: Dice) -> int:
    if dice.scripted:
        return _scripted(dice, THROW.TWO_DICE)
    if dice.loaded_total:
        return dice.loaded_total
    throw = _below(dice, _FACES * _FACES)
    return throw // _FACES + throw % _FACES + 2


@rule
def makes(dice: Dice, target: int) -> bool:
    """Whether two dice roll the target or more."""
    return two_dice(dice) >= target


@rule
def pick(dice: Dice, count: int) -> int:
    """One of so many things, counted from 0."""
    if not dice.scripted:
        return (dice.loaded_face - 1) % count if dice.loaded_face else _below(dice, count)
    picked = _scripted(dice, THROW.PICK)
    if picked >= count:
        raise LookupError("The script picks one thing too many.")
    return picked


@rule
def _scripted(dice: Dice, throw: int) -> int:
    if dice.script_used == dice.script_length:
        raise LookupError("A roll is missing from the script.")
    if dice.throws[dice.script_used] != throw:
        raise LookupError("The next roll is of another kind than the script's.")
    dice.script_used += 1
    dice.rolled += 1
    return dice.script[dice.script_used - 1]


@rule
def _below(dice: Dice, count: int) -> int:
    """Each roll is a hash of the keys and of how many rolls have gone before."""
    dice.rolled += 1
    word = _mixed(int(dice.rolled) ^ int(dice.keys[0]))
    return _mixed((word + int(dice.keys[1])) & _MASK) * count >> _BITS


@rule
def _mixed(word: int) -> int:
    word = (word ^ word >> 16) * 0x21F0AAAD & _MASK
    word = (word ^ word >> 15) * 0x735A2D97 & _MASK
    return word ^ word >> 15
