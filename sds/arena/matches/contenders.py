"""Who can play in the arena, and how each is written on the command line."""

from dataclasses import dataclass
from typing import Literal

from sds.battle.character import HIGHEST, PRESETS, Character
from sds.battle.state import FULL_STRENGTH
from sds.errors import SdsError
from sds.formations.tactic import Tactic
from sds.resources import shipped
from sds.tactics.plays import PLAYBOOK

FORMS = (
    "sds[:level=N,tactic=T,preset=P,SLIDER=N,weights=FILE,objectives=off], princess[:PRESET], "
    "kiter, rusher, camper, stand or service:HOST:PORT"
)
PARTNERS = {"kiter": Tactic.BOMBARD, "rusher": Tactic.ADVANCE, "camper": Tactic.ENTRENCH}
"""Sparring partners. Each keeps to one tactic, with weights that take it as far as people do."""
_PARTNERS_WEIGHTS = shipped("data") / "partners.json"


@dataclass(frozen=True)
class Contender:
    """One side's bot. `detail` is Princess's preset, a service's address or a weights file."""

    kind: Literal["sds", "princess", "stand", "service"]
    detail: str = ""
    level: int = FULL_STRENGTH
    tactic: str = ""
    objectives: bool = True
    """Whether it is told the objectives, or only what Princess's settings can say of them."""
    character: Character | None = None

    @property
    def bridged(self) -> bool:
        """Whether it plays through SDS's bridge."""
        return self.kind in ("sds", "service")


def parse_contender(text: str) -> Contender:
    kind, _, rest = text.strip().partition(":")
    match kind.lower():
        case "sds":
            return _sds(text, rest)
        case "princess":
            return Contender("princess", rest or "default")
        case "stand" if not rest:
            return Contender("stand")
        case name if name in PARTNERS and not rest:
            return Contender("sds", str(_PARTNERS_WEIGHTS), tactic=PARTNERS[name].value)
        case "service" if rest.rpartition(":")[2].isdecimal():
            return Contender("service", rest)
    raise SdsError(f"{text!r} is not a bot. Write {FORMS}.")


def _sds(text: str, rest: str) -> Contender:
    settings = dict(part.strip().partition("=")[::2] for part in rest.split(",") if part.strip())
    level, tactic = settings.pop("level", str(FULL_STRENGTH)), settings.pop("tactic", "")
    weights, objectives = settings.pop("weights", ""), settings.pop("objectives", "on")
    if objectives not in ("on", "off"):
        raise SdsError(f"{text!r}: objectives are on or off.")
    character = _character(text, settings)
    if settings:
        raise SdsError(f"{text!r}: SDS has no setting {next(iter(settings))!r}. Write {FORMS}.")
    if level not in map(str, range(1, FULL_STRENGTH + 1)):
        raise SdsError(f"{text!r}: a level is 1 to {FULL_STRENGTH}.")
    if tactic and tactic not in PLAYBOOK:
        raise SdsError(f"{text!r}: the tactics are {', '.join(PLAYBOOK)}.")
    return Contender("sds", weights, int(level), tactic, objectives == "on", character)


def _character(text: str, settings: dict[str, str]) -> Character | None:
    """Take a preset and any sliders out of some settings."""
    preset = settings.pop("preset", "default").lower()
    sliders = {name: settings.pop(name) for name in Character._fields if name in settings}
    if preset not in PRESETS:
        raise SdsError(f"{text!r}: the presets are {', '.join(PRESETS)}.")
    if not set(sliders.values()) <= set(map(str, range(HIGHEST + 1))):
        raise SdsError(f"{text!r}: a slider is set from 0 to {HIGHEST}.")
    character = PRESETS[preset]._replace(**{name: int(at) for name, at in sliders.items()})
    return None if character == Character() else character
