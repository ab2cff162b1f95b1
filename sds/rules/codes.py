"""The game's words as the numbers that kernels work with: `PART.HEAD` stands for `Part.HEAD`."""

from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from types import ModuleType
from typing import Any, Protocol, TypeVar, cast

import numpy as np

from sds.battle.hazards import Visit
from sds.battle.hit_tables import Side
from sds.battle.internals import Armor, Device
from sds.battle.jit import Array
from sds.battle.state import Phase
from sds.battle.words import Arc, Blow, BlowTable, Gait, Motive, Part, Step, Trait
from sds.rules.words import (
    Effect,
    Gadget,
    Harm,
    LineKind,
    Loss,
    Mark,
    RollReason,
    Source,
    StepRefusal,
    Throw,
    Use,
)

NONE = -1
"""No unit, hex, component or word."""

_Word = TypeVar("_Word", bound=Enum)


class _Codes(Protocol):
    def __getattr__(self, name: str) -> int: ...


@cache
def words(kind: type[_Word]) -> tuple[_Word, ...]:
    """The words of a kind, by their codes."""
    return tuple(kind)


def code(word: Enum | None) -> int:
    """NONE stands for a word that SDS does not know."""
    return NONE if word is None else _codes(type(word)).get(word, NONE)


def chart(rows: Mapping[Any, Sequence[Enum]]) -> Array:
    """A table of words as codes, with its rows in the order of their keys' codes."""
    return np.array([[code(word) for word in rows[key]] for key in sorted(rows, key=code)])


@cache
def _codes(kind: type[Enum]) -> dict[Enum, int]:
    return {word: number for number, word in enumerate(kind)}


def _numbered(kind: Any) -> _Codes:
    """Numba takes what a module holds for constants, so the codes are kept in one."""
    module = ModuleType(f"{__name__}.{kind.__name__}")
    vars(module).update({word.name: number for word, number in _codes(kind).items()})
    return cast(_Codes, module)


ARC, ARMOR, BLOW, CHART = map(_numbered, (Arc, Armor, Blow, BlowTable))
DEVICE, EFFECT, ENTRY, GAIT = map(_numbered, (Device, Effect, LineKind, Gait))
HARM, LOSS, MOTIVE, PART = map(_numbered, (Harm, Loss, Motive, Part))
PHASE, REASON, REFUSAL, SIDE = map(_numbered, (Phase, RollReason, StepRefusal, Side))
SOURCE, STEP, THROW, TRAIT, VISIT = map(_numbered, (Source, Step, Throw, Trait, Visit))
GADGET, MARK, USE = map(_numbered, (Gadget, Mark, Use))

NOWHERE = len(Part)
"""The location of what has none, such as the round in a one-shot launcher."""
FIRST_TROOPER = NOWHERE + 1
PLACES = (*Part, Part(""), *(Part(f"Trooper {number}") for number in range(1, 7)))
"""The names of locations by their codes. Those of battle armour's suits come last."""
SLOTS = len(PLACES)


def place_of(location: Part) -> int:
    return PLACES.index(location) if location in PLACES else NOWHERE
