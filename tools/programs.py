"""The programs that come from a Maven repository: the Java formatter, protoc and its plug-in."""

import platform
import sys
from pathlib import Path

from defusedxml import ElementTree

from sds.errors import SdsError
from sds.megamek.building.libraries import libraries, read_pins
from sds.megamek.building.repository import Artifact

ROOT = Path(__file__).resolve().parent.parent
BRIDGE_POM = ROOT / "bridge" / "pom.xml"
PROGRAM_PINS = ROOT / "tools" / "programs.toml"
FORMATTER = Artifact(
    "com.google.googlejavaformat", "google-java-format", "1.28.0", "jar", "all-deps"
)

_SYSTEMS = ("linux-aarch_64", "linux-x86_64", "osx-aarch_64", "osx-x86_64", "windows-x86_64")


def protoc(system: str) -> Artifact:
    """The protoc that matches the bridge's protobuf."""
    return Artifact("com.google.protobuf", "protoc", _version("protobuf"), "exe", system)


def grpc_plugin(system: str) -> Artifact:
    """The plug-in for protoc that matches the bridge's gRPC."""
    return Artifact("io.grpc", "protoc-gen-grpc-java", _version("grpc"), "exe", system)


def every_program() -> list[Artifact]:
    """All that a developer on any system may need."""
    return [FORMATTER, *map(protoc, _SYSTEMS), *map(grpc_plugin, _SYSTEMS)]


def this_system() -> str:
    """Maven's name for this computer's system and processor."""
    if sys.platform == "win32":
        return "windows-x86_64"  # which Windows on ARM runs too
    machine = "aarch_64" if platform.machine().lower() in {"arm64", "aarch64"} else "x86_64"
    return f"{'osx' if sys.platform == 'darwin' else 'linux'}-{machine}"


def program(artifact: Artifact) -> Path:
    """Return a program's file, checked and ready to run."""
    pins = read_pins(PROGRAM_PINS)
    if artifact not in pins:
        raise SdsError(f"{artifact} has no hash yet. Run `python -m tools.pin`.")
    [file] = libraries({artifact: pins[artifact]})
    file.chmod(0o755)
    return file


def _version(name: str) -> str:
    return ElementTree.parse(BRIDGE_POM).findtext(f"{{*}}properties/{{*}}{name}.version", "")
