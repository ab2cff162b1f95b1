"""Phased alternating activation: the sides share each phase and take turns within it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sds.initiative.dice import D3
from sds.initiative.errors import RuleError, hint
from sds.initiative.names import Names, side_named
from sds.initiative.roster import RefereedUnit
from sds.initiative.rounds import InitiativeEntrant, Standing, TurnStep
from sds.initiative.table import Table

PHASES = MOVEMENT, PSYCHIC, SHOOTING, CHARGE, COMBAT = (
    "movement",
    "psychic",
    "shooting",
    "charge",
    "combat",
)
_EXTRA_COMBAT = "extra combat"
_FEINT, _FIREPOWER, _MOMENTUM = "strategic-feint", "unrelenting-firepower", "deadly-momentum"
_HASTY, _AIMED = "hair-trigger-1", "hair-trigger-3"
_COST = {_FEINT: 1, _HASTY: 1, _AIMED: 3, _FIREPOWER: 1, _MOMENTUM: 2}
_WHEN = {
    _FEINT: "after an opponent's activation in the movement phase",
    _HASTY: "in a side's first activation of the shooting phase",
    _AIMED: "in a side's first activation of the shooting phase",
    _FIREPOWER: "after a side's own activation in the shooting phase",
    _MOMENTUM: "after a side's own activation in the charge phase",
}
_FEINT_DIE = InitiativeEntrant("", None, "feint")
_SKIP, _DONE = "skip", "done"
_ANY_ORDER = frozenset({"character", "any-order"})


@dataclass
class _Plan:
    """A stratagem declared ahead: for the first chance after some activations of its phase."""

    text: str
    side: str
    name: str
    after: int
    unit: str | None


def phased(table: Table) -> None:
    """Run the phases of one battle round."""
    phases = table.options.phases or PHASES
    if unknown := [phase for phase in phases if phase not in PHASES]:
        raise RuleError(f"'{unknown[0]}' is not a phase. {hint(unknown[0], PHASES)}")
    sides = _from_advantage(table)
    table.standings = [Standing(InitiativeEntrant(side)) for side in sides]
    table.seat("die", [_FEINT_DIE])
    table.check_unused_rolls(lambda _: D3)
    if table.memory.command_points is None:
        table.memory.command_points = {
            side_named(side, sides, "The command points"): points
            for side, points in table.options.command_points.items()
        }
    plans = [_read_plan(text, sides) for text in table.declared.stratagems]
    table.rule(f"{sides[0]} has the Tactical Advantage.")

    def alternate(phase: str, units: Iterable[RefereedUnit]) -> list[RefereedUnit]:
        return _Phase(table, phase, sides, units, plans).run()

    mobile = [unit for unit in table.acting if "immobile" not in unit.keywords]
    if MOVEMENT in phases:
        alternate(MOVEMENT, mobile)
    if PSYCHIC in phases:
        _manifest(table, sides)
    if SHOOTING in phases:
        armed = (unit for unit in table.acting if "unarmed" not in unit.keywords)
        alternate(SHOOTING, sorted(armed, key=lambda unit: unit.power or 0))
    chargers = set(alternate(CHARGE, mobile)) if CHARGE in phases else set()
    if COMBAT in phases:
        if not table.players:
            table.rule("Units that charged fight first, then the others in combat.", phase=COMBAT)
        early = chargers | {unit for unit in table.acting if "fights-first" in unit.keywords}
        alternate(COMBAT, (unit for unit in table.acting if unit in early))
        alternate(COMBAT, (unit for unit in table.acting if unit not in early))
        table.rule("Morale is unchanged.", phase="morale")
    if table.declared.last_round:
        alternate(_EXTRA_COMBAT, table.acting)
    if plans:
        raise RuleError(
            f"The stratagem '{plans[0].text}' never has its chance: it is used "
            f"{_WHEN[plans[0].name]}, while there is a unit left for it to activate."
        )


def _from_advantage(table: Table) -> list[str]:
    """The sides in the order they take turns. The advantage moves on by one each round."""
    if table.memory.rotation is None:
        sides, named = list(table.sides), table.options.advantage
        first = sides.index(side_named(named, sides, "The advantage")) if named else 0
        table.memory.rotation = sides[first:] + sides[:first]
    sides = [
        side
        for side in dict.fromkeys([*table.memory.rotation, *table.sides])
        if side in table.sides
    ]
    holder = (table.number - 1) % len(sides)
    return sides[holder:] + sides[:holder]


def _read_plan(text: str, sides: list[str]) -> _Plan:
    parts = re.fullmatch(r"([^=]+)=([^@:]+)(?:@(\d{1,5}))?(?::(.+))?", text.strip())
    if not parts:
        raise RuleError(f"Cannot read the stratagem '{text}'. Write SIDE=NAME[@AFTER][:UNIT].")
    word = "-".join(parts[2].lower().split())
    known = {name.partition("-")[2]: name for name in (_FEINT, _FIREPOWER, _MOMENTUM)}
    name = known.get(word, _HASTY if word == "hair-trigger" else word)
    if name not in _COST:
        raise RuleError(f"'{parts[2]}' is not a stratagem. {hint(word, _COST)}")
    side = side_named(parts[1], sides, f"The stratagem '{text}'")
    return _Plan(text, side, name, int(parts[3] or 0), parts[4])


def _manifest(table: Table, sides: list[str]) -> None:
    """The psychic phase: the strongest first, whichever side it is on."""
    levels: dict[int, list[RefereedUnit]] = {}
    for unit in table.acting:
        if "psyker" in unit.keywords:
            levels.setdefault(unit.power or 0, []).append(unit)
    for power in sorted(levels, reverse=True):
        level = sorted(levels[power], key=lambda unit: sides.index(unit.side))
        tied = {f"{unit.side}:{unit.name}": unit for unit in level}
        chooser = level[0].side if level[0].side == level[-1].side else sides[0]
        note = f"power {power}"
        if len(tied) > 1 and not table.players:
            note += f"; {chooser} may reorder the tie"
        while tied:
            name = table.pick(chooser, f"Which psyker of power {power}?", tied)
            unit = tied.pop(name or next(iter(tied)))
            table.steps.append(TurnStep(unit.side, None, unit.name, PSYCHIC, note=note))


class _Phase:
    """One phase in which the sides alternate."""

    def __init__(
        self,
        table: Table,
        name: str,
        sides: list[str],
        units: Iterable[RefereedUnit],
        plans: list[_Plan],
    ) -> None:
        self.table, self.name, self.sides, self.plans = table, name, sides, plans
        # Each list is kept last to act first, so that the usual activation is a cheap pop.
        self.waiting: dict[str, list[RefereedUnit]] = {side: [] for side in sides}
        for unit in reversed(list(units)):
            self.waiting[unit.side].append(unit)
        self.named: list[RefereedUnit] = []
        self.activations = 0
        self.started: set[str] = set()
        self.last: str | None = None

    def run(self) -> list[RefereedUnit]:
        """Activate every unit that can act, and return those that the players named."""
        while sides := [side for side in self.sides if self.waiting[side]]:
            for side in sides:
                while self.waiting[side] and not self._turn(side):
                    pass
        return self.named

    def _turn(self, side: str) -> bool:
        """Offer a side its turn. False when something else happened and it still has it."""
        if not (self.table.players or self.plans):
            return self._activate(side, None)
        chances = self._chances(side)
        plan = next(
            (
                p
                for p in self.plans
                if chances.get(p.name) == p.side and p.after <= self.activations
            ),
            None,
        )
        if plan:
            self.plans.remove(plan)
            return self._play(plan.name, plan.side, plan.unit)
        answer = self._ask(side, chances)
        if answer in chances:
            return self._play(answer, chances[answer], None)
        return self._activate(side, answer)

    def _chances(self, side: str) -> dict[str, str]:
        """The stratagems whose moment it is, and who may use each."""
        chances = {}
        if self.name == SHOOTING and side not in self.started:
            chances = {_HASTY: side, _AIMED: side}
        if self.last and self.last != side and self.waiting[self.last]:
            follow_up = {
                MOVEMENT: {_FEINT: side},
                SHOOTING: {_FIREPOWER: self.last},
                CHARGE: {_MOMENTUM: self.last},
            }
            chances |= follow_up.get(self.name, {})
        return chances

    def _unpaid(self, stratagem: str, side: str) -> str | None:
        points = (self.table.memory.command_points or {}).get(side, 0)
        if points >= _COST[stratagem]:
            return None
        return (
            f"{side} cannot pay for {stratagem} in the {self.name} phase: it costs "
            f"{_COST[stratagem]} command point(s) and {side} has {points}."
        )

    def _play(self, stratagem: str, side: str, unit: str | None) -> bool:
        table = self.table
        if why := self._unpaid(stratagem, side):
            raise RuleError(f"Round {table.number}: {why} Give each side's with --command-points.")
        points = table.memory.command_points or {}
        points[side] -= _COST[stratagem]
        spent = f"{side} uses {stratagem} ({points[side]} command point(s) left)"
        if stratagem in (_HASTY, _AIMED):
            table.rule(f"{spent}.", side, self.name)
            units = self.waiting[side]
            if unit:
                names = Names("unit", ((side, u.name, u.name) for u in units))
                unit = names.find(unit, f"{side}'s {stratagem}")
            chosen = unit or table.pick(side, "Which unit shoots?", [u.name for u in units])
            penalty = "-2 to hit" if stratagem == _HASTY else "no penalty"
            return self._activate(side, chosen or units[0].name, f"hair trigger, {penalty}")
        actor, count = self.last or side, 1
        if stratagem == _FEINT:
            count = table.roll(_FEINT_DIE, D3, "the Strategic Feint")
            spent += f" and rolls {count}"
        table.rule(f"{spent}: {actor} activates again.", side, self.name)
        while count and self.waiting[actor]:
            count -= self._activate(actor, self._ask(actor, {}))
        return False

    def _ask(self, side: str, chances: dict[str, str]) -> str | None:
        if not self.table.players:
            return None
        units = self.waiting[side][::-1]
        options = [unit.name for unit in units]
        refusals = {name: f"{name} is used {when}." for name, when in _WHEN.items()}
        default = options[0]
        if self.name == SHOOTING:
            weakest = next((u for u in units if not u.keywords & _ANY_ORDER), units[0])
            options = [u.name for u in units if u.keywords & _ANY_ORDER or u.power == weakest.power]
            refusals |= {
                u.name: f"{u.name} cannot shoot before {weakest.name}: the lowest power goes first."
                for u in units
            }
            options.append(_SKIP)
        if self.name == MOVEMENT:
            refusals[_DONE] = "every unit that can move is activated, even to stand still."
        else:
            options.append(_DONE)
        prompt = f"{self.name.capitalize()} phase: which unit?"
        for stratagem, user in chances.items():
            if why := self._unpaid(stratagem, user):
                refusals[stratagem] = why
            else:
                options.append(stratagem)
                prompt += f" ({user} may use {stratagem} first.)" if user != side else ""
        if len(options) == 1:
            return default
        return self.table.choose(side, prompt, options, default, refusals)

    def _activate(self, side: str, answer: str | None, note: str = "") -> bool:
        """Carry out an answer. False when it only set aside units that have nothing to do."""
        units = self.waiting[side]
        unit = next((u for u in units if u.name == answer), None) if answer else units[-1]
        if unit is None:
            if answer == _DONE:
                units.clear()
            else:
                names = [u.name for u in reversed(units)]
                idle = self.table.pick(side, "Which unit has no target, or is lost?", names)
                units[:] = [u for u in units if u.name != idle]
            return False
        if answer:
            units.remove(unit)
            self.named.append(unit)
        else:
            units.pop()
        if self.name == SHOOTING:
            answer = unit.name
            note = note or f"power {unit.power}"
            if not self.table.players and unit.keywords & _ANY_ORDER:
                note += "; may take any of its side's turns"
            elif not self.table.players and units and units[-1].power == unit.power:
                note += "; or another of the same power"
        elif self.name != MOVEMENT and not answer:
            note = "if a unit can"
        self.table.steps.append(TurnStep(side, None, answer, self.name, note=note))
        self.activations += 1
        self.started.add(side)
        self.last = side
        return True
