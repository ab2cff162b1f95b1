"""The one writer of the files that a player names. It replaces only SDS's own, of the same kind."""

import itertools
import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sds.errors import SdsError
from sds.files import write_whole

_HEAD_BYTES = 4096

logger = logging.getLogger(__name__)


def begins_with(pattern: str) -> Callable[[Path], bool]:
    """Recognise a text file by a regular expression for its start."""

    def recognises(file: Path) -> bool:
        with file.open(encoding="utf-8-sig", errors="replace") as stream:
            return re.match(pattern, stream.read(_HEAD_BYTES)) is not None

    return recognises


@dataclass(frozen=True)
class Output:
    """A kind of file that SDS writes."""

    what: str
    """Its name in a message, such as "a battle report"."""
    recognises: Callable[[Path], bool]
    irreplaceable: bool = False
    """Whether an earlier one cannot be made again, so that it is renamed and not replaced."""

    def check(self, path: Path) -> None:
        """Refuse a path that holds anything but an earlier file of this kind. Nothing is changed.

        An empty file holds nothing, and nor does a device or a pipe.
        """
        with _naming_faults(path):
            if path.is_dir():
                raise SdsError(f"{path} is a folder. Name a file for {self.what}.")
            if _holds_something(path) and not self.recognises(path):
                raise SdsError(
                    f"{path} exists and is not {self.what} of SDS's, so SDS will not overwrite "
                    "it. Move it, or name another place."
                )
            nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
            if nearest != path and not nearest.is_dir():
                raise SdsError(f"Cannot write {path}: {nearest} is a file. Name another place.")
            if not os.access(nearest, os.W_OK):
                raise SdsError(f"Cannot write {path}: {nearest} is read-only. Name another place.")

    def make_way(self, path: Path) -> None:
        """Ready a path for a new file, by renaming an earlier one that is irreplaceable."""
        self.check(path)
        if self.irreplaceable and _holds_something(path):
            file = path.resolve()
            kept = unused(file.with_stem(f"{file.stem}-earlier"))
            with _naming_faults(path):
                file.rename(kept)
            logger.warning("%s held %s, which is now %s.", path, self.what, kept)

    def write(self, path: Path, content: str | bytes) -> None:
        """Write a new file whole or not at all."""
        self.make_way(path)
        self.update(path, content)

    def update(self, path: Path, content: str | bytes) -> None:
        """Write a later state of the file that is there, whole or not at all."""
        self.check(path)
        data = content.encode("utf-8", "replace") if isinstance(content, str) else content
        with _naming_faults(path):
            if path.exists() and not path.is_file():
                path.write_bytes(data)
            else:
                write_whole(path.resolve(), data)


def check_outputs(*outputs: tuple[Output, Path | None]) -> None:
    """Refuse, before a command does any work, what it could not write afterwards."""
    taken: dict[Path, Output] = {}
    for kind, path in outputs:
        if path is None:
            continue
        kind.check(path)
        if (other := taken.setdefault(path.resolve(), kind)) is not kind:
            raise SdsError(f"{path} cannot be both {other.what} and {kind.what}. Name two files.")


def unused(path: Path) -> Path:
    """The path itself if nothing is there, and otherwise the first free one of NAME-2, NAME-3..."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))


def _holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


@contextmanager
def _naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise SdsError(f"Cannot write {path}: {cause}. Name another place.") from error
