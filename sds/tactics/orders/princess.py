"""Princess's chat commands, which the bot commands panel sends too, as SDS's own orders."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sds.battle.character import DEFAULT, PRESETS
from sds.battle.naming import NamingError, has_artillery, is_hex
from sds.phrases import series
from sds.tactics.addressing import OrderError, addressee
from sds.tactics.orders import manner, marching, shooting, status
from sds.tactics.orders.desk import DEEDS, Desk
from sds.tactics.orders.grammar import Said, vocabulary

_Take = Callable[[Desk, Sequence[str]], list[str]]

_HARMLESS_SHELLS = ("smoke", "flare", "mine", "laser_inhibiting", "vibrabomb")
_PLAIN_SHELLS = ("standard", "none")


@dataclass(frozen=True, slots=True)
class PrincessCommand:
    """`take` is given the words after it, and raises `NamingError` if they are not hers."""

    name: str
    abbreviation: str
    arguments: str
    meaning: str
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
    PrincessCommand("flee", "fl", "0 to 5", "Leaves by that edge. 5 calls it off.", _flee),
    PrincessCommand("behavior", "be", "PRESET", "Takes its sliders and withdrawal.", _preset),
    PrincessCommand(
        "aggression",
        "ag",
        "",
        "Sets the slider from 0 to 10, or moves it by + and -.",
        _slider("aggression"),
    ),
    PrincessCommand(
        "bravery",
        "br",
        "",
        "Sets the slider from 0 to 10, or moves it by + and -.",
        _slider("bravery"),
    ),
    PrincessCommand(
        "avoid",
        "av",
        "",
        "Sets the slider from 0 to 10, or moves it by + and -.",
        _slider("self_preservation"),
    ),
    PrincessCommand(
        "caution",
        "ca",
        "",
        "Sets the slider from 0 to 10, or moves it by + and -.",
        _slider("caution"),
    ),
    PrincessCommand(
        "herding",
        "he",
        "",
        "Sets the slider from 0 to 10, or moves it by + and -.",
        _slider("herding"),
    ),
    PrincessCommand("target", "ta", "HEX", "`attack`", _on_hexes("attack_hex")),
    PrincessCommand("prioritize", "pr", "ID", "`attack`", _on_enemies("attack")),
    PrincessCommand("tag-target", "tt", "ID", "`attack`", _on_enemies("attack")),
    PrincessCommand("ignore-target", "ig", "ID", "`ignore`", _on_enemies("ignore")),
    PrincessCommand("ignore-player", "ip", "PLAYER", "`ignore`", _on_player("ignore")),
    PrincessCommand("ignore-turrets", "it", "", "`ignore`", _alone("ignore", name=("turrets",))),
    PrincessCommand("clear-ignored-targets", "cl", "", "Ignores nobody.", _alone("spare_nobody")),
    PrincessCommand("blood-feud", "bf", "PLAYER", "`no quarter`", _on_player("feud")),
    PrincessCommand("set-waypoints", "sw", "ID HEX...", "`go`", _to_unit(_on_hexes("go"))),
    PrincessCommand("add-waypoint", "aw", "ID HEX...", "`then`", _to_unit(_on_hexes("then"))),
    PrincessCommand(
        "remove-waypoint", "rw", "ID", "Drops the last.", _to_unit(_alone("shorten_route"))
    ),
    PrincessCommand("clear-waypoints", "cw", "ID", "`move on`", _to_unit(_alone("release"))),
    PrincessCommand("clear-all-waypoints", "nw", "", "`move on`", _alone("release")),
    PrincessCommand(
        "hold-position", "hp", "[false]", "`hold`", _switch(_alone("hold"), _alone("release"))
    ),
    PrincessCommand(
        "artillery",
        "ar",
        "ORDER HEX...",
        "`shell`, but with no smoke, flares, mines or counter-battery fire.",
        _artillery,
    ),
    PrincessCommand(
        "shoot-and-scoot",
        "ss",
        "[false]",
        "`artillery stay back`",
        _to_mobile_guns(_switch(_alone("stay_back"), _alone("release"))),
    ),
    PrincessCommand(
        "scoot-to-hex", "sc", "HEX", "`artillery hold`", _to_mobile_guns(_on_hexes("hold"))
    ),
    PrincessCommand("show-behavior", "sh", "", "Reports.", _show),
    PrincessCommand("show-dishonored", "di", "", "Reports.", _alone("show_feuds")),
    PrincessCommand("list-commands", "li", "", "Reports.", _alone("list_orders")),
    PrincessCommand("verbose", "ve", "LEVEL", "Reports.", _verbose),
)

_SPELLINGS = {"behaviour": "behavior", "mutualsupport": "herding"}


def princess_command(word: str) -> PrincessCommand | None:
    """The command that a word names, abbreviates or, as she allows, begins."""
    word = word.replace("-", "")
    word = _SPELLINGS.get(word, word)
    named = [command for command in COMMANDS if command.abbreviation == word]
    begun = [command for command in COMMANDS if command.name.replace("-", "").startswith(word)]
    if word in vocabulary():  # "shoot" is an order of its own
        begun = [command for command in begun if command.name == word]
    return next(iter(named + begun), None) if len(word) >= 2 else None
