"""The lines that MegaMek's bot commands panel writes in chat, such as "av : 8"."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from sds.battle.character import PRESETS, Character
from sds.megamek.play.chat import Message
from sds.wire.limits import MAX_NAME_LENGTH
from sds.wire.v1 import battle_pb2

BURST_SECONDS = 0.4
"""How long a line of the panel's waits for the next."""
_LINE = re.compile(r"[a-z]{2}(\s*:.{0,60})?")
_LONGEST_BURST = MAX_NAME_LENGTH // 70
_PRESET = re.compile(r"(?:be|behaviou?r)\s*:\s*(.+)", re.IGNORECASE)


def wrote(message: Message) -> bool:
    return bool(_LINE.fullmatch(message.text))


def first_burst(messages: Sequence[Message]) -> list[Message]:
    """The first message, and if the panel wrote it, the others that it wrote straight after."""
    sender = messages[0].sender.id
    burst = takewhile(lambda message: wrote(message) and message.sender.id == sender, messages)
    return list(burst)[:_LONGEST_BURST] or [messages[0]]


def spelt_out(text: str, look_up: Callable[[str], bytes | None]) -> str:
    """A preset that only the player's MegaMek knows becomes the orders that it stands for."""
    asked = _PRESET.fullmatch(text)
    if not asked or asked[1].casefold() in PRESETS or not (found := look_up(asked[1])):
        return text
    mission = battle_pb2.Mission.FromString(bytes(found))
    sliders = (f"{s.replace('_', '-')} {getattr(mission.character, s)}" for s in Character._fields)
    lines = [*sliders, f"withdrawal {'on' if mission.forced_withdrawal else 'off'}"]
    return "\n".join(lines + [f"flee {mission.destination_edge}"] * bool(mission.destination_edge))
