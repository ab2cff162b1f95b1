"""The referee's own map: every Mek, who has seen it, and the rolls that all the rules share."""

from collections.abc import Iterable, Iterator

from sds.initiative.dice import TWO_D6
from sds.initiative.errors import RuleError
from sds.initiative.rounds import StepKind, TurnStep
from sds.initiative.simultaneous.paths import Leg, hexes_of, points_changed, read_path
from sds.initiative.simultaneous.plots import (
    DESTROYED,
    FALLS,
    OUTCOMES,
    UPRIGHT,
    Mek,
    check_jump,
)
from sds.initiative.simultaneous.terrain import MEK_HEIGHT, Map
from sds.initiative.table import Table


class Battlefield:
    """The Meks on the map, at some `step` of the movement phase."""

    def __init__(self, table: Table, ground: Map, meks: list[Mek]) -> None:
        self.table, self.ground, self.meks = table, ground, meks
        self.step = 0
        self.moves = 0
        for mek in meks:
            self.look_around(mek)

    def standing(self) -> Iterator[Mek]:
        return (mek for mek in self.meks if not mek.destroyed)

    def in_sight(self, one: Mek, other: Mek) -> bool:
        reach = self.table.options.sight
        if reach is not None and one.hex.distance(other.hex) > reach:
            return False
        lifts = (MEK_HEIGHT * one.airborne, MEK_HEIGHT * other.airborne)
        return self.ground.in_sight(one.hex, other.hex, lifts)

    def look_around(self, mek: Mek) -> None:
        """Reveal a Mek and the enemies in its sight to each other, for the rest of the turn."""
        for other in self.standing():
            known = other.side in mek.seen_by and mek.side in other.seen_by
            if not known and self.in_sight(mek, other):
                reveal([mek, other])

    def tell(self, phase: str, note: str, *meks: Mek, secret: bool = False) -> None:
        """A ruling about the first Mek, for the sides that have seen all those that it names."""
        mek = meks[0]
        readers = {mek.side} if secret else set.intersection(*(m.seen_by for m in meks))
        step = TurnStep(
            mek.side, None, mek.name, phase, self.step or None, None, note, StepKind.RULING
        )
        self.table.steps.append(step._replace(seen_by=frozenset(readers)))

    def check(
        self, mek: Mek, phase: str, what: str, skill: int, modifier: int = 0, secret: bool = False
    ) -> bool:
        """Roll 2D6 against a skill."""
        needed = skill + modifier
        roll = self.table.roll(mek.entrant, TWO_D6, f"{what}, needing {needed}")
        verdict = "passes" if roll >= needed else "fails"
        note = f"{verdict} {what}: rolled {roll}, needing {needed} ({skill}{modifier:+})"
        self.tell(phase, note, mek, secret=secret)
        return roll >= needed

    def tactics_roll(self, mek: Mek, points: int) -> bool:
        """Spend the turn's one tactics roll. The first point changed is free."""
        if not mek.has_tactics_roll:
            raise RuleError(f"{mek.place}: a pilot makes one tactics roll a turn.")
        mek.has_tactics_roll = False
        what = f"a tactics roll to change {points} point(s)"
        return self.check(mek, "tactics", what, mek.tactics, max(0, points - 1), secret=True)

    def replan(self, mek: Mek, path: str) -> bool:
        """Try to replace what is left of a plot. The movement type stays."""
        place = f"{mek.place}, changed in step {self.step}"
        legs: list[Leg] = read_path(path, mek.hex, mek.facing, mek.mode, self.ground, place)
        if legs and mek.last_leg and mek.last_leg[-1].is_arc:
            raise RuleError(f"{place}: setting up a reaction arc ends a Mek's movement.")
        check_jump(mek, legs, self.ground)
        if not self.tactics_roll(mek, points_changed(mek.legs, legs)):
            return False
        mek.legs = legs
        mek.planned_hexes = len(mek.trail) + len(hexes_of(legs))
        return True

    def take_damage(self, mek: Mek, phase: str) -> None:
        """The players resolve damage at once, and say what it does to the Mek's movement."""
        planned = mek.on_damage.pop(0) if mek.on_damage else UPRIGHT
        prompt = f"Resolve any damage to {mek.name} now. How does it stand?"
        outcome = self.table.choose(mek.side, prompt, OUTCOMES, planned)
        if outcome == UPRIGHT:
            return
        mek.legs = []
        mek.destroyed = outcome == DESTROYED
        if outcome in (FALLS, DESTROYED):
            mek.prone, mek.arc = True, frozenset()
        verb = "is destroyed" if mek.destroyed else outcome
        self.tell(phase, f"{verb} in {mek.hex}; its movement ends", mek)


def reveal(meks: Iterable[Mek]) -> None:
    """Show some Meks to each other's sides."""
    group = list(meks)
    for mek in group:
        mek.seen_by.update(other.side for other in group)


def step_back(mek: Mek) -> None:
    """Return a Mek to the hex it came from, where its movement ends."""
    if mek.trail:
        mek.hex = mek.trail.pop()
    mek.legs = []
