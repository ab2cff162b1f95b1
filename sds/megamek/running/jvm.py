"""Runs the bridge and MegaMek in a JVM that Python drives through py4j."""

import logging
import os
import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from py4j.java_gateway import GatewayConnection, GatewayParameters, JavaGateway
from py4j.protocol import Py4JError, Py4JJavaError, Py4JNetworkError

from sds.errors import SdsError
from sds.megamek.building.build import build_bridge
from sds.megamek.cache import cache_folder
from sds.megamek.data.unit_index import unit_index
from sds.megamek.installation.install import Installation, find_installation
from sds.megamek.installation.java import Java, class_path, find_java, java_environment
from sds.megamek.running.workspace import workspace

SHORT_LIVED = ("-XX:TieredStopAtLevel=1",)
"""Flags for a JVM that ends before the optimising compiler would repay its cost."""

OPENS = (
    "--add-opens=java.base/java.util=ALL-UNNAMED",
    "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED",
)
"""What MegaMek needs in order to save and load a game."""

_FLAGS = (
    "-XX:+UseSerialGC",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:+DisplayVMOutputToStderr",
    "-Dfile.encoding=UTF-8",
    # MegaMek looks equipment up by its name in lower case, which in Turkish is another name.
    "-Duser.language=en",
    "-Duser.country=US",
    "-Djava.awt.headless=true",
    "-Dlog4j2.configurationFile=mmconf/log4j2.xml",
    "-Dsentry.enabled=false",
    *OPENS,
)
_PORT_PREFIX = b"sds gateway "
_START_SECONDS = 120
_STOP_SECONDS = 5
_LOG_KEPT_SECONDS = 7 * 24 * 3600

# py4j logs a traceback for every call into a JVM that has ended, some of them on the root logger,
# and raises as well.
logging.getLogger("py4j").setLevel(logging.CRITICAL)
logging.getLogger().addFilter(lambda record: Path(record.pathname).parent.name != "py4j")
# On Ctrl-C, py4j calls this method, which it lacks, and so raises another error in its place.
GatewayConnection.shutdown_socket = lambda connection, *ports: connection.close()


@dataclass(frozen=True)
class Jvm:
    """A running JVM."""

    installation: Installation
    gateway: JavaGateway
    process: subprocess.Popen[bytes]
    directory: Path
    """Its working folder, which goes when it ends. Give it other paths in absolute form."""
    log: Path

    @property
    def bridge(self) -> Any:
        """The Java package `sds.bridge`."""
        return self.gateway.jvm.sds.bridge

    def kill(self) -> None:
        """End it at once. Safe from any thread; calls that are under way raise."""
        self.process.kill()


@contextmanager
def launch(
    installation: Installation | None = None, *, flags: Sequence[str] = (), log: Path | None = None
) -> Iterator[Jvm]:
    """Start a JVM with the bridge, which ends with the block or with this process.

    A Java exception, or the JVM's death, that escapes the block becomes an `SdsError`.
    """
    installation = installation or find_installation()
    java = find_java(installation)
    classpath = build_bridge(installation, java)

    def load_units(folder: Path) -> None:
        with _running(installation, java, classpath, folder, SHORT_LIVED, None) as jvm:
            jvm.bridge.runtime.UnitCatalogue.load()

    index = unit_index(installation, load_units)
    with (
        workspace(installation, index) as folder,
        _running(installation, java, classpath, folder, flags, log) as jvm,
    ):
        yield jvm


@contextmanager
def _running(
    installation: Installation,
    java: Java,
    classpath: list[Path],
    folder: Path,
    flags: Sequence[str],
    log: Path | None,
) -> Iterator[Jvm]:
    log_file = log or new_log()
    command = [str(java.program), *_FLAGS, *flags, "sds.bridge.runtime.Gateway"]
    with log_file.open("ab") as errors:
        # In a group of its own, Ctrl-C reaches only Python, which can then end things in order.
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**java_environment(), "CLASSPATH": class_path(classpath)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            bufsize=0,
            start_new_session=sys.platform != "win32",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    gateway = None
    where = f"MegaMek {installation.version}. Its log is {log_file}."
    try:
        gateway = open_gateway(process, log_file)
        if gateway is None:
            raise SdsError(f"Java did not start for {where}")
        yield Jvm(installation, gateway, process, folder, log_file)
    except Py4JJavaError as error:
        trace = _describe(error)
        with log_file.open("a", encoding="utf-8") as stream:
            print(trace, file=stream)
        raise SdsError(f"The bridge failed ({trace.splitlines()[0]}) on {where}") from None
    except Py4JError as error:
        if isinstance(error, Py4JNetworkError) or _has_ended(process):
            raise SdsError(f"Java ended unexpectedly while running {where}") from None
        raise
    finally:
        _stop(process)
        if gateway is not None:
            gateway.close()
        with suppress(OSError):
            if log is None and log_file.stat().st_size == 0:
                log_file.unlink()


def open_gateway(process: subprocess.Popen[bytes], log: Path) -> JavaGateway | None:
    """Hand the JVM a token through its standard input, and read its port from its output."""
    assert process.stdin is not None
    assert process.stdout is not None
    token = secrets.token_hex(32)
    watchdog = threading.Timer(_START_SECONDS, process.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        process.stdin.write(f"{token}\n".encode())
        port = next((line for line in process.stdout if line.startswith(_PORT_PREFIX)), None)
    except OSError:
        return None
    finally:
        watchdog.cancel()
    if port is None or not port.removeprefix(_PORT_PREFIX).strip().isdigit():
        return None
    output = os.dup(process.stdout.fileno())
    threading.Thread(target=_keep_logging, args=(output, log), daemon=True).start()
    parameters = GatewayParameters(
        "127.0.0.1", int(port.removeprefix(_PORT_PREFIX)), auth_token=token, auto_convert=True
    )
    return JavaGateway(gateway_parameters=parameters)


def _keep_logging(output: int, log: Path) -> None:
    """Java's own warnings and its last words may follow the port. It must not close the pipe:
    Windows would give the handle to another file, and the warnings with it."""
    with suppress(OSError), os.fdopen(output, "rb") as stream:
        for line in stream:
            with log.open("ab") as kept:
                kept.write(line)


def _describe(error: Py4JJavaError) -> str:
    try:
        return str(error).partition("\n: ")[2] or str(error)
    except Py4JError:
        return str(error.errmsg)


def _has_ended(process: subprocess.Popen[bytes]) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(1)
    return process.returncode is not None


def _stop(process: subprocess.Popen[bytes]) -> None:
    try:
        for pipe in (process.stdin, process.stdout):
            if pipe is not None:
                pipe.close()  # the JVM halts when its input ends
        process.wait(_STOP_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        pass
    finally:
        process.kill()
        process.wait()


def new_log() -> Path:
    """Name a file for a JVM's log, and delete the old ones."""
    logs = cache_folder("logs")
    for old in logs.iterdir():
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _LOG_KEPT_SECONDS:
                old.unlink()
    return logs / f"java-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}.log"
