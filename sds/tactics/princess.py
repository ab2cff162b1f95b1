"""Princess's chat commands and behaviour presets, as SDS's own orders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sds.tactics.addressing import OrderError

PRESETS = {
    "default": ("resume", "withdrawal on"),
    "berserk": ("advance", "withdrawal off"),
    "cowardly": ("harass", "withdrawal on"),
    "escape": ("flee",),
}
"""The orders that stand for each preset."""


@dataclass(frozen=True, slots=True)
class PrincessCommand:
    """`orders` turns her arguments into SDS's orders. Without it, `meaning` is the refusal."""

    name: str
    arguments: str
    meaning: str
    orders: Callable[[Sequence[str]], tuple[str, ...]] | None = None
    since: str = "0.49"


def _as(verb: str) -> Callable[[Sequence[str]], tuple[str, ...]]:
    return lambda words: (" ".join([verb, *words]),)


def _to_unit(verb: str) -> Callable[[Sequence[str]], tuple[str, ...]]:
    def orders(words: Sequence[str]) -> tuple[str, ...]:
        if not words:
            raise OrderError("Give the unit's id.")
        return (" ".join([words[0], verb, *words[1:]]),)

    return orders


def _slider(up: str, down: str) -> Callable[[Sequence[str]], tuple[str, ...]]:
    def orders(words: Sequence[str]) -> tuple[str, ...]:
        signs = "".join(words)
        if not (lean := signs.count("+") - signs.count("-")):
            raise OrderError("Say which way, with + or -.")
        return (up if lean > 0 else down,)

    return orders


def _preset(words: Sequence[str]) -> tuple[str, ...]:
    if (name := " ".join(words)) not in PRESETS:
        raise OrderError(
            f"I know the presets {', '.join(PRESETS)}. Any other sets Princess's sliders, "
            "which I do not have; name a tactic instead."
        )
    return PRESETS[name]


_BOLDER, _WARIER = _slider("advance", "harass"), _slider("harass", "advance")

COMMANDS = (
    PrincessCommand(
        "flee",
        "0 to 5",
        "Leaves by the north, south, west, east or nearest edge. 5 calls the retreat off.",
        _as("flee"),
    ),
    PrincessCommand("behavior", "PRESET", "Takes the preset's orders.", _preset),
    PrincessCommand("aggression", "+ or -", "`advance` for +, and `harass` for -.", _BOLDER),
    PrincessCommand("bravery", "+ or -", "`advance` for +, and `harass` for -.", _BOLDER),
    PrincessCommand("avoid", "+ or -", "`harass` for +, and `advance` for -.", _WARIER),
    PrincessCommand(
        "herding", "+ or -", "`regroup` for +, and `engage` for -.", _slider("regroup", "engage")
    ),
    PrincessCommand(
        "caution",
        "+ or -",
        "SDS has no such setting: it prices each piloting roll by what the fall would cost.",
    ),
    PrincessCommand("target", "HEX", "Attacks the building there.", _as("attack")),
    PrincessCommand("prioritize", "ID", "Attacks that unit first.", _as("attack")),
    PrincessCommand("ignoreTarget", "ID", "Does not fire on that unit.", _as("ignore")),
    PrincessCommand("showBehavior", "", "Reports each force's status.", lambda _: ("status",)),
    PrincessCommand("listCommands", "", "Lists SDS's orders.", lambda _: ("help",)),
    PrincessCommand(
        "verbose", "LEVEL", "SDS keeps no such log: `sds report` shows the reasons for every order."
    ),
    PrincessCommand(
        "set-waypoints", "ID HEX...", "Sends that unit through the hexes.", _to_unit("go"), "0.50"
    ),
    PrincessCommand(
        "add-waypoint",
        "ID HEX...",
        "Adds the hexes to that unit's route.",
        _to_unit("then"),
        "0.50",
    ),
    PrincessCommand(
        "clear-waypoints", "ID", "Cancels that unit's orders.", _to_unit("resume"), "0.50"
    ),
    PrincessCommand(
        "clear-all-waypoints", "", "Cancels all orders.", lambda _: ("resume",), "0.50"
    ),
    PrincessCommand(
        "remove-waypoint",
        "ID",
        "SDS takes a route whole: give it again with `go`, or cancel it with `resume`.",
        None,
        "0.50",
    ),
    PrincessCommand(
        "clear-ignored-targets",
        "",
        "SDS lifts this one enemy at a time, with `attack`; `resume` cancels all orders.",
        None,
        "0.50",
    ),
    PrincessCommand(
        "ignore-player",
        "PLAYER",
        "SDS spares units and not players: name each with `ignore`.",
        None,
        "0.50",
    ),
    PrincessCommand(
        "ignore-turrets",
        "",
        "SDS spares units one at a time: name each with `ignore`.",
        None,
        "0.50",
    ),
    PrincessCommand(
        "blood-feud",
        "PLAYER",
        "SDS marks units and not players: `attack` takes away a unit's mercy.",
        None,
        "0.50",
    ),
    PrincessCommand(
        "show-dishonored",
        "",
        "SDS follows Princess's rules of honour, and keeps no list of its own.",
        None,
        "0.50",
    ),
    PrincessCommand(
        "artillery",
        "ORDER",
        "SDS aims its artillery itself: `attack` names a unit or a building for it.",
        None,
        "0.50",
    ),
)

_ALIASES = {
    "brave": "bravery",
    "behaviour": "behavior",
    "aw": "add-waypoint",
    "bf": "blood-feud",
    "cl": "clear-ignored-targets",
    "cw": "clear-waypoints",
    "di": "show-dishonored",
    "ip": "ignore-player",
    "it": "ignore-turrets",
    "nw": "clear-all-waypoints",
    "rw": "remove-waypoint",
    "sw": "set-waypoints",
}
"""Other spellings, and those of her abbreviations that the first letters would not find."""


def princess_command(word: str) -> PrincessCommand | None:
    """The command that a word names or, as she allows, begins."""
    word = _ALIASES.get(word, word).replace("-", "")
    begun = (c for c in COMMANDS if c.name.lower().replace("-", "").startswith(word))
    return next(begun, None) if len(word) >= 2 else None
