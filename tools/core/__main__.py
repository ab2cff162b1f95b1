"""`python -m tools.core`: the size of the core, and the proof that the rest is optional."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from sds.errors import SdsError
from sds.megamek.building.features import CORE
from sds.megamek.installation.install import find_installation
from sds.megamek.running.jvm import SHORT_LIVED, launch
from sds.service.server import running_service
from tools.core.games import play_without, sample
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


@app.command()
def play(
    labels: Annotated[list[str] | None, typer.Argument()] = None,
    seed: int = 1,
    progress: Annotated[
        Path | None, typer.Option(help="Keep the games that pass here, and skip those it holds.")
    ] = None,
) -> None:
    """Play a real game without one member of each feature, or without each of those named."""
    wrong = 0
    passed = progress.read_text("utf-8") if progress and progress.exists() else ""
    with (
        surveying(find_installation()) as survey,
        launch(flags=SHORT_LIVED) as host,
        running_service() as service,
    ):
        chosen = [survey.named(label) for label in labels] if labels else sample(survey, seed)
        for member in chosen:
            if f"\n{member.label}:" in f"\n{passed}":
                continue
            try:
                line = f"{member.label}: {play_without(member, survey, host, service)}"
            except SdsError as fault:
                wrong += 1
                typer.echo(f"WRONG: {member.label}: {fault}")
                continue
            typer.echo(line)
            passed += line + "\n"
            if progress:
                progress.write_text(passed, "utf-8")
    typer.echo(f"{len(chosen) - wrong} of {len(chosen)} games were played to the end.")
    raise typer.Exit(bool(wrong))


if __name__ == "__main__":
    app()
