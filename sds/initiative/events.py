"""Last round's events, and the die that each leaves a pilot under Modified initiative."""

import re

from sds.initiative.errors import RuleError, hint

_DIE_AFTER = {"failed-turn": 8, "failed-dodge": 8, "decoy": 8, "critical": 6, "track-x": 6}
_SPELLINGS = {
    "crit": "critical",
    "critical-hit": "critical",
    "failed-tight-turn": "failed-turn",
    "failed-piloting": "failed-turn",
    "failed-piloting-roll": "failed-turn",
    "failed-psr": "failed-turn",
    "failed-torpedo-dodge": "failed-dodge",
    "x": "track-x",
}
_DAMAGE = re.compile(r"damage[-=:]*(\d{1,6})|(\d{1,6})-*(?:damage|boxes)")


def parse_events(text: str, place: str) -> tuple[str, ...]:
    """Read a list such as "damage=7; critical" into the events' own spellings."""
    events = []
    for part in re.split(r"[;,|+/]", text.lower()):
        word = "-".join(part.replace("_", " ").split())
        word = _SPELLINGS.get(word, word)
        if damage := _DAMAGE.fullmatch(word):
            events.append(f"damage={int(damage[1] or damage[2])}")
        elif word in _DIE_AFTER:
            events.append(word)
        elif word not in ("", "-", "none"):
            spaced = part.split()
            if len(spaced) == 1:
                known = hint(word, ["damage=N", *_DIE_AFTER])
                raise RuleError(f"{place}: '{part.strip()}' is not an event. {known}")
            events += parse_events(";".join(spaced), place)
    return tuple(events)


def initiative_die(events: tuple[str, ...], drive: int | None) -> int:
    """The faces of the smallest die that the events and the remaining drive call for."""
    faces = [10, *(_DIE_AFTER[event] for event in events if event in _DIE_AFTER)]
    boxes = sum(int(event.partition("=")[2]) for event in events if event not in _DIE_AFTER)
    if boxes:
        faces.append(4 if boxes > 20 else 6 if boxes > 6 else 8)
    if drive is not None and drive < 5:
        faces.append(4 if drive <= 1 else 6)
    return min(faces)
