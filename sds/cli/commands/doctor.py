"""`sds doctor`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from sds.cli.options import MegaMekOption
from sds.errors import SdsError

app = typer.Typer()

T = TypeVar("T")


def _check(name: str, examine: Callable[[], T], describe: Callable[[T], str]) -> T | None:
    """Print one finding, and return what was found, or None after a fault."""
    from sds.rosters.text import printable

    def show(verdict: str, colour: str, text: str) -> None:
        lines = "\n".join(map(printable, text.expandtabs().splitlines()))
        typer.echo(f"{typer.style(f'{verdict:<6}', fg=colour)}{name:<11}{lines}")

    try:
        found = examine()
    except SdsError as fault:
        show("FAULT", "red", str(fault))
    except OSError as fault:
        show("FAULT", "red", f"{fault}. Check the disk's free space and the folder's permissions.")
    else:
        show("ok", "green", describe(found))
        return found
    return None


@app.command()
def doctor(
    megamek: MegaMekOption = None,
    java: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Java's folder, if SDS does not find the right one."),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Leave out the self-test game.")] = False,
) -> None:
    """Check Java, MegaMek and the bridge, and play a short game. Remembers the folders given."""
    from sds.megamek.install import Installation, find_installation
    from sds.megamek.java import Java, find_java, java_at
    from sds.megamek.jvm import SHORT_LIVED, launch
    from sds.megamek.libraries import libraries
    from sds.megamek.selftest import play_self_test
    from sds.megamek.settings import recall, remember, settings_file

    def megamek_found() -> Installation:
        found = find_installation(megamek)
        if megamek:
            remember(megamek=found.home)
        return found

    def java_found() -> Java:
        if java:
            remember(java=java_at(java, installation).program)
        return find_java(installation)

    def bridge_started() -> int:
        with launch(installation, flags=SHORT_LIVED) as jvm:
            return int(jvm.bridge.runtime.UnitCatalogue.size())

    sound = _check("Settings", recall, lambda _: str(settings_file())) is not None
    if sound:
        installation = _check("MegaMek", megamek_found, lambda m: f"{m.version} in {m.home}")
        runtime = _check("Java", java_found, lambda j: f"{j.version} at {j.program}")
        if installation and installation.caveat:
            typer.echo(f"{'note':<17}{installation.caveat}")
        sound = bool(
            installation
            and runtime
            and _check("Libraries", libraries, lambda jars: f"{len(jars)} in {jars[0].parent}")
            and _check("Bridge", bridge_started, lambda n: f"runs, and MegaMek knows {n:,} units")
            and (quick or _check("Self-test", lambda: play_self_test(installation), str))
        )
    if not sound:
        raise SdsError("Not ready to play. Mend what is marked FAULT, then run `sds doctor` again.")
    typer.echo("Ready. Host a game in MegaMek, then run `sds play`.")
