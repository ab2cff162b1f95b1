"""`sds classify`: the formation and opening tactic of each force."""

import json
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

import typer

import sds
from sds.cli.options import MegaMekOption

app = typer.Typer()

_WIDTH = 80


@app.command()
def classify(
    units: Annotated[
        list[str],
        typer.Argument(
            metavar="UNIT... | FILE",
            help='Units such as "Atlas AS7-D", or a roster file. - is standard input.',
            show_default=False,
        ),
    ],
    faction: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="Offer this house's own formations: FS or FWL."),
    ] = None,
    any_size: Annotated[
        bool, typer.Option("--any-size", help="Classify Stars and other forces that are not four.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each criterion, and the nearest misses.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list of forces.")] = False,
    megamek: MegaMekOption = None,
) -> None:
    """Show the formation and opening tactic of each force."""
    from sds.rosters import names_a_file

    files = list(filter(names_a_file, units))
    if files and len(units) > 1:
        raise sds.SdsError(f"{files[0]} is a file. Give either one file or the names of units.")
    if files:
        forces = sds.classify_file(
            files[0], faction=faction, any_size=any_size, explain=explain, megamek=megamek
        )
    else:
        forces = sds.classify(
            units, faction=faction, any_size=any_size, explain=explain, megamek=megamek
        )
    if as_json:
        print(json.dumps([asdict(force) for force in forces], indent=2))
    else:
        from sds.rosters.text import printable

        print("\n\n".join("\n".join(map(printable, _lines(force))) for force in forces))


def _lines(force: "sds.ClassifiedForce") -> Iterator[str]:
    yield f"{' / '.join(force.path)}: {force.formation or 'no formation'}, opens on {force.tactic}"
    yield from (f"  {unit}" for unit in force.units)
    if force.reason:
        yield from _wrapped(f"{force.reason[0].upper()}{force.reason[1:]}.", 2)
    if force.explanation:
        yield from _explained(force, force.explanation)


def _explained(force: "sds.ClassifiedForce", why: "sds.Explanation") -> Iterator[str]:
    yield ""
    yield f"  {force.formation} asks{':' if why.criteria else ' nothing.'}"
    for result in why.criteria:
        yield from _wrapped(f"{result.asks}{'' if result.met else ' (not met)'}", 4)
        everyone = len(result.met_by) == len(force.units)
        yield from _wrapped(
            f"met by {'all' if everyone else ', '.join(result.met_by) or 'none'}", 6
        )
    if why.ideal_role:
        yield f"    Every unit has its ideal role, {why.ideal_role}, which is enough by itself."
    yield from _wrapped(f"Also qualifies as: {', '.join(why.also) or 'nothing else'}.", 2)
    if why.withheld:
        yield from _wrapped(f"Satisfies, but is not offered: {', '.join(why.withheld)}.", 2)
    yield "  Nearest misses:" if why.near_misses else "  No near misses."
    for miss in why.near_misses:
        yield f"    {miss.formation} ({miss.tactic}): swap {miss.swap}"
        yield from _wrapped(f"for a Mek with: {'; '.join(miss.needs)}", 6)
        yield f"      such as {miss.example}"


def _wrapped(text: str, indent: int) -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + 2),
        break_on_hyphens=False,
    )
