"""Compares the planner's arithmetic with MegaMek's on the shots of audited recordings.

The functions in `battle.gunnery` and `battle.poses` that it calls are those that moves are planned
with; tests/planner/test_rules.py holds the planner's tables to them.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sds.battle import gunnery, poses
from sds.battle.dice import odds
from sds.battle.state import Battle, ShotOption
from sds.battle.unit import Moved, Unit
from sds.battle.words import Kind, Trait
from sds.wire.boards import BoardCache
from sds.wire.recording import read_recording
from sds.wire.requests import decode_turn
from sds.wire.v1 import bot_pb2

CHECKS = (
    "to-hit number",
    "arc",
    "side struck",
    "heat",
    "expected damage, within a tenth",
    "movement modifiers",
)
_AUDITED = (Kind.MEK, Kind.VEHICLE, Kind.BATTLE_ARMOR)
_DAMAGE_TOLERANCE = 0.1
_EQUIPMENT = {
    "pulse": r"Pulse",
    "LB-X": r"LB \d+-X",
    "Ultra": r"Ultra",
    "Streak": r"Streak",
    "ATM": r"ATM",
    "MML": r"MML",
    "targeting computer": r"targeting computer",
    "ECM": r"\becm\b",
    "stealth": r"\bstealth\b",
    "TSM": r"\btsm\b",
    "MASC": r"\bmasc\b",
}


@dataclass
class Audit:
    """`misses` names, for each wrong to-hit number, the weapon and MegaMek's own modifiers."""

    shots: int = 0
    agreed: Counter[str] = field(default_factory=Counter)
    equipment: Counter[str] = field(default_factory=Counter)
    misses: Counter[str] = field(default_factory=Counter)

    def add(self, turns: Iterable[bot_pb2.Activation]) -> None:
        for battle, attacker, option, account in _shots(turns):
            self._check(battle, attacker, option, account)

    def _check(
        self, battle: Battle, attacker: Unit, option: ShotOption, account: bot_pb2.ShotAudit
    ) -> None:
        assert isinstance(option.shot.target, int)
        target = battle.by_id[option.shot.target]
        weapon = next(weapon for weapon in attacker.weapons if weapon.id == option.shot.weapon)
        load = weapon.loads[option.shot.load]
        number = gunnery.to_hit(battle, attacker, load, target)
        aims = (attacker.at.facing,) if attacker.at.prone else gunnery.aims_of(attacker)
        damage = odds(option.to_hit) * gunnery.damage_on_hit(
            load,
            attacker.at.hex.distance(target.at.hex),
            gunnery.Defences(ecm=Trait.ECM in target.traits),
        )
        verdicts = (
            number == option.to_hit,
            {aim for aim in aims if gunnery.bears(attacker, weapon, target, aim)} == {*option.aims},
            gunnery.side_facing(attacker, target).name.lower() == account.side,
            load.heat == account.heat,
            abs(damage - account.expected_damage)
            <= _DAMAGE_TOLERANCE * max(damage, account.expected_damage),
            _foreseen(attacker) and _foreseen(target),
        )
        self.shots += 1
        self.agreed.update(check for check, agrees in zip(CHECKS, verdicts, strict=True) if agrees)
        present = " ".join([weapon.name, account.modifiers, *attacker.traits, *target.traits])
        self.equipment.update(name for name, sign in _EQUIPMENT.items() if re.search(sign, present))
        if number != option.to_hit:
            ours = "no shot" if number == gunnery.IMPOSSIBLE else number
            self.misses[
                f"{load.name}: SDS {ours}, MegaMek {option.to_hit} = {account.modifiers}"
            ] += 1

    def figures(self) -> list[tuple[str, str]]:
        shares = [(f"Same {c}", f"{self.agreed[c] / max(self.shots, 1):.2%}") for c in CHECKS]
        met = ", ".join(f"{name} {self.equipment[name]:,}" for name in _EQUIPMENT)
        return [("Shots audited", f"{self.shots:,}; with {met}"), *shares]


def _foreseen(unit: Unit) -> bool:
    """Whether the modifiers that the planner would give a unit's move are those that it got."""
    moved = unit.moved or Moved()
    pace = poses.pace_of(moved).value
    planned = poses.attack_modifier(pace), poses.defence_modifier(pace, moved.hexes)
    return not unit.can.travels or planned == (moved.attacker_modifier, moved.target_modifier)


def audit_of(recordings: Iterable[Path]) -> Audit:
    audit = Audit()
    for recording in recordings:
        audit.add(read_recording(recording).activations())
    return audit


def _shots(
    turns: Iterable[bot_pb2.Activation],
) -> Iterator[tuple[Battle, Unit, ShotOption, bot_pb2.ShotAudit]]:
    """Each direct shot at an audited kind that was offered to the unit that then fired."""
    boards = BoardCache()
    for recorded in turns:
        if recorded.request.phase != bot_pb2.PHASE_FIRING or recorded.fallback:
            continue
        turn = decode_turn(recorded.request, boards)
        marks = {unit.id for unit in turn.battle.enemies if unit.kind in _AUDITED}
        for actor, sent in zip(turn.actors, recorded.request.actors, strict=True):
            if actor.unit != recorded.response.unit or len(actor.shots) != len(sent.shots):
                continue
            for option, message in zip(actor.shots, sent.shots, strict=True):
                if (
                    option.shot.target in marks
                    and message.HasField("audit")
                    and not option.shot.indirect
                ):
                    yield turn.battle, turn.battle.by_id[actor.unit], option, message.audit
