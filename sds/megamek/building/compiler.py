"""Drives the Eclipse compiler, which also says what each source declares, calls and gets wrong."""

import json
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal

from sds.errors import SdsError
from sds.megamek.building.libraries import libraries
from sds.megamek.cache import cached, fingerprint
from sds.megamek.installation.java import (
    NO_CONSOLE,
    Java,
    class_path,
    java_environment,
    path_for_java,
)
from sds.resources import shipped

CONSTRUCTOR = "<init>"
_QUICK_START = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
_ERROR_CHARACTERS_SHOWN = 2000

Sources = Mapping[str, str]
"""The text of each Java file, by its path from the root of the packages."""


@dataclass(frozen=True)
class Region:
    """A stretch of a source, from `start` up to `end`."""

    kind: Literal["package", "import", "class", "constructor", "method", "guard"]
    name: str
    start: int
    end: int
    anchor: int
    """Where a guard's `or` or `run` stands. The region itself is the lambda."""
    body: int
    """Where the statements of a method or a constructor begin, or -1."""
    holder: str
    """The class that declares a method or a constructor."""
    mark: str
    """The feature that a guard or a `PartOf` names."""
    exposed: bool
    """Whether Python could call it."""
    instance: bool
    overrides: bool


@dataclass(frozen=True)
class Call:
    """A use of one of the bridge's own methods, or of a field of one of its classes."""

    start: int
    target: str
    """The name of the method's region, or of the class's."""


@dataclass(frozen=True)
class Use:
    """A place that names one of MegaMek's members, or one of its classes if `name` is empty."""

    start: int
    end: int
    owner: str
    name: str
    declarers: list[str]
    """The binary names of the classes that have such a member, from the owner upwards."""
    ancestors: list[str]
    """The owner and all that it inherits from. Given only where there is a fault."""
    offered: list[str]
    """All their members, as `Class.name(types): type`. Given only where there is a fault."""


@dataclass(frozen=True)
class Fault:
    """One of the compiler's errors."""

    start: int
    end: int
    line: int
    message: str


@dataclass(frozen=True)
class Outline:
    """What the compiler found in one source."""

    regions: list[Region]
    calls: list[Call]
    guesses: list[Call]
    """In a source with faults, every call as it is spelt: `Class.method`."""
    uses: list[Use]
    faults: list[Fault]
    costs: dict[str, str]
    """In Feature.java, what the loss of each feature means to a player."""


class Compiler:
    """A JVM that stays warm from one compilation to the next."""

    def __init__(self, process: subprocess.Popen[bytes], errors: IO[bytes]) -> None:
        self._process, self._errors = process, errors

    def compile(
        self,
        sources: Sources,
        classpath: Sequence[Path],
        output: Path | None,
        hidden: Mapping[str, str],
    ) -> dict[str, Outline]:
        """Compile, hiding from each class in `hidden` the member that is named there."""
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        request = {
            "sources": sources,
            "classpath": [str(path) for path in classpath],
            "output": output and str(output),
            "hidden": hidden,
        }
        with suppress(OSError):  # a compiler that has died is reported below
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
        # The JVM's own warnings go to the same stream.
        answer = next((line for line in self._process.stdout if line.startswith(b"{")), None)
        if answer is None:
            self._process.wait()
            self._errors.seek(0)
            raise _failure(self._errors.read())
        return {path: _outline(found) for path, found in json.loads(answer).items()}


@contextmanager
def running_compiler(java: Java) -> Iterator[Compiler]:
    """Start the compiler, which ends with the block."""
    server = compile_plain("compiler", shipped("bridge") / "compiler", java)
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [java.program, *_QUICK_START, "sds.compiler.CompileServer"],
            env={**java_environment(), "CLASSPATH": class_path([server, *libraries()])},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            creationflags=NO_CONSOLE,
        ) as process,
    ):
        try:
            yield Compiler(process, errors)
        finally:
            process.kill()


def compile_plain(kind: str, root: Path, java: Java) -> Path:
    """Return the classes of the sources under `root`, which need nothing of MegaMek."""
    sources, jars = read_sources(root), libraries()

    def fill(folder: Path) -> None:
        options = ("-11", "-g", "-classpath", class_path(jars), "-d", "classes")
        answer = run_eclipse(java, folder, *options, path_for_java(root))
        if answer.returncode != 0:
            raise _failure(answer.stdout)

    return cached(kind, sources_key(sources, *(jar.name for jar in jars)), fill) / "classes"


def run_eclipse(java: Java, folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    """Run the compiler's own command in a folder."""
    options = ("-nowarn", "-proc:none", "-encoding", "UTF-8")
    return subprocess.run(
        [java.program, *_QUICK_START, "-jar", path_for_java(_eclipse_jar()), *options, *arguments],
        cwd=folder,
        env=java_environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        creationflags=NO_CONSOLE,
    )


def runtime_libraries() -> list[Path]:
    """Return the bridge's libraries, without the compiler."""
    compiler = _eclipse_jar()
    return [jar for jar in libraries() if jar != compiler]


def read_sources(root: Path) -> dict[str, str]:
    """Return the Java sources under a folder."""
    files = sorted(root.rglob("*.java"))
    return {file.relative_to(root).as_posix(): file.read_text("utf-8") for file in files}


def sources_key(sources: Sources, *more: str) -> str:
    """Return a name for the cache that changes with the sources and with anything more."""
    return fingerprint(*more, *(part for source in sorted(sources.items()) for part in source))


def _eclipse_jar() -> Path:
    return next(jar for jar in libraries() if jar.name.startswith("ecj-"))


def _outline(found: Mapping[str, Any]) -> Outline:
    return Outline(
        [Region(**region) for region in found["regions"]],
        [Call(**call) for call in found["calls"]],
        [Call(**call) for call in found["guesses"]],
        [Use(**use) for use in found["uses"]],
        [Fault(**fault) for fault in found["faults"]],
        found["costs"],
    )


def _failure(messages: bytes) -> SdsError:
    shown = messages.decode(errors="replace")[:_ERROR_CHARACTERS_SHOWN]
    return SdsError(f"The Java compiler failed. Check the disk's free space, and Java.\n{shown}")
