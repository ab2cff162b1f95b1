"""Tries the program's command before it is run, with and if need be without the player's options.

Java does all that it would, up to calling the program's `main`.
"""

import re
import subprocess
from dataclasses import dataclass, replace

from sds.errors import SdsError
from sds.megamek.installation.java import NO_CONSOLE, java_environment
from sds.megamek.window.java_options import players_options
from sds.megamek.window.program import Program

_SECONDS = 60
_LINES_SHOWN = 3
_REPORT = re.compile(r"^sds trial (.*)$", re.MULTILINE)
_NO_CAUSE = ("Picked up", "Error: Could not create", "Error: A fatal exception", "sds trial")


@dataclass(frozen=True)
class Trial:
    program: Program
    """With the options that it starts with."""
    fault: str
    """Why it does not start even without the player's options."""
    screen_fault: str
    """Java's own words for why it cannot open a window."""
    remark: str = ""
    """Why the player's options are left out."""


def try_program(program: Program, flags: list[str]) -> Trial:
    """Find a command that starts. `flags` are the agent's, or none."""
    try:
        options = players_options(program.installation.home, program.title)
    except SdsError as unreadable:
        remark = f"{program.title} starts without your options for Java. {unreadable}"
        return replace(_try(program, flags), remark=remark)
    trial = _try(replace(program, options=options), flags)
    if not (trial.fault and options.words):
        return trial
    plain = _try(program, flags)
    return plain if plain.fault else replace(plain, remark=_left_out(trial))


def no_window(trial: Trial) -> str:
    """Say why the program cannot be seen, and what to check."""
    return (
        f"{trial.program.title} cannot open a window. {trial.screen_fault} Check the display, and "
        f"that {trial.program.java.program} is a full Java and not a headless one."
    )


def _left_out(failed: Trial) -> str:
    files = " and ".join(map(str, failed.program.options.files))
    return (
        f"{failed.program.title} does not start with the options in {files}, "
        f"so SDS leaves them out. {failed.fault}"
    )


def _try(program: Program, flags: list[str]) -> Trial:
    java, *arguments = program.command(flags)
    try:
        answer = subprocess.run(
            [java, "--dry-run", "-Dsds.agent.trial=true", *arguments],
            cwd=program.installation.home,
            env=java_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=_SECONDS,
            creationflags=NO_CONSOLE,
        )
    except subprocess.TimeoutExpired:
        return Trial(program, f"Java did not answer in {_SECONDS} seconds.", "")
    report = _REPORT.search(answer.stdout)
    if answer.returncode == 0 and (report or not flags):
        return Trial(program, "", report[1].strip() if report else "")
    said = [line.strip() for line in answer.stdout.splitlines() if not line.startswith(_NO_CAUSE)]
    return Trial(program, f"Java says: {' '.join([*filter(None, said)][:_LINES_SHOWN])}", "")
