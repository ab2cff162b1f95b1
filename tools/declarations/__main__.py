"""`python -m tools.declarations`: fits the bridge to each set, and counts the declarations."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from sds.errors import SdsError
from tools.declarations.by_name import newer_sources, undeclared, unlisted, wanted_by_name
from tools.declarations.release import fit_to
from tools.declarations.table import FORMS, Entry, Form, read_table, tally


def main(
    unread: Annotated[bool, typer.Option(help="Only list what could not be read.")] = False,
) -> None:
    """Compile the bridge against newer MegaMek's declarations, and print what does not fit."""
    table = read_table()
    counted = tally(table)
    if unread:
        typer.echo("\n".join(counted.unread))
        return
    faults = [
        f"{each} is not in by_name.txt" for each in unlisted(wanted_by_name(), newer_sources())
    ]
    faults += (f"{form}: {gap}" for form in FORMS for gap in _gaps(table, form))
    typer.echo("\n".join(faults) or "The bridge fits both sets, and loses no feature.")
    typer.echo(
        f"{counted.read} declarations of {counted.classes} classes were read, {counted.untraced} "
        f"of them at an unknown commit. {counted.in_two_forms} names have two forms, and "
        f"{counted.in_one_set} are in one set only. {len(counted.unread)} declarations are unread."
    )
    raise typer.Exit(bool(faults))


def _gaps(table: list[Entry], form: Form) -> Iterator[str]:
    for gap in fit_to(table, form).gaps:
        yield f"{gap.place} loses {', '.join(gap.features)}: {gap.message}"
    for row in undeclared(wanted_by_name(), table, form):
        yield f"{row.place}: the table has no `{row.text}` in {row.owner}"


if __name__ == "__main__":
    try:
        typer.run(main)
    except SdsError as fault:
        sys.exit(str(fault))
