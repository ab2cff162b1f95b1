"""The situations that take a force off its standing tactic for a while."""

from collections.abc import Callable, Sequence
from itertools import combinations

from sds.battle.state import Battle
from sds.battle.unit import Unit
from sds.formations.tactic import Tactic
from sds.tactics.forces import Force
from sds.tactics.memory import Memory, Posture

SHORTEST_DETOUR, LONGEST_DETOUR, ROUNDS_TO_SETTLE = 2, 4, 3

_Cause = Callable[[Force, Sequence[Force], Battle, Memory], str | None]


def review(forces: Sequence[Force], battle: Battle, memory: Memory) -> None:
    """Begin and end detours. Each lasts two to four rounds, and three pass before the next."""
    for force in forces:
        detour = memory.postures.get(force.name)
        if detour:
            age, cause = battle.round - detour.since, _CAUSES.get(detour.tactic)
            lasts = cause and _facing_enemy(force, battle) and cause(force, forces, battle, memory)
            if age >= LONGEST_DETOUR or (age >= SHORTEST_DETOUR and not lasts):
                del memory.postures[force.name]
                memory.settled_until[force.name] = battle.round + ROUNDS_TO_SETTLE
        elif battle.round >= memory.settled_until.get(force.name, 2) and _facing_enemy(
            force, battle
        ):
            for tactic, find in _CAUSES.items():
                if reason := find(force, forces, battle, memory):
                    memory.postures[force.name] = Posture(tactic, battle.round, reason)
                    break


def ward_of(force: Force, forces: Sequence[Force], battle: Battle) -> Unit | None:
    """The crippled or bombarding friend that has an enemy nearest."""
    gunners = [
        u for f in forces if f is not force and f.standing is Tactic.BOMBARD for u in f.units
    ]
    wards = [
        unit
        for unit in battle.friends
        if unit.kind != "pilot" and ("crippled" in unit.traits or unit in gunners)
    ]
    return min(wards, key=lambda ward: _gap([ward], _fighters(battle)), default=None)


def _fighters(battle: Battle) -> list[Unit]:
    return [enemy for enemy in battle.enemies if enemy.kind != "pilot"]


def _facing_enemy(force: Force, battle: Battle) -> bool:
    return bool(force.on_board and _fighters(battle))


def _gap(these: Sequence[Unit], those: Sequence[Unit]) -> int:
    return min((a.at.hex.distance(b.at.hex) for a in these for b in those), default=10**6)


def _break(force: Force, _forces: Sequence[Force], battle: Battle, _: Memory) -> str | None:
    units = force.on_board
    near = [enemy for enemy in _fighters(battle) if _gap([enemy], units) <= 10]
    heats = [unit.heat.level for unit in units if unit.heat and "tsm" not in unit.traits]
    if near and heats and sum(heats) >= 9 * len(heats):
        return f"its Meks average heat {sum(heats) / len(heats):.0f}"
    help_near = [friend for friend in battle.friends if _gap([friend], near) <= 14]
    ours, theirs = (sum(unit.battle_value for unit in side) for side in (help_near, near))
    if theirs > 2 * ours and sum(unit.battle_value for unit in battle.friends) > 1.5 * ours:
        return "it is outweighed two to one, with friends elsewhere"
    return None


def _screen(force: Force, forces: Sequence[Force], battle: Battle, _: Memory) -> str | None:
    ward = ward_of(force, forces, battle)
    if ward is None or _gap([ward], _fighters(battle)) > 8:
        return None
    guards = [u for u in force.on_board if "crippled" not in u.traits and _gap([u], [ward]) <= 8]
    state = "crippled" if "crippled" in ward.traits else "bombarding"
    return f"{ward.name} is {state} with an enemy near" if len(guards) >= 2 else None


def _regroup(force: Force, _forces: Sequence[Force], _battle: Battle, _: Memory) -> str | None:
    mobile = [u for u in force.on_board if u.mobility.walk > 1 and "crippled" not in u.traits]
    spread = max((_gap([a], [b]) for a, b in combinations(mobile, 2)), default=0)
    return f"its units are {spread} hexes apart" if spread > 12 else None


def _reposition(force: Force, _: Sequence[Force], battle: Battle, memory: Memory) -> str | None:
    quiet = battle.round - 1 - memory.fought.get(force.name, 1)
    loads = (load for unit in force.on_board for gun in unit.weapons for load in gun.loads)
    longest = max((load.ranges[2] for load in loads), default=0)
    if quiet >= 3 and _gap(force.on_board, _fighters(battle)) <= longest:
        return f"it has had no worthwhile shot for {quiet} rounds"
    return None


def _spot(force: Force, forces: Sequence[Force], battle: Battle, _: Memory) -> str | None:
    if force.standing not in (Tactic.HARASS, Tactic.FLANK) or not battle.rules.indirect_fire:
        return None
    if not 10 <= _gap(force.on_board, _fighters(battle)) <= 24:
        return None
    for other in forces:
        if other.standing is Tactic.BOMBARD and _gap(other.on_board, _fighters(battle)) <= 24:
            return f"{other.name} is bombarding and needs eyes"
    return None


_CAUSES: dict[Tactic, _Cause] = {
    Tactic.BREAK: _break,
    Tactic.SCREEN: _screen,
    Tactic.REGROUP: _regroup,
    Tactic.REPOSITION: _reposition,
    Tactic.SPOT: _spot,
}
