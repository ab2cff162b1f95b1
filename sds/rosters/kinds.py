"""What a roster says of a unit's kind, such as "Tracked" or "BattleMech"."""

import re
from functools import lru_cache

from sds.formations.designs import ListedDesign

_MEKS, _VEHICLES = ("Mek", "LAM"), ("Tank", "VTOL", "Naval", "Gun Emplacement")
_FIGHTERS = ("Aero", "Conventional Fighter")
_TYPES = {
    r"(?:battle ?|omni ?|industrial ?)?me[ck]h?|bm|im": _MEKS,
    r"biped|quad|tripod": (*_MEKS, "ProtoMek"),
    r"proto ?me[ck]h?|pm": ("ProtoMek",),
    r"vehicle|tank|cv|sv": _VEHICLES,
    r"battle ?armou?r|ba": ("BattleArmor",),
    r"infantry|ci": ("Infantry", "BattleArmor"),
    r"aero(?:space)?|fighter|af|cf": _FIGHTERS,
}
"""Words, with the Master Unit List's codes, and MegaMek's unit types that each may mean."""
_MOTIVES = (
    *("tracked", "wheeled", "hover", "vtol", "wige", "rail", "naval", "hydrofoil", "submarine"),
    *("leg", "jump", "motorized", "umu", "aerodyne", "spheroid"),
)
"""Ways of moving, as a .mul's `type` and a design's `subtype` have them."""
_WORD = re.compile(rf"\b({'|'.join([*_TYPES, *_MOTIVES])})(?:craft|s)?\b")
_FILLER = re.compile(r"combat|support|conventional|omni|light|medium|heavy|assault|[\W_]")
_LONGEST = 60


def is_kind(text: str) -> bool:
    """Whether text says what kind a unit is, and nothing else."""
    return bool(_words(text))


def is_of_kind(design: ListedDesign, text: str) -> bool:
    """Whether a design is all that some text says. Text that names no kind rules out nothing."""
    return all(_is(design, word) for word in _words(text))


def _is(design: ListedDesign, word: str) -> bool:
    if word in _MOTIVES:
        return word in f"{design.subtype} {design.facts.unit_type}".casefold().split()
    types = (types for words, types in _TYPES.items() if re.fullmatch(words, word))
    return design.facts.unit_type in next(types)


@lru_cache(maxsize=256)
def _words(text: str) -> tuple[str, ...]:
    plain = text.casefold()
    if len(plain) > _LONGEST or _FILLER.sub("", _WORD.sub("", plain)):
        return ()
    return tuple(_WORD.findall(plain))
