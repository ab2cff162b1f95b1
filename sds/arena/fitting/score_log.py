"""The scores that `sds tune` has so far. A run resumes by going through them again."""

import json
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import ArrayLike

from sds import model
from sds.battle.jit import Array
from sds.errors import SdsError
from sds.files import write_whole

FORMAT, VERSION = "sds-tuning", 2
_LARGEST_FILE = 64 << 20
_DECIMALS = 4

Job = Callable[[], ArrayLike]
Named = tuple[str, ArrayLike]
Runner = Callable[[Sequence[Callable[[], Named]]], Generator[Named, None, None]]
"""Plays jobs, and yields their results in any order."""


class ScoreLog:
    """Each job's result by a name of its own. The file is whole after every one.

    A result is a pair's score or, from version 2, a study's lesson, which is a matrix.
    """

    def __init__(self, file: Path, terms: Mapping[str, object]) -> None:
        self._file, self._terms = file, json.loads(json.dumps(terms))
        self.of_another_model = 0
        """How many of the scores were played in another version of the model."""
        self.scores = self._read() if file.exists() else {}

    def results(
        self, jobs: Mapping[str, Job], run: Runner, shape: tuple[int, ...] = ()
    ) -> Generator[Array, None, None]:
        """In the order given, whatever order they end in. Only those not yet logged are played."""
        left = [partial(_named, *job) for job in jobs.items() if job[0] not in self.scores]
        with closing(run(left)) as ending:
            for name in jobs:
                while name not in self.scores:
                    if (ended := next(ending, None)) is None:
                        raise SdsError("A worker was lost. Run the same command again to resume.")
                    self.add(*ended)
                if (result := np.asarray(self.scores[name])).shape != shape:
                    raise SdsError(f"{self._file} has a misshapen {name!r}. Choose another --log.")
                yield result

    def add(self, name: str, score: ArrayLike) -> None:
        self.scores[name] = np.round(np.asarray(score), _DECIMALS).tolist()
        stored = {"format": FORMAT, "version": VERSION, "terms": self._terms, "scores": self.scores}
        stored |= {"model": model.VERSION, "of_another_model": self.of_another_model}
        write_whole(self._file, json.dumps(stored).encode())

    def _read(self) -> dict[str, ArrayLike]:
        file = self._file
        if file.stat().st_size > _LARGEST_FILE:
            raise SdsError(f"{file} is over {_LARGEST_FILE >> 20} MiB, too large for a tuning log.")
        try:
            stored = json.loads(file.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError(f"its format is {stored['format']!r:.40}")
            if stored["version"] > VERSION:
                raise SdsError(f"{file} was written by a later SDS. Upgrade SDS to resume it.")
            scores = {name: np.array(score, float) for name, score in stored["scores"].items()}
            if not all(np.isfinite(score).all() for score in scores.values()):
                raise ValueError("a score is not a finite number")
            is_ours = stored.get("model") == model.VERSION
            self.of_another_model = int(stored["of_another_model"]) if is_ours else len(scores)
            was = stored["terms"]
            changed = [n for n in {**self._terms, **was} if was.get(n) != self._terms.get(n)]
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise SdsError(f"{file} is not a log of `sds tune` ({error!r:.80}).") from error
        if changed:
            raise SdsError(
                f"{file} holds another run, which differs in {', '.join(changed)}. Resume it on "
                "its own terms, or choose another --log."
            )
        return {name: score.tolist() for name, score in scores.items()}


def _named(name: str, job: Job) -> Named:
    return name, job()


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
