"""Says how a unit was lost, and to whom.

SDS is shown the game only at its own turns. It does not see an attack that is declared after its
last turn of a phase, so the account names the units that may have made one.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sds.battle.hexes import Hex
from sds.phrases import series
from sds.report import harm
from sds.report.sides import is_enemy, is_fighting
from sds.wire.v1.battle_pb2 import ALLEGIANCE_OWN, Unit

_MOST_SUSPECTS = 2
_FATES = {
    "destroyed": "is destroyed",
    "retreated": "leaves the field",
    "pushed": "is pushed off the field",
    "ejected": "is abandoned",
}


@dataclass
class Interval:
    """What is known of the play between one request and the next."""

    began: str
    """The phase of the earlier request."""
    ended: str
    units: Mapping[int, Unit]
    """As the earlier request had them."""
    attackers: Mapping[int, Iterable[int]] = field(default_factory=dict)
    """By target, the units that were seen to attack it in the phase that `began`."""


def fate(wreck: Unit) -> str:
    """Words that follow a lost unit's name."""
    return _FATES.get(wreck.removal.cause, "is out of the game")


def cause_of_loss(before: Unit, wreck: Unit, interval: Interval) -> str:
    """One or more whole sentences."""
    removal = wreck.removal.cause
    if removal == "retreated":
        return "It withdrew crippled." if "crippled" in before.traits else "It withdrew."
    if removal == "pushed":
        return "It was pushed or skidded over the edge of the map."
    if removal not in _FATES:
        return "MegaMek removed it and gave no reason."
    wound = harm.fatal_wound(before, wreck)
    if removal == "ejected" and not wound and interval.ended in ("movement", "firing"):
        stranded = before.stance.prone or "immobile" in before.traits or not before.mobility.walk
        return f"Its pilot ejected{' from a machine that could not move' * stranded}."
    if removal == "ejected":
        wound = f"its pilot ejected as {wound}" if wound else "its pilot ejected"
    what = f"{wound[0].upper()}{wound[1:]}" if wound else "It was destroyed"
    sentences = [f"{what} {_occasion(before, interval)}.", _unseen_attackers(before, interval)]
    if not wreck.locations:
        sentences.append(harm.weak_spot(before))
    return " ".join(filter(None, sentences))


def _occasion(victim: Unit, interval: Interval) -> str:
    seen = [
        interval.units[n].name for n in interval.attackers.get(victim.id, ()) if n in interval.units
    ]
    if interval.began == "firing":
        later = "" if interval.ended == "physical" else " or after"
        return f"under fire from {series(seen)}" if seen else f"in{later} the weapon fire"
    if interval.began == "physical":
        return f"under blows from {series(seen)}" if seen else "after the weapon fire"
    if interval.ended in ("movement", "firing"):
        return f"while it {'tried to stand' if victim.stance.prone else 'moved'}"
    return "after SDS's last turn of the round"


def _unseen_attackers(victim: Unit, interval: Interval) -> str:
    seen = set(interval.attackers.get(victim.id, ()))
    foes = [
        unit
        for unit in interval.units.values()
        if is_enemy(unit) != is_enemy(victim)
        and unit.allegiance != ALLEGIANCE_OWN
        and is_fighting(unit)
        and unit.HasField("stance")
    ]
    waiting = [unit for unit in foes if not unit.done and unit.id not in seen]
    shooters = waiting if interval.began == "firing" else []
    could_strike = {"firing": foes, "physical": waiting}.get(interval.began, [])
    strikers = [
        unit
        for unit in could_strike
        if interval.ended != "physical" and unit.kind == "mek" and _touches(unit, victim)
    ]
    too, sentences = " too" * bool(seen), []
    if shooters:
        sentences.append(f"{_some(shooters, 'units')} may have fired at it{too}.")
    if strikers:
        sentences.append(f"{_some(strikers, 'Meks next to it')} may have struck it.")
    return " ".join(sentences)


def _some(units: list[Unit], plural: str) -> str:
    if len(units) > _MOST_SUSPECTS:
        return f"Any of {len(units)} {plural}"
    return " or ".join(unit.name for unit in units)


def _touches(one: Unit, other: Unit) -> bool:
    here, there = (Hex(unit.stance.hex.x, unit.stance.hex.y) for unit in (one, other))
    return here.distance(there) == 1
