"""`python -m tools.core`: the size of the core, and the proof that the rest is optional."""

from collections import Counter
from typing import Annotated

import typer

from sds.megamek.features import CORE
from sds.megamek.install import find_installation
from tools.core.survey import discrepancy, surveying

app = typer.Typer(add_completion=False)


@app.command("list")
def list_members(feature: Annotated[str, typer.Argument()] = CORE) -> None:
    """List what a feature needs of MegaMek, and where. Then count every feature's members."""
    with surveying(find_installation()) as survey:
        for member in survey.members:
            if feature in member.features:
                places = (p.rpartition("/")[2] for p, f in member.places.items() if feature in f)
                typer.echo(f"{member.label:<48}{' '.join(places)}")
    members = [member for member in survey.members if member.name]
    classes = [member for member in survey.members if not member.name]
    counts = Counter(name for member in members for name in member.features)
    typer.echo(", ".join(f"{name} {counts[name]}" for name in survey.costs))
    shared = sum(len(member.features) > 1 for member in members)
    typer.echo(
        f"The core is {counts[CORE]} of {len(members)} members, and "
        f"{sum(member.is_core for member in classes)} of {len(classes)} classes. "
        f"{len(members) - counts[CORE] - shared} members cost one feature, and {shared} cost more."
    )


@app.command()
def hide(labels: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Hide each member and class outside the core, or those named, and check what is lost."""
    wrong = 0
    with surveying(find_installation()) as survey:
        optional = [member for member in survey.members if not member.is_core]
        chosen = [survey.named(label) for label in labels] if labels else optional
        for member in chosen:
            found = survey.fit_without(member)
            fault = discrepancy(member, found)
            wrong += bool(fault)
            typer.echo(f"WRONG: {fault}" if fault else f"{member.label}: {', '.join(found.lost)}")
    typer.echo(f"{len(chosen) - wrong} of {len(chosen)} cost what the survey says.")
    raise typer.Exit(bool(wrong))


if __name__ == "__main__":
    app()
