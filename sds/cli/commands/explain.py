"""`sds explain`: why a unit did what it did."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from sds.errors import SdsError

if TYPE_CHECKING:
    from sds.planner.decision import Activation
    from sds.report.explanation import TurnExplanation

app = typer.Typer()

_OPENINGS = ("engage", "advance", "flank", "harass", "bombard", "entrench")
_OF_THE_PLANNER = (
    "Scores are estimates, in Meks, for the unit's own side: 1 is a whole enemy destroyed."
)
_OF_THE_COACH = "The chance of winning is an estimate, for the unit's own side as the round ends."


@app.command()
def explain(
    recording: Annotated[Path, typer.Argument(metavar="RECORDING", show_default=False)],
    number: Annotated[int, Option("--round", min=0, help="0 is the deployment.")],
    unit: Annotated[str, Option(help="Its id, or enough of its name.")],
    tactic: Annotated[
        list[str] | None,
        Option(
            help="Compare with this. Repeatable.",
            show_default="the six openings",
            metavar="TACTIC",
        ),
    ] = None,
    weights: Annotated[
        Path | None, Option(metavar="FILE", help="Score with these weights.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show why one of the bot's units did what it did, or how an opponent's could do better."""
    from sds.wire.recording import read_recording

    game = read_recording(recording)  # a file that is refused should not wait for the planner

    from sds.planner.weights import Weights
    from sds.report import explanation
    from sds.tactics.plays import PLAYBOOK

    tactics = [name.lower() for name in tactic or _OPENINGS]
    if unknown := [name for name in tactics if name not in PLAYBOOK]:
        raise SdsError(f"{unknown[0]!r} is not a tactic. Choose from {', '.join(PLAYBOOK)}.")
    found = explanation.explain(game, number, unit, tactics, Weights.load(weights))
    if as_json:
        print(json.dumps([_as_json(turn) for turn in found], indent=2))
        return
    for turn in found:
        _print(turn)
    print(_OF_THE_COACH if found[0].coached else _OF_THE_PLANNER)


def _print(turn: "TurnExplanation") -> None:
    from sds.cli.tables import print_table
    from sds.rosters.text import printable

    typer.secho(printable(f"{turn.phase.capitalize()}: {turn.played}"), bold=True)
    if turn.why:
        print(printable(turn.why))
    if turn.now and turn.coached:
        labels = zip(("rival", "played"), turn.now.choices, strict=True)
        rows = [[f"{label}: {choice.summary}", f"{choice.score:.0%}"] for label, choice in labels]
        print_table(["", "chance of winning"], rows, numbers=True)
    elif turn.now:
        print(printable(f"Tactic: {turn.now.tactic}; {turn.cause}"))
        if not turn.as_played:
            print("This SDS decides otherwise than the one that played; these are its scores.")
        choices = turn.now.choices
        terms = [dict(choice.terms) for choice in choices]
        names = sorted(
            {name for each in terms for name in each}, key=lambda n: (-abs(terms[0].get(n, 0)), n)
        )
        rows = [
            [name.replace("_", " "), *(f"{t[name]:+.4f}" if name in t else "" for t in terms)]
            for name in names
        ]
        rows.append(["score", *(f"{choice.score:+.4f}" for choice in choices)])
        header = [
            f"{n + 1}. {'runner-up' if n else 'chosen'}: {c.summary}" for n, c in enumerate(choices)
        ]
        print_table(["", *header], rows, numbers=True)
        for other in turn.others:
            same = " (the same)" * (other.choices[0].summary == choices[0].summary)
            print(printable(f"  Under {other.tactic}: {other.choices[0].summary}{same}"))
    print()


def _as_json(turn: "TurnExplanation") -> dict[str, object]:
    def decided(activation: "Activation") -> dict[str, object]:
        choices = [
            {"summary": c.summary, "score": c.score, "terms": dict(c.terms)}
            for c in activation.choices
        ]
        return {"unit": activation.unit, "tactic": activation.tactic, "choices": choices}

    return {
        "phase": turn.phase,
        "played": turn.played,
        "cause": turn.cause,
        "why": turn.why,
        "coached": turn.coached,
        "as_played": turn.as_played,
        **(decided(turn.now) if turn.now else {}),
        "other_tactics": [decided(other) for other in turn.others],
    }
