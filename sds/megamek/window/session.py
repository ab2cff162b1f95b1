"""One run of the player's program. Whatever fails in SDS, the program runs, with Princess."""

import logging
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from py4j.java_gateway import JavaGateway
from py4j.protocol import Py4JError

from sds.errors import SdsError
from sds.megamek.building.build import build_bridge
from sds.megamek.play.plan import Audience, Plan
from sds.megamek.running.jvm import new_log, open_gateway
from sds.megamek.window.agent import build_agent
from sds.megamek.window.program import Program
from sds.megamek.window.trial import no_window, try_program

_LOG_LINES_SHOWN = 3

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Started:
    """A program that has been started. It has a gateway if SDS is in it."""

    program: Program
    process: subprocess.Popen[bytes]
    log: Path | None
    gateway: JavaGateway | None = None
    warnings: tuple[str, ...] = ()
    """What the player must hear of how it was started."""


def start(program: Program) -> Started:
    """Start the program with the agent and the player's options, or failing that without."""
    log, flags, fault = None, [], ""
    try:
        log = new_log()
        flags = build_agent(program.java).flags
    except (SdsError, OSError) as error:
        fault = str(error)
    trial = try_program(program, flags)
    if trial.fault and flags:
        fault, flags = f"Java did not take SDS's agent. {trial.fault}", []
        trial = try_program(program, flags)
    if trial.fault:
        raise SdsError(f"{program.title} does not start. {trial.fault}")
    if trial.screen_fault:  # the program would hang, unseen
        raise SdsError(no_window(trial))
    process = trial.program.start(flags, log)
    gateway = open_gateway(process, log) if flags and log else None
    if flags and not gateway:
        fault = f"SDS's agent failed. Java's log is {log}."
    without_sds = fault and f"{program.title} starts without SDS, so its bots are Princess. {fault}"
    warnings = tuple(filter(None, (trial.remark, without_sds)))
    return Started(trial.program, process, log, gateway, warnings)


def accompany(started: Started, plan: Plan, audience: Callable[[Any], Audience]) -> None:
    """Serve the program's bots until it ends. `audience` is given the agent's Java `Session`."""
    if started.gateway:
        session = started.gateway.entry_point
        with suppress(Py4JError):  # the program has ended
            try:
                _serve(started.program, session, plan, audience(session))
            except Py4JError:
                raise
            except Exception as fault:  # whatever it is, the player must hear of it
                why = f"SDS cannot play. {fault}"
                logger.warning("%s Princess plays instead.", why)
                session.giveUp(why)
        started.gateway.close()
        assert started.process.stdin is not None
        started.process.stdin.close()
    if status := started.process.wait():
        raise SdsError(_why_it_ended(started, status))


def _serve(program: Program, session: Any, plan: Plan, audience: Audience) -> None:
    # These take a second or two to import, and the program need not wait for that.
    from sds.megamek.play.warming import Warming
    from sds.megamek.window.residents import Residents
    from sds.planner.decide import warm_up
    from sds.service.server import running_service

    def show(progress: str) -> None:
        logger.info("%s", progress or "The planner is compiled.")
        with suppress(Py4JError):
            session.showProgress(progress)

    with ExitStack() as stack:
        address = stack.enter_context(running_service(warm=False))
        with _progress_shown(session):
            classpath = build_bridge(program.installation, program.java)
        theirs = program.installation.classpath
        if why := session.load([str(entry) for entry in classpath if entry not in theirs], address):
            raise SdsError(why)
        logger.info("%s is running. The bots that it adds are SDS.", program.title)
        plan = replace(plan, warming=Warming(warm_up, show))
        Residents(session, plan, audience, program.installation.version).serve()


@contextmanager
def _progress_shown(session: Any) -> Iterator[None]:
    """Show in the window what the build says: its steps, and any feature that it has lost."""

    def show(record: logging.LogRecord) -> bool:
        tell = session.warn if record.levelno >= logging.WARNING else session.showProgress
        with suppress(Py4JError):
            tell(record.getMessage())
        return True

    build = logging.getLogger(build_bridge.__module__)
    build.addFilter(show)
    try:
        yield
    finally:
        build.removeFilter(show)
        session.showProgress("")


def _why_it_ended(started: Started, status: int) -> str:
    program = started.program
    lines = started.log.read_text("utf-8", "replace").splitlines() if started.log else []
    said = [line for line in lines if line.startswith(("Error", "Exception", "Caused by"))]
    return " ".join(
        [
            f"{program.title} ended with status {status}.",
            *said[:_LOG_LINES_SHOWN],
            f"Its own logs are in {program.installation.home / 'logs'}.",
            *([f"Java's is {started.log}."] if lines else []),
        ]
    )
