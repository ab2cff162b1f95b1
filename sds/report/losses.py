"""Says how a unit was lost, and to whom.

SDS is shown the game only at its own turns. It does not see an attack that is declared after its
last turn of a phase, so the account names the units that may have made one.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from sds.battle.heat import explosion_number
from sds.battle.state import Phase
from sds.phrases import series
from sds.report import harm
from sds.report.sides import hex_of, is_enemy, is_fighting
from sds.wire.v1.battle_pb2 import ALLEGIANCE_OWN, Unit

_MOST_SUSPECTS = 2
_PHASES = tuple(Phase)
_FATES = {
    "destroyed": "is destroyed",
    "retreated": "leaves the field",
    "pushed": "is forced off the field",
    "ejected": "is abandoned",
}


@dataclass
class Interval:
    """What is known of the play between one request and the next."""

    began: Phase
    """The phase of the earlier request, or the deployment if that was in an earlier round."""
    ended: Phase
    round: int
    units: Mapping[int, Unit]
    """As the earlier request had them."""
    later: Mapping[int, Unit]
    attackers: Mapping[str, Mapping[int, Iterable[int]]] = field(default_factory=dict)
    """By phase of this round and by target, the units that were seen to attack it."""
    told: Collection[tuple[str, int]] = ()
    """The phases and units whose turns in this round are known."""

    def resolves(self, phase: Phase) -> bool:
        """Whether a phase ended between the two requests."""
        return _PHASES.index(self.began) <= _PHASES.index(phase) < _PHASES.index(self.ended)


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
    fought_over = interval.resolves(Phase.FIRING) or interval.resolves(Phase.PHYSICAL)
    if removal == "ejected" and not wound and not fought_over:
        stranded = "immobile" in before.traits or not before.mobility.walk
        return f"Its pilot ejected{' from a machine that could not move' * stranded}."
    if removal == "ejected":
        wound = f"its pilot ejected as {wound}" if wound else "its pilot ejected"
    sentences = [f"{wound[0].upper()}{wound[1:]}." if wound else "The fatal hit is not recorded."]
    if before.id not in interval.units or wreck.removal.round != interval.round:
        sentences.append(f"It was lost in round {wreck.removal.round}, while SDS was not looking.")
    elif fought_over:
        sentences += _attacks_on(before, interval) or ["No attack on it was seen."]
    else:
        sentences.append("It was lost before the weapon phase.")
    if "ammunition" in wound and interval.resolves(Phase.PHYSICAL) and _is_hot(before):
        sentences.append("It was running hot enough to risk that.")
    if not wreck.locations:
        sentences.append(harm.weak_spot(before))
    return " ".join(filter(None, sentences))


def _is_hot(unit: Unit) -> bool:
    heat = unit.heat
    return bool(explosion_number(heat.level + heat.built + heat.idle - heat.sinking))


def _attacks_on(victim: Unit, interval: Interval) -> list[str]:
    sentences = []
    for phase, did, done in (
        (Phase.FIRING, "fired at", "fired at"),
        (Phase.PHYSICAL, "made a physical attack on", "struck"),
    ):
        if not interval.resolves(phase):
            continue
        attackers = interval.attackers.get(phase, {}).get(victim.id, ())
        if seen := [interval.units[n].name for n in attackers if n in interval.units]:
            sentences.append(f"{series(seen)} {did} it.")
        if unseen := [u for u in interval.units.values() if _may_have(u, victim, phase, interval)]:
            sentences.append(f"{_some(unseen)} may have {done} it{' too' * bool(seen)}.")
    return sentences


def _may_have(unit: Unit, victim: Unit, phase: Phase, interval: Interval) -> bool:
    """Whether a unit was able to attack in a phase, with a turn that SDS did not see."""
    here, there = hex_of(unit), hex_of(victim)
    if not (here and there and is_fighting(unit)) or is_enemy(unit) == is_enemy(victim):
        return False
    if (phase, unit.id) in interval.told or (interval.began is phase and unit.done):
        return False
    if unit.crew.unconscious or "shut_down" in unit.traits:
        return False
    placed = interval.began in (Phase.FIRING, Phase.PHYSICAL)
    if phase is Phase.FIRING:
        ranges = (max(load.ranges, default=0) for gun in unit.weapons for load in gun.loads)
        return max(ranges, default=-1) >= (here.distance(there) if placed else 0)
    after = interval.later.get(unit.id)
    if interval.began is not phase and not (after and is_fighting(after)):
        return False  # the weapon fire may have destroyed it first
    if interval.began is not phase and unit.allegiance == ALLEGIANCE_OWN:
        return False  # SDS would have been asked
    return placed and unit.kind == "mek" and here.distance(there) <= 1


def _some(units: Sequence[Unit]) -> str:
    if len(units) > _MOST_SUSPECTS:
        return f"Any of {len(units)} units"
    return " or ".join(unit.name for unit in units)
