"""What the bot says of the game it has joined: its mission, and the options it is blind to."""

from sds.battle.character import DEFAULT, Character
from sds.battle.hexes import Hex
from sds.megamek.play.connection import SeatView
from sds.wire.requests import decode_character
from sds.wire.v1.battle_pb2 import Mission

_NOT_RULES = ("basic", "victory", "allowedUnits", "initiative", "advancedAeroRules")
_UNDERSTOOD = ("double_blind", "indirect_fire", "team_vision", "individual_initiative")
_IN_PART = {
    "minefields": "it avoids those it knows of, and lays them as Princess does",
    "stratops_quirks": "only as they change to-hit numbers and torso twists",
    "pilot_advantages": "only as they change to-hit numbers",
}
_CONDITIONS = {
    "dark": "darkness (it counts to-hit and speed, but uses no searchlights or flares)",
    "weather": "weather (it counts to-hit and speed, but not the extra piloting rolls)",
    "gravity": "gravity (it counts speed, but not the harm of using all of it)",
}


def blind_spots(view: SeatView) -> str:
    """A list of what the host has switched on and the planner does not weigh."""
    names = []
    for path, name in view.options.items():
        group, _, key = path.partition("/")
        if group not in _NOT_RULES and key not in _UNDERSTOOD:
            names.append(f"{name} ({_IN_PART[key]})" if key in _IN_PART else name)
    names += [_CONDITIONS[name] for name in view.conditions if name in _CONDITIONS]
    return "; ".join(names)


def briefing(mission: Mission) -> str:
    character = decode_character("character", mission) or DEFAULT
    buildings = [Hex(place.x, place.y) for place in mission.building_targets]
    parts = {
        "home edge": mission.home_edge,
        "destination edge": mission.destination_edge,
        "forced withdrawal": "on" if mission.forced_withdrawal else "off",
        "sliders": character.described(Character._fields) * (character != DEFAULT),
        "priority targets": ", ".join(map(str, mission.priority_targets)),
        "ignored targets": ", ".join(map(str, mission.ignored_targets)),
        "building targets": ", ".join(map(str, buildings)),
    }
    return f"Mission: {'; '.join(f'{name} {value}' for name, value in parts.items() if value)}."
