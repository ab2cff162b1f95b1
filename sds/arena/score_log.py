"""The scores that `sds tune` has so far. A run resumes by going through them again."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from sds.errors import SdsError
from sds.files import write_whole

FORMAT, VERSION = "sds-tuning", 1
_LARGEST_FILE = 64 << 20


class ScoreLog:
    """Each pair's score by a name of its own. The file is whole after every score."""

    def __init__(self, file: Path, terms: Mapping[str, object]) -> None:
        self._file, self._terms = file, json.loads(json.dumps(terms))
        self.scores = self._read() if file.exists() else {}

    def add(self, name: str, score: float) -> None:
        self.scores[name] = round(score, 4)
        stored = {"format": FORMAT, "version": VERSION, "terms": self._terms, "scores": self.scores}
        write_whole(self._file, json.dumps(stored).encode())

    def _read(self) -> dict[str, float]:
        file = self._file
        if file.stat().st_size > _LARGEST_FILE:
            raise SdsError(f"{file} is over {_LARGEST_FILE >> 20} MiB, too large for a tuning log.")
        try:
            stored = json.loads(file.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError(f"its format is {stored['format']!r:.40}")
            if stored["version"] > VERSION:
                raise SdsError(f"{file} was written by a later SDS. Upgrade SDS to resume it.")
            changed = [name for name, term in self._terms.items() if stored["terms"][name] != term]
            scores = {name: float(score) for name, score in stored["scores"].items()}
            if not all(map(math.isfinite, scores.values())):
                raise ValueError("a score is not a finite number")
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise SdsError(f"{file} is not a log of `sds tune` ({error!r:.80}).") from error
        if changed:
            raise SdsError(
                f"{file} holds another run, which differs in {', '.join(changed)}. Resume it on "
                "its own terms, or choose another --log."
            )
        return scores


@contextmanager
def holding_log(file: Path, terms: Mapping[str, object]) -> Iterator[ScoreLog]:
    """The log of one run, new or resumed, which no other run may write to meanwhile."""
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(file.with_name(f".{file.name}.lock")).acquire(timeout=0)
    except Timeout:
        raise SdsError(f"Another `sds tune` is writing to {file}.") from None
    with held:
        yield ScoreLog(file, terms)
