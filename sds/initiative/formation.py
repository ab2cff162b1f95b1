"""Formation-based initiative: formations are ranked, then activate one unit each in passes."""

from collections import Counter
from dataclasses import dataclass

from sds.initiative.dice import CARD, TWO_D6, DiceThrow
from sds.initiative.errors import RuleError, whole_number
from sds.initiative.names import Names, assignments
from sds.initiative.ranking import rank, roll_off, rolled
from sds.initiative.roster import RefereedUnit, bonus_of
from sds.initiative.rounds import InitiativeEntrant, Standing, StepKind, TurnStep
from sds.initiative.table import Table

_PASS = "pass"
_FACES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


def by_dice(table: Table) -> None:
    """2D6 and its bonus for each formation, and the same again for a tie."""
    formations = _seat(table)
    again = roll_off(table, TWO_D6)
    table.standings = rank(
        [rolled(table, e, TWO_D6, bonus_of(units)) for e, units in formations.items()],
        lambda standing: again(standing) + standing.modifier,
    )
    table.check_unused_rolls(lambda _: TWO_D6)
    _activate(table)


def by_shared_deck(table: Table) -> None:
    """One card a formation, dealt from last initiative to first; a bonus moves a card up."""
    formations = _seat(table)
    places = DiceThrow((len(formations),), "place in the deal")
    dealt: dict[int, InitiativeEntrant] = {}
    for entrant in formations:
        place = table.own_roll(entrant, places, "its card")
        if place in dealt:
            raise RuleError(
                f"{entrant.name} and {dealt[place].name} are both dealt place {place}. "
                "Each formation has one card, so each has a place of its own."
            )
        if place:
            dealt[place] = entrant
    table.check_unused_rolls(lambda _: places)
    placed = set(dealt.values())
    rest = iter(sorted((e for e in formations if e not in placed), key=lambda _: table.chance()))
    row = table.standings = [
        Standing(dealt.get(place) or next(rest), "place", place)
        for place in range(1, len(formations) + 1)
    ]
    earned = {e: _places_earned(bonus_of(units)) for e, units in formations.items()}
    for index in reversed(range(len(row))):  # highest first, so that no move undoes another
        standing = row[index]
        if most := min(max(earned[standing.entrant], 0), len(row) - 1 - index):
            prompt = f"{standing.entrant.name}: move its card up how many places?"
            choices = map(str, range(1, most + 1))
            moved = table.choose(standing.entrant.side, prompt, [*choices, "0"], str(most))
            standing.modifier = int(moved)
            row.insert(index + standing.modifier, row.pop(index))
    for index in range(len(row)):
        if penalty := max(min(earned[row[index].entrant], 0), -index):
            row[index].modifier = penalty
            row.insert(index + penalty, row.pop(index))
    _activate(table)


def _places_earned(bonus: int) -> int:
    places = (abs(bonus) + 1) // 2
    return places if bonus > 0 else -places


class _Deck:
    """A side's own suits. It is shuffled anew if tie-breaks use it up."""

    def __init__(self, table: Table, suits: int) -> None:
        self.table, self.suits = table, suits
        self.cards: list[tuple[int, int]] = []

    def draw(self, entrant: InitiativeEntrant, own: int | None) -> tuple[int, int]:
        if not self.cards:
            self.cards = [(r, suit + 1) for r in range(1, 14) for suit in range(self.suits)]
        if own is None:
            index = int(self.table.chance() * len(self.cards))
        elif held := [i for i, card in enumerate(self.cards) if card[0] == own]:
            index = held[0]
        else:
            raise RuleError(
                f"{entrant.name} cannot draw a {_FACES.get(own, own)}: {entrant.side}'s deck of "
                f"{self.suits} suit(s) has none left. Check the card, or play with --suits 2."
            )
        self.cards[index], self.cards[-1] = self.cards[-1], self.cards[index]
        return self.cards.pop()


def by_own_decks(table: Table) -> None:
    """Each side draws a card a formation from its own suits, and another for a tie."""
    formations = _seat(table)
    decks = {
        side: _Deck(table, max(table.options.suits, -(-count // 13)))
        for side, count in Counter(entrant.side for entrant in formations).items()
    }
    own = {entrant: table.own_roll(entrant, CARD) for entrant in formations}
    standings = []
    for entrant in sorted(formations, key=lambda e: own[e] is None):
        value, suit = decks[entrant.side].draw(entrant, own[entrant])
        card = f"{_FACES.get(value, value)} of {entrant.side}'s suit {suit}"
        standings.append(Standing(entrant, CARD.label, value, card=card))

    def second_card(standing: Standing) -> int:
        who = standing.entrant
        value, _ = decks[who.side].draw(who, table.own_roll(who, CARD, "a tie"))
        standing.tie_breaks.append(value)
        return value

    table.standings = rank(standings, second_card)
    table.check_unused_rolls(lambda _: CARD)
    table.rule("Each formation has the special ability printed on its card.")
    _activate(table)


def _seat(table: Table) -> dict[InitiativeEntrant, list[RefereedUnit]]:
    formations: dict[InitiativeEntrant, list[RefereedUnit]] = {}
    for unit in table.units:
        formations.setdefault(InitiativeEntrant(unit.side, unit.formation), []).append(unit)
    table.seat("formation", formations)
    return formations


@dataclass
class _Column:
    """A formation on its way through the passes."""

    entrant: InitiativeEntrant
    waiting: dict[str, None]
    planned: set[int] | None
    passed: bool = False

    def objection(self, number: int, passes: int) -> str | None:
        """The rule that forbids a pass now, if one does."""
        left = len(self.waiting)
        if left > passes - number:
            why = f"it has {left} unit(s) to activate and as many passes to do it in"
        elif self.passed and left > 1:
            why = "no formation passes twice running unless it has one unit left to act"
        else:
            return None
        return f"{self.entrant.name} cannot pass in pass {number}: {why}."


def _activate(table: Table) -> None:
    plans = _planned_passes(table)
    for phase in table.options.phases or (None,):
        columns = {s.entrant: _Column(s.entrant, {}, plans.get(s.entrant)) for s in table.standings}
        for unit in table.acting:
            columns[InitiativeEntrant(unit.side, unit.formation)].waiting[unit.name] = None
        passes = max(len(column.waiting) for column in columns.values())
        active = list(columns.values())
        for number in range(1, passes + 1):
            active = [column for column in active if column.waiting]
            for column in active:
                table.steps.append(_take_turn(table, column, phase, number, passes))
    for entrant, planned in plans.items():
        taken = {
            s.pass_number for s in table.steps if s[:2] == entrant[:2] and s.kind is StepKind.PASS
        }
        if late := planned - taken:
            raise RuleError(
                f"The passes: {entrant.name} cannot pass in pass {min(late)}: all its units have "
                "acted by then."
            )


def _take_turn(
    table: Table, column: _Column, phase: str | None, number: int, passes: int
) -> TurnStep:
    side, formation, _ = column.entrant
    objection = column.objection(number, passes)
    column.passed = objection is None if column.planned is None else number in column.planned
    if column.passed and objection:
        raise RuleError(f"The passes: {objection}")
    first = next(iter(column.waiting))
    unit = None
    if table.players:
        options = [*column.waiting] if objection else [*column.waiting, _PASS]
        unit = _PASS if column.passed else first
        if len(options) > 1:
            prompt = f"{formation}, {f'{phase} ' if phase else ''}pass {number}: which unit?"
            unit = table.choose(side, prompt, options, unit, {_PASS: objection or ""})
        column.passed = unit == _PASS and not objection
    if column.passed:
        return TurnStep(side, formation, None, phase, None, number, kind=StepKind.PASS)
    del column.waiting[unit or first]
    return TurnStep(side, formation, unit, phase, None, number)


def _planned_passes(table: Table) -> dict[InitiativeEntrant, set[int]]:
    if not table.declared.passes:
        return {}
    names = Names(
        "formation", ((s.entrant.side, s.entrant.name, s.entrant) for s in table.standings)
    )
    return {
        names.find(name, "The passes"): {
            whole_number(number, 1, 999, f"The passes: {name}'s pass")
            for number in numbers.split("/")
            if number.lower() != "none"
        }
        for name, numbers in assignments(table.declared.passes, "The passes", "Baker=1/3/4")
    }
