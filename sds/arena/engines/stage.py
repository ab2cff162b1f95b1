"""What a worker keeps from game to game: a warm JVM, and its own services."""

from contextlib import ExitStack
from pathlib import Path

from sds.megamek.installation.install import Installation
from sds.megamek.running.jvm import Jvm, launch
from sds.service.server import running_service

# A large young generation: nearly all that a game allocates is packets, which die at once.
# MegaMek locks a Vector at every step, which biased locking makes cheap up to Java 17.
_FLAGS = (
    "-Xms768m",
    "-Xmn512m",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:-PrintWarnings",
    "-XX:+UseBiasedLocking",
    "-XX:+UseTransparentHugePages",
)


class Stage:
    """Plays one game at a time. Its JVM and services start when first needed."""

    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self._lasting, self._java = ExitStack(), ExitStack()
        self._jvm: Jvm | None = None
        self._services: dict[str, str] = {}

    def jvm(self) -> Jvm:
        if self._jvm is None:
            self._jvm = self._java.enter_context(launch(self.installation, flags=_FLAGS))
        return self._jvm

    def discard_jvm(self) -> None:
        self._jvm = None
        self._java.close()

    def service(self, weights: str) -> str:
        """The address of a service that plays with a weights file, or the shipped one."""
        if weights not in self._services:
            serving = running_service(weights=Path(weights) if weights else None)
            self._services[weights] = self._lasting.enter_context(serving)
        return self._services[weights]

    def recording(self, side: int) -> Path:
        """Where a side's recording is written. It goes with the JVM."""
        return self.jvm().directory / f"side-{side}"

    def close(self) -> None:
        self.discard_jvm()
        self._lasting.close()
