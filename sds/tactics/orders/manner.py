"""Orders on how to fight: the sliders, the presets and forced withdrawal."""

from collections.abc import Mapping
from dataclasses import replace

from sds.battle.character import HIGHEST, PRESETS, Character
from sds.tactics import obedience
from sds.tactics.addressing import OrderError
from sds.tactics.orders import marching
from sds.tactics.orders.desk import Desk, deed
from sds.tactics.orders.grammar import Said

NOTCHES = 2
"""How far "more" or "less" moves a slider."""
_TEMPERS: dict[tuple[str, ...], dict[str, int]] = {
    ("aggress", "offensive"): {"aggression": 1},
    ("brave", "bold"): {"bravery": 1},
    ("careful", "cautious", "safe", "easy", "conservative"): {"self_preservation": 1, "caution": 1},
    ("defensive", "passive", "timid"): {"aggression": -1, "self_preservation": 1},
    ("reckless", "risks"): {"self_preservation": -1, "caution": -1},
    ("caution",): {"caution": 1},
    ("herding",): {"herding": 1},
    ("preservation", "avoid"): {"self_preservation": 1},
}
"""The sliders that a word moves, by a part of the word."""
_LESS = ("less", "lower", "reduce", "decrease", "down", "much less")
_ALL_THE_WAY = ("max", "maximum", "full")
_LOOSE, _TIGHT = 0, 9


def character_of(desk: Desk) -> Character:
    desk.require_units()
    return desk.command.intent(desk.units[0]).character


@deed
def lean(desk: Desk, said: Said) -> list[str]:
    notches = HIGHEST if said["MORE"] in _ALL_THE_WAY else NOTCHES
    return nudge(desk, _sliders(said), -notches if said["LESS"] in _LESS else notches)


@deed
def temper_down(desk: Desk, said: Said) -> list[str]:
    return nudge(desk, _sliders(said), -NOTCHES)


def nudge(desk: Desk, sliders: Mapping[str, int], notches: int) -> list[str]:
    now = character_of(desk)._asdict()
    moved = {name: now[name] + sign * notches for name, sign in sliders.items()}
    return set_sliders(desk, {name: min(max(at, 0), HIGHEST) for name, at in moved.items()})


@deed
def set_slider(desk: Desk, said: Said) -> list[str]:
    return set_sliders(desk, dict.fromkeys(_sliders(said), said.number or 0))


@deed
def spread_out(desk: Desk, _: Said) -> list[str]:
    return set_sliders(desk, {"herding": _LOOSE})


@deed
def close_up(desk: Desk, _: Said) -> list[str]:
    return set_sliders(desk, {"herding": _TIGHT})


def set_sliders(desk: Desk, values: Mapping[str, int]) -> list[str]:
    if max(values.values()) > HIGHEST:
        raise OrderError(f"A slider runs from 0 to {HIGHEST}.")
    character = character_of(desk)._replace(**values)
    return desk.order(
        lambda old: replace(old, sliders={**old.sliders, **values}),
        f"fight with {character.described(values)}",
        [obedience.princess_moves],
    )


@deed
def preset(desk: Desk, said: Said) -> list[str]:
    name = "default" if said["PRESET"] == "normal" else said["PRESET"]
    return take_preset(desk, name)


def take_preset(desk: Desk, name: str) -> list[str]:
    if name == "default":
        marching.resume(desk, Said("resume"))
    leaves, character = name != "berserk", PRESETS[name]
    reply = desk.order(
        lambda old: replace(old, sliders=character._asdict(), withdrawal=leaves),
        f"fight on the preset {name}, and {'leave' if leaves else 'fight on'} once crippled",
        [obedience.princess_moves],
    )
    return marching.flee(desk, Said("flee")) if name == "escape" else reply


@deed
def show_character(desk: Desk, _: Said) -> list[str]:
    return [f"{desk.who.name} has {character_of(desk).described(Character._fields)}."]


@deed
def withdrawal(desk: Desk, said: Said) -> list[str]:
    leaves = said["SWITCH"] != "off"
    return desk.order(
        lambda old: replace(old, withdrawal=leaves),
        f"{'leave' if leaves else 'fight on'} once crippled",
        [obedience.princess_moves],
    )


@deed
def fight_to_the_death(desk: Desk, said: Said) -> list[str]:
    reply = withdrawal(desk, replace(said, keywords=(("SWITCH", "off"),)))
    marching.stand(desk, said)
    return reply


def _sliders(said: Said) -> dict[str, int]:
    word = said["TEMPER"] or said["SLIDER"]
    return next(moved for parts, moved in _TEMPERS.items() if any(part in word for part in parts))
