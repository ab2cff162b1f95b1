"""The systems on offer, and the one way to run a round of any of them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, fields

from sds.initiative import formation, silent_death
from sds.initiative.errors import RuleError, hint
from sds.initiative.options import Declarations, Options
from sds.initiative.phased import phased
from sds.initiative.roster import RefereedUnit, require
from sds.initiative.rounds import OrderedRound
from sds.initiative.segmented import segmented
from sds.initiative.simultaneous.movement import simultaneous
from sds.initiative.table import Carryover, Table


@dataclass(frozen=True)
class System:
    """A way to decide who acts next.

    It `needs` some columns of the roster, `takes` some fields of `Options` and `Declarations`, and
    is `hosted` if MegaMek's turn list can express it.
    """

    name: str
    summary: str
    run: Callable[[Table], None]
    needs: tuple[str, ...] = ("pilot",)
    takes: tuple[str, ...] = ()
    hosted: bool = True

    def check(self, units: Sequence[RefereedUnit], *settings: Options | Declarations) -> None:
        """Refuse a roster that will not do, and settings that belong to another system."""
        if not units:
            raise RuleError("The roster has no units.")
        require(units, self.needs, self.name)
        for given in settings:
            for setting in fields(given):
                name = setting.name
                if name in ("rolls", *self.takes) or getattr(given, name) == _UNSET[name]:
                    continue
                owners = ", ".join(s.name for s in SYSTEMS.values() if name in s.takes)
                raise RuleError(
                    f"The {self.name} system has no use for '{name.replace('_', '-')}', which "
                    f"belongs to: {owners}. Leave it out."
                )


_UNSET = vars(Options()) | vars(Declarations())
_PASSES = ("phases", "passes")

SYSTEMS = {
    system.name: system
    for system in (
        System(
            "formation",
            "2D6 a formation, lowest first; one unit a formation in each pass",
            formation.by_dice,
            ("formation",),
            _PASSES,
        ),
        System(
            "formation-cards",
            "the same passes, in the order that a shared deck is dealt",
            formation.by_shared_deck,
            ("formation",),
            _PASSES,
        ),
        System(
            "formation-deck",
            "the same passes, by a card from each side's own deck",
            formation.by_own_decks,
            ("formation",),
            (*_PASSES, "suits"),
        ),
        System(
            "phased",
            "sides alternate within each phase; the weakest shoots first",
            phased,
            ("power",),
            ("advantage", "command_points", "phases", "stratagems", "last_round"),
        ),
        System(
            "standard", "1D10 + best pilot a side; uneven sides interleave", silent_death.standard
        ),
        System(
            "point-and-move",
            "sides take turns to name any unit on the map to move",
            silent_death.point_and_move,
            hosted=False,
        ),
        System("full", "1D10 + pilot for every unit", silent_death.full),
        System("bonus", "two dice a side, and the lowest is best", silent_death.bonus),
        System("rigid", "units move from the worst pilot to the best", silent_death.rigid),
        System("rigid-sides", "sides rank by their best pilots", silent_death.rigid_sides),
        System("modified", "a die a unit, which last round's events shrink", silent_death.modified),
        System("dog-pile", "one side always moves first", silent_death.dog_pile, (), ("victim",)),
        System(
            "roulette",
            "whole sides move, by 1D10 + worst pilot",
            silent_death.roulette,
            takes=("keep_order",),
        ),
        System(
            "segmented",
            "twelve segments of movement and crew actions",
            segmented,
            ("pilot", "drive"),
            hosted=False,
        ),
        System(
            "simultaneous",
            "plotted moves run a hex at a time, heaviest first",
            simultaneous,
            ("weight",),
            ("move_first", "sight", "board", "format_one_ground", "plots"),
            hosted=False,
        ),
    )
}


def system_named(name: str) -> System:
    """The system of that name."""
    if system := SYSTEMS.get(name.strip().lower().replace("_", "-")):
        return system
    close = hint(name, SYSTEMS)
    raise RuleError(f"'{name}' is not a turn-order system. {close} `sds initiative` lists all.")


def referee(
    system: str,
    units: Sequence[RefereedUnit],
    *,
    seed: int,
    number: int = 1,
    options: Options | None = None,
    declared: Declarations | None = None,
    memory: Carryover | None = None,
    acting: Collection[RefereedUnit] | None = None,
) -> OrderedRound:
    """Order one round, with every choice that is not `declared` left at its default.

    `units` come from `muster`. Where only some of them are `acting`, all still count towards the
    standings, so that each phase of a round can be ordered by the same rolls.
    """
    rules = system_named(system)
    options, declared = options or Options(), declared or Declarations()
    rules.check(units, options, declared)
    movers = units if acting is None else [unit for unit in units if unit in acting]
    table = Table(rules.name, units, movers, number, seed, options, declared, memory or Carryover())
    rules.run(table)
    return table.result()
