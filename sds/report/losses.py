"""Says how a unit was lost, and to whom.

SDS is shown the game only at its own turns. It does not see an attack that is declared after its
last turn of a phase, so the account names the units that may have made one.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sds.battle.heat import explosion_number
from sds.battle.state import Phase
from sds.phrases import series
from sds.report import harm
from sds.report.sides import hex_of, is_enemy, is_fighting
from sds.wire.v1.battle_pb2 import ALLEGIANCE_OWN, Unit

BUILDING = "building"
"""Stands for a phase among the `attackers`, for those that fired at a unit's building."""
_MOST_SUSPECTS = 2
_PHASES = tuple(Phase)
_ATTACKS = {
    Phase.FIRING: ("fired at", "fired at"),
    Phase.PHYSICAL: ("made a physical attack on", "struck"),
}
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

    def names_of_attackers(self, phase: str, victim: Unit) -> list[str]:
        attackers = self.attackers.get(phase, {}).get(victim.id, ())
        return [self.units[number].name for number in attackers if number in self.units]


def fate(wreck: Unit) -> str:
    """Words that follow a lost unit's name."""
    return _FATES.get(wreck.removal.cause, "is out of the game")


def cause_of_loss(before: Unit, wreck: Unit, interval: Interval) -> str:
    """One or more whole sentences."""
    removal = wreck.removal.cause
    if removal == "retreated":
        return "It withdrew crippled." if "crippled" in before.traits else "It withdrew."
    if removal == "pushed":
        blows = _attacks_on(before, interval, Phase.PHYSICAL)
        return " ".join(["It was pushed or skidded over the edge of the map.", *blows])
    if removal not in _FATES:
        return "MegaMek removed it and gave no reason."
    carrier = interval.later.get(before.carried_by) if before.HasField("carried_by") else None
    if carrier and carrier.removal.cause == "destroyed":
        return f"It was aboard {carrier.name}, which was destroyed."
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
        attacks = [told for phase in _ATTACKS for told in _attacks_on(before, interval, phase)]
        sentences += attacks or ["No attack on it was seen."]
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


def _attacks_on(victim: Unit, interval: Interval, phase: Phase) -> Iterator[str]:
    if not interval.resolves(phase):
        return
    did, done = _ATTACKS[phase]
    if seen := interval.names_of_attackers(phase, victim):
        yield f"{series(seen)} {did} it."
    if phase is Phase.FIRING and (besiegers := interval.names_of_attackers(BUILDING, victim)):
        yield f"{series(besiegers)} fired at its building."
    if unseen := [u for u in interval.units.values() if _may_have(u, victim, phase, interval)]:
        yield f"{_some(unseen)} may have {done} it{' too' * bool(seen)}."


def _may_have(unit: Unit, victim: Unit, phase: Phase, interval: Interval) -> bool:
    """Whether a unit was able to attack in a phase, with a turn that SDS did not see."""
    here, there = hex_of(unit), hex_of(victim)
    if not (here and there and is_fighting(unit)) or is_enemy(unit) == is_enemy(victim):
        return False
    if (phase, unit.id) in interval.told or (interval.began is phase and unit.done):
        return False
    if unit.crew.unconscious or "shut_down" in unit.traits:
        return False
    gap = here.distance(there)
    if interval.began not in (Phase.FIRING, Phase.PHYSICAL):
        gap -= _steps_left(unit) + _steps_left(victim)
    if phase is Phase.FIRING:
        ranges = (max(load.ranges, default=0) for gun in unit.weapons for load in gun.loads)
        return max(ranges, default=-1) >= max(gap, 0)
    after = interval.later.get(unit.id)
    if interval.began is not phase and not (after and is_fighting(after)):
        return False  # the weapon fire may have destroyed it first
    if interval.began is not phase and unit.allegiance == ALLEGIANCE_OWN:
        return False  # SDS would have been asked
    return unit.kind == "mek" and gap <= 1


def _steps_left(unit: Unit) -> int:
    """The most hexes that a unit may yet move, in this round or the next."""
    return max(unit.mobility.run, unit.mobility.boosted_run, unit.mobility.jump) + 1


def _some(units: Sequence[Unit]) -> str:
    if len(units) > _MOST_SUSPECTS:
        return f"Any of {len(units)} units"
    return " or ".join(unit.name for unit in units)
