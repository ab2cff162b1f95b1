"""The head of the page: what each side brought, and the rounds on which the game turned."""

from collections.abc import Iterable, Mapping, Sequence

from sds.formations.wording import counted
from sds.phrases import percent
from sds.report.aftermath import Result
from sds.report.scene import Json
from sds.report.sides import ReportNames

_MOST_TURNING_POINTS, _MOST_TOLD = 3, 3
_LEAST_SWING = 0.05
"""In the chance of winning, or else as a share of the Battle Value that a side began with."""
_UNEVEN = 1.1

Results = Sequence[tuple[int, Result]]
"""What befell the units in one round, each with its step."""


def line_up(player: str, names: ReportNames, units: Iterable[Json], double_blind: bool) -> str:
    """Which side SDS played, and what each side fielded."""
    fielded = [unit for unit in units if unit["kind"] != "pilot"]
    ours, theirs = (
        [unit["value"] for unit in fielded if (unit["side"] == "enemy") == enemy]
        for enemy in (False, True)
    )
    played = f"SDS played {player}. " * (player != "SDS")
    told = f"{played}{names.ours} fielded {holding(len(ours), sum(ours))}"
    if double_blind or not theirs:
        return f"{told}."
    told += f", and {names.theirs} {len(theirs)} worth {sum(theirs):,}."
    weaker, stronger = sorted((sum(ours), sum(theirs)))
    if weaker and stronger > _UNEVEN * weaker:
        behind = names.of_side(sum(theirs) == weaker)
        told += f" {behind} began behind, with {weaker / stronger:.0%} of the other's strength."
    return told


def holding(units: int, battle_value: int) -> str:
    return f"{counted(units, 'unit')} worth {battle_value:,} Battle Value"


def turning_points(
    rounds: Mapping[int, Results],
    names: ReportNames,
    fielded: int,
    chances: Mapping[int, tuple[float, float]],
) -> list[Json]:
    """`chances` has the bot's chance of winning before and after each round, if it is known."""

    def swing(number: int) -> float:
        if chances:
            before, after = chances.get(number, (0, 0))
            return after - before
        lead = sum(one.value_lost * (1 if one.enemy else -1) for _, one in rounds[number])
        return 2 * lead / max(fielded, 1)

    points = []
    largest = sorted(rounds, key=lambda number: -abs(swing(number)))[:_MOST_TURNING_POINTS]
    for number in sorted(n for n in largest if abs(swing(n)) >= _LEAST_SWING):
        told = _gravest(rounds[number], enemy_suffered=swing(number) > 0)
        sentences = [f"{result.text}." for _, result in told[:_MOST_TOLD]]
        if more := len(told[_MOST_TOLD:]):
            sentences.append(f"The round's other losses come to {more}.")
        if number in chances:
            before, after = chances[number]
            verb = "rose" if after > before else "fell"
            went = f"{verb} from {percent(before)}% to {percent(after)}%"
            sentences.append(f"{names.ours}'s estimated chance {went}.")
        points.append({"round": number, "step": told[0][0], "text": " ".join(sentences)})
    return points


def _gravest(results: Results, enemy_suffered: bool) -> Results:
    """The worst that befell the side that the round went against, and then every other loss."""

    def gravity(entry: tuple[int, Result]) -> tuple[int, ...]:
        _, one = entry
        return one.enemy == enemy_suffered, bool(one.cause), one.value_lost, one.mishaps, one.damage

    worst, *rest = sorted(results, key=gravity, reverse=True)
    return [worst, *(entry for entry in rest if entry[1].cause)]
