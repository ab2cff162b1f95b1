"""Princess's chat commands, which the bot commands panel sends too, as SDS's own orders."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sds.battle.character import DEFAULT, PRESETS
from sds.battle.naming import NamingError, has_artillery, is_hex
from sds.formations.tactic import Tactic
from sds.phrases import series
from sds.tactics.addressing import OrderError, addressee
from sds.tactics.orders import manner, marching, shooting, status
from sds.tactics.orders.desk import DEEDS, Desk
from sds.tactics.orders.grammar import Said, vocabulary

_Take = Callable[[Desk, Sequence[str]], list[str]]

_HARMLESS_SHELLS = ("smoke", "flare", "mine", "laser_inhibiting", "vibrabomb")
_PLAIN_SHELLS = ("standard", "none")
_POSTURES = {"attack": Tactic.ADVANCE, "defend": Tactic.ENTRENCH}
_GROUND_TARGET = "ta : "


@dataclass(frozen=True, slots=True)
class PrincessCommand:
    """`take` is given the words after it, and raises `NamingError` if they are not hers."""

    name: str
    abbreviation: str
    take: _Take


def _alone(*deeds: str, name: tuple[str, ...] = ()) -> _Take:
    def take(desk: Desk, words: Sequence[str]) -> list[str]:
        if words:
            raise NamingError("That command takes nothing after it.")
        return [line for deed in deeds for line in DEEDS[deed](desk, Said(deed, name=name))]

    return take


def _on_enemies(deed: str) -> _Take:
    return lambda desk, words: DEEDS[deed](desk, Said(deed, name=tuple(words)))


def _on_hexes(deed: str) -> _Take:
    return lambda desk, words: DEEDS[deed](desk, Said(deed, hexes=_hexes(words)))


def _hexes(words: Sequence[str]) -> tuple[str, ...]:
    if not (words and all(map(is_hex, words))):
        raise NamingError("Write each hex as its number, as in 0712.")
    return tuple(words)


def _to_unit(take: _Take) -> _Take:
    def for_that_unit(desk: Desk, words: Sequence[str]) -> list[str]:
        if not words:
            raise NamingError("Give the unit's id.")
        desk.who = addressee(words[:1], desk.battle)
        return take(desk, words[1:])

    return for_that_unit


def _on_player(deed: str) -> _Take:
    def take(desk: Desk, words: Sequence[str]) -> list[str]:
        asked = " ".join(words)
        for player in shooting.enemy_players(desk):
            if asked in (str(player.id), player.name.casefold()):
                return DEEDS[deed](desk, Said(deed, name=(player.name,)))
        raise NamingError(f"No enemy player has the id or name '{asked[:20]}'.")

    return take


def _slider(name: str) -> _Take:
    def take(desk: Desk, words: Sequence[str]) -> list[str]:
        value = "".join(words)
        if re.fullmatch(r"[0-9]{1,3}", value):
            return manner.set_sliders(desk, {name: int(value)})
        if not re.fullmatch(r"[+-]+", value):
            raise NamingError("Give a setting from 0 to 10, or + or - for each notch.")
        return manner.nudge(desk, {name: 1}, value.count("+") - value.count("-"))

    return take


def _flee(desk: Desk, words: Sequence[str]) -> list[str]:
    word = " ".join(words)
    if word in ("5", "none"):
        return marching.stand(desk, Said("stand"))
    return marching.flee(desk, Said("flee", keywords=(("WAY", word),)))


def _preset(desk: Desk, words: Sequence[str]) -> list[str]:
    if (name := " ".join(words)) not in PRESETS:
        raise NamingError(f"No preset is called '{name[:30]}'. Try {series(PRESETS)}.")
    return manner.take_preset(desk, name)


def _posture(desk: Desk, words: Sequence[str]) -> list[str]:
    word = " ".join(words)
    if word == "auto":
        return marching.release(desk, Said("release"))
    if word not in _POSTURES:
        raise NamingError("Write attack, defend or auto.")
    return marching.play(desk, Said("play", tactic=_POSTURES[word]))


def _aerospace(_desk: Desk, _words: Sequence[str]) -> list[str]:
    raise OrderError("Princess flies my aerospace units, and I cannot pass that on to her.")


def _artillery(desk: Desk, words: Sequence[str]) -> list[str]:
    order, *rest = words or [""]
    standing = {"halt": "silence_guns", "auto": "end_fire_mission"}
    if deed := (standing | {"counter_battery": "counter_battery"}).get(order):
        return DEEDS[deed](desk, Said(deed))
    if order not in ("single", "volley", "barrage"):
        raise NamingError("Write halt or auto, or else single, volley or barrage with the hexes.")
    shells = rest.pop(0) if rest and not is_hex(rest[0]) else "standard"
    said = Said("shell", hexes=_hexes(rest), keywords=(("ONCE", "once" * (order != "barrage")),))
    if shells in _HARMLESS_SHELLS:
        raise OrderError(f"I fire only shells that do damage, and so no {shells} rounds.")
    if order == "single":
        guns = [unit for unit in desk.units if has_artillery(unit)]
        desk.narrow(guns[:1], shooting.NO_GUNS)
    reply = shooting.shell(desk, said)
    return reply if shells in _PLAIN_SHELLS else [*reply, "I choose the kind of shell myself."]


def _switch(on: _Take, off: _Take) -> _Take:
    def take(desk: Desk, words: Sequence[str]) -> list[str]:
        if list(words) not in ([], ["true"], ["false"]):
            raise NamingError("Write true or false.")
        return (off if "false" in words else on)(desk, ())

    return take


def _to_mobile_guns(take: _Take) -> _Take:
    def for_them(desk: Desk, words: Sequence[str]) -> list[str]:
        guns = [unit for unit in desk.units if has_artillery(unit) and unit.on_board]
        desk.narrow(guns, "I have no artillery on the map.")
        return take(desk, words)

    return for_them


def _verbose(_desk: Desk, _words: Sequence[str]) -> list[str]:
    return ["I keep my reasons for every move, and `sds report` shows them."]


def _show(desk: Desk, words: Sequence[str]) -> list[str]:
    sliders = _alone("show_character")(desk, words)
    lines = [] if manner.character_of(desk) == DEFAULT else sliders
    return [*lines, *status.lines(desk.who, desk.command, after=lines)]


COMMANDS = (
    PrincessCommand("flee", "fl", _flee),
    PrincessCommand("behavior", "be", _preset),
    PrincessCommand("aggression", "ag", _slider("aggression")),
    PrincessCommand("bravery", "br", _slider("bravery")),
    PrincessCommand("avoid", "av", _slider("self_preservation")),
    PrincessCommand("caution", "ca", _slider("caution")),
    PrincessCommand("herding", "he", _slider("herding")),
    PrincessCommand("mutual-support", "ms", _slider("herding")),
    PrincessCommand("posture", "po", _posture),
    PrincessCommand("target", "ta", _on_hexes("attack_hex")),
    PrincessCommand("prioritize", "pr", _on_enemies("attack")),
    PrincessCommand("tag-target", "tt", _on_enemies("attack")),
    PrincessCommand("ignore-target", "ig", _on_enemies("ignore")),
    PrincessCommand("ignore-player", "ip", _on_player("ignore")),
    PrincessCommand("ignore-turrets", "it", _alone("ignore", name=("turrets",))),
    PrincessCommand("clear-ignored-targets", "cl", _alone("spare_nobody")),
    PrincessCommand("blood-feud", "bf", _on_player("feud")),
    PrincessCommand("set-waypoints", "sw", _to_unit(_on_hexes("go"))),
    PrincessCommand("add-waypoint", "aw", _to_unit(_on_hexes("then"))),
    PrincessCommand("remove-waypoint", "rw", _to_unit(_alone("shorten_route"))),
    PrincessCommand("clear-waypoints", "cw", _to_unit(_alone("release"))),
    PrincessCommand("clear-all-waypoints", "nw", _alone("release")),
    PrincessCommand("hold-position", "hp", _switch(_alone("hold"), _alone("release"))),
    PrincessCommand("artillery", "ar", _artillery),
    PrincessCommand(
        "shoot-and-scoot", "ss", _to_mobile_guns(_switch(_alone("stay_back"), _alone("release")))
    ),
    PrincessCommand("scoot-to-hex", "sc", _to_mobile_guns(_on_hexes("hold"))),
    PrincessCommand("reveal", "rv", _alone("reveal")),
    PrincessCommand("aero-focus", "af", _aerospace),
    PrincessCommand("aero-lift", "al", _aerospace),
    PrincessCommand("show-behavior", "sh", _show),
    PrincessCommand("show-dishonored", "di", _alone("show_feuds")),
    PrincessCommand("list-commands", "li", _alone("list_orders")),
    PrincessCommand("verbose", "ve", _verbose),
)

_SPELLINGS = {"behaviour": "behavior"}


def gathered(burst: Sequence[str]) -> list[str]:
    """The panel sends a line for each ground target, and together they are one order."""
    lines: list[str] = []
    for line in burst:
        if lines and all(each.startswith(_GROUND_TARGET) for each in (lines[-1], line)):
            lines[-1] += f" {line.removeprefix(_GROUND_TARGET)}"
        else:
            lines.append(line)
    return lines


def princess_command(word: str) -> PrincessCommand | None:
    """The command that a word names, abbreviates or, as she allows, begins."""
    word = word.replace("-", "")
    word = _SPELLINGS.get(word, word)
    named = [command for command in COMMANDS if command.abbreviation == word]
    begun = [command for command in COMMANDS if command.name.replace("-", "").startswith(word)]
    if word in vocabulary():  # "shoot" is an order of its own
        begun = [command for command in begun if command.name == word]
    return next(iter(named + begun), None) if len(word) >= 2 else None
