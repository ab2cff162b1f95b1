"""`sds megamek` and `sds mekhq`: the player's own program, in which an added bot is SDS."""

from collections.abc import Callable
from typing import Annotated, Literal

import typer
from typer import Option

from sds.cli.options import MegaMekOption

app = typer.Typer()


def _command(title: Literal["MegaMek", "MekHQ"]) -> Callable[..., None]:
    def command(
        arguments: Annotated[
            list[str] | None,
            typer.Argument(metavar="[-- ARGUMENTS]", help="For the program itself, after `--`."),
        ] = None,
        megamek: MegaMekOption = None,
        faction: Annotated[str, Option(help="Offer this house's formations.")] = "",
        any_size: Annotated[
            bool, Option("--any-size", help="Give formations to Stars and vehicles.")
        ] = False,
        no_record: Annotated[
            bool, Option("--no-record", help="Keep no recordings, and write no reports.")
        ] = False,
        no_morale: Annotated[
            bool, Option("--no-morale", help="Never give a hopeless battle up.")
        ] = False,
        from_icon: Annotated[
            bool, Option("--from-icon", help="Show faults in a dialog, as there is no terminal.")
        ] = False,
    ) -> None:
        from sds.cli.inside import run

        run(
            title,
            megamek,
            arguments or (),
            faction=faction,
            any_size=any_size,
            recorded=not no_record,
            morale=not no_morale,
            from_icon=from_icon,
        )

    return command


app.command("megamek", help="Start your MegaMek, in which Add Bot gives you SDS.")(
    _command("MegaMek")
)
app.command("mekhq", help="Start your MekHQ, in which SDS plays the bots' forces.")(
    _command("MekHQ")
)
