"""`sds doctor`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from sds.cli.options import MegaMekOption
from sds.errors import SdsError

if TYPE_CHECKING:
    from sds.megamek.doctor.checkup import Checkup
    from sds.megamek.installation.install import Installation
    from sds.megamek.installation.java import Java
    from sds.megamek.window.trial import Trial

app = typer.Typer()

T = TypeVar("T")

_COLOURS = {"ok": "green", "FAULT": "red", "lost": "yellow"}
_VERDICT_WIDTH, _NAME_WIDTH = 6, 11


@app.command()
def doctor(
    megamek: MegaMekOption = None,
    java: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Java's folder, if SDS does not find the right one."),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Leave out the self-test game.")] = False,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write what we need to mend a fault, with no names."),
    ] = None,
) -> None:
    """Check Java, MegaMek and the bridge, and play a short game. Remembers the folders given."""
    from sds.megamek.doctor.checkup import REPORT, Checkup

    if report:
        REPORT.check(report)
    checkup = Checkup(folders={path: "given" for path in (megamek, java) if path})
    try:
        found = _check_computer(checkup, megamek, java)
        sound = found is not None and _check_bridge(checkup, *found)
        trials = _check_start(checkup, *found) if found and sound else None
        sound = bool(trials)
        if found and sound and not quick:
            sound = _check_game(checkup, found[0])
    finally:
        if report:
            REPORT.write(report, checkup.report())
            typer.echo(f"The report is in {report}.")
    if not (sound and trials):
        raise SdsError("Not ready to play. Mend what is marked FAULT, then run `sds doctor` again.")
    if trials[0].screen_fault:
        typer.echo("Ready for `sds play`. `sds megamek` cannot open a window here.")
    else:
        typer.echo("Ready. Run `sds megamek`, host a game, and press Add Bot.")


def _check_computer(
    checkup: "Checkup", megamek: Path | None, java: Path | None
) -> "tuple[Installation, Java] | None":
    from sds.cli.game_choice import chosen_installation
    from sds.megamek.building.renames import player_renames_file, read_renames
    from sds.megamek.installation.java import find_java, java_at
    from sds.megamek.installation.settings import recall, remember, settings_file

    def settings_read() -> Path:
        checkup.folders |= {path: "remembered" for path in vars(recall()).values() if path}
        checkup.renames = read_renames(player_renames_file())
        return settings_file()

    def megamek_found() -> "Installation":
        found = chosen_installation(megamek)
        checkup.folders[found.home], checkup.jar_hash = "MegaMek", found.jar_hash
        if megamek:
            remember(megamek=found.home)
        return found

    def java_found() -> "Java":
        if java:
            remember(java=java_at(java, installation).program)
        found = find_java(installation)
        checkup.folders[found.program] = "Java"
        return found

    if not _check(checkup, "Settings", settings_read, str):
        return None
    if checkup.renames:
        _show(checkup, "ok", "Renames", f"{len(checkup.renames)} in {player_renames_file()}")
    installation = _check(checkup, "MegaMek", megamek_found, lambda m: f"{m.version} in {m.home}")
    runtime = _check(checkup, "Java", java_found, lambda j: f"{j.version} at {j.program}")
    if installation and installation.caveat:
        _show(checkup, "note", "", installation.caveat)
    return (installation, runtime) if installation and runtime else None


def _check_bridge(checkup: "Checkup", installation: "Installation", java: "Java") -> bool:
    from sds.megamek.building.build import compile_bridge, require_core
    from sds.megamek.building.libraries import libraries
    from sds.megamek.running.jvm import SHORT_LIVED, launch

    def started() -> str:
        checkup.fit = compile_bridge(installation, java, warn=False).fit
        require_core(installation, checkup.fit)
        with launch(installation, flags=SHORT_LIVED) as jvm:
            if "OWN_FORCE" in checkup.fit.lost:
                return "runs"
            return f"runs, and MegaMek knows {jvm.bridge.runtime.UnitCatalogue.size():,} units"

    sound = bool(
        _check(checkup, "Libraries", libraries, lambda jars: f"{len(jars)} in {jars[0].parent}")
        and _check(checkup, "Bridge", started, str)
    )
    for loss in checkup.fit.losses if sound else ():
        _show(checkup, "lost", "", loss)
    return sound


def _check_start(
    checkup: "Checkup", installation: "Installation", java: "Java"
) -> "list[Trial] | None":
    """Try the commands that `sds megamek` and `sds mekhq` run."""
    from sds.megamek.window.agent import build_agent
    from sds.megamek.window.program import Program
    from sds.megamek.window.trial import no_window, try_program

    def tried() -> "list[Trial]":
        programs = [Program("MegaMek", installation, java)]
        if installation.mekhq:
            programs.append(Program("MekHQ", installation, java))
        trials = [try_program(program, build_agent(java).flags) for program in programs]
        if failed := next((trial for trial in trials if trial.fault), None):
            raise SdsError(f"{failed.program.title} does not start with SDS. {failed.fault}")
        return trials

    def described(trial: "Trial") -> str:
        files = " and ".join(file.name for file in trial.program.options.files)
        return (
            f"Java loads {trial.program.title} with SDS{files and f' and the options in {files}'}"
        )

    trials = _check(checkup, "Start", tried, lambda each: "\n".join(map(described, each)))
    if trials:
        screen = trials[0].screen_fault and no_window(trials[0])
        for remark in filter(None, (*(trial.remark for trial in trials), screen)):
            _show(checkup, "note", "", remark)
    return trials


def _check_game(checkup: "Checkup", installation: "Installation") -> bool:
    from sds.megamek.cache import cache_folder
    from sds.megamek.doctor.selftest import play_self_test

    def played() -> str:
        log = cache_folder("logs") / "self-test.log"
        log.write_bytes(b"")
        try:
            return play_self_test(installation, checkup.fit.lost, log)
        finally:
            checkup.log = log.read_text("utf-8", errors="replace")

    if "HOSTING" in checkup.fit.lost:
        _show(checkup, "note", "Self-test", "left out, because SDS cannot host on this MegaMek")
        return True
    return bool(_check(checkup, "Self-test", played, str))


def _check(
    checkup: "Checkup", name: str, examine: Callable[[], T], describe: Callable[[T], str]
) -> T | None:
    """Print one finding, and return what was found, or None after a fault."""
    try:
        found = examine()
    except SdsError as fault:
        _show(checkup, "FAULT", name, str(fault))
    except OSError as fault:
        remedy = "Check the disk's free space and the folder's permissions."
        _show(checkup, "FAULT", name, f"{fault}. {remedy}")
    else:
        _show(checkup, "ok", name, describe(found))
        return found
    return None


def _show(checkup: "Checkup", verdict: str, name: str, text: str) -> None:
    from sds.rosters.text import printable

    indent = "\n" + " " * (_VERDICT_WIDTH + _NAME_WIDTH)
    rest = name.ljust(_NAME_WIDTH) + indent.join(map(printable, text.expandtabs().splitlines()))
    label = verdict.ljust(_VERDICT_WIDTH)
    checkup.findings.append(label + rest)
    typer.echo(typer.style(label, fg=_COLOURS.get(verdict)) + rest)
