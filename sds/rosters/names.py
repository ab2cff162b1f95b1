"""Finds the design that a name means, and never guesses."""

import difflib
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from operator import itemgetter

from sds.formations.corpus import Corpus, shipped_corpus
from sds.formations.designs import Design, DesignList

_CANDIDATES = 6
_LONGEST_NAME = 200
_TWO_NAMES = re.compile(r"(.+?) \((.+?)\)(.*)")
_NOT_SPELLING = re.compile("[\\s'\"`.\u00ad\u0300-\u036f\u2010-\u201f\u2212-]")
_MODEL_CODE = re.compile(r"(?=.*\d)(?=.*[a-z])")
_STANDARD = ("", "(Standard)", "Standard")


class _Spellings:
    """Designs' names, found by the key of some way of spelling them."""

    def __init__(self, spellings: Iterable[tuple[str, str]]) -> None:
        pairs = list(spellings)
        keys = _key("\0".join(spelling for spelling, _ in pairs)).split("\0")  # one pass is faster
        self._sorted = sorted(zip(keys, (name for _, name in pairs), strict=False))

    def __iter__(self) -> Iterator[str]:
        return (key for key, _ in self._sorted)

    def find(self, key: str) -> list[str]:
        first = bisect_left(self._sorted, key, key=itemgetter(0))
        beyond = bisect_right(self._sorted, key, key=itemgetter(0))
        return list(dict.fromkeys(name for _, name in self._sorted[first:beyond])) if key else []


class NameIndex:
    """The names by which a list of designs is known."""

    def __init__(self, designs: DesignList, former_names: Mapping[str, str]) -> None:
        self._designs = designs
        self._former_names = former_names

    @classmethod
    def of(cls, corpus: Corpus) -> "NameIndex":
        return cls(corpus.units, corpus.former_names)

    def matches(self, name: str) -> list[Design]:
        """List the designs that `name` fits best: one if it is clear, none if it is unknown.

        Case, spacing, accents, quotes and hyphens count only where they tell two designs apart.
        """
        if name in self._designs:
            return [self._designs[name]]
        key = _key(name)
        found = self._own.find(key) or self._other.find(key) or self._former.find(key)
        if not found and _MODEL_CODE.match(key):
            found = self._models.find(key)
        if len(found) > 1:
            spelt = name.casefold()
            found = [
                full for full in found if spelt in map(str.casefold, self._spellings(full))
            ] or found
        return [self._designs[full] for full in found]

    def nearest(self, name: str) -> list[str]:
        """Suggest names for one that is unknown: a chassis's models, or the closest spellings."""
        key = _key(name[:_LONGEST_NAME])
        if models := self._chassis.find(key):
            return models
        known = (self._own, self._other, self._models)
        close = difflib.get_close_matches(key, set().union(*known), _CANDIDATES)
        names = (full for near in close for spellings in known for full in spellings.find(near))
        return list(dict.fromkeys(names))[:_CANDIDATES]

    def _spellings(self, full: str) -> list[str]:
        design = self._designs[full]
        return [full, design.model, *(f"{c} {design.model}" for c in _aliases(design.chassis))]

    @cached_property
    def _own(self) -> _Spellings:
        return _Spellings((name, name) for name in self._designs)

    @cached_property
    def _other(self) -> _Spellings:
        """A Clan design's two names, and a standard model said or unsaid."""
        return _Spellings(
            (f"{alias} {spelt}", name)
            for name, chassis, model in self._designs.name_parts
            if "(" in chassis or model in _STANDARD
            for alias in _aliases(chassis)
            for spelt in (_STANDARD[:2] if model in _STANDARD else (model,))
        )

    @cached_property
    def _former(self) -> _Spellings:
        return _Spellings(pair for pair in self._former_names.items() if pair[1] in self._designs)

    @cached_property
    def _models(self) -> _Spellings:
        return _Spellings((model, name) for name, _, model in self._designs.name_parts)

    @cached_property
    def _chassis(self) -> _Spellings:
        parts = self._designs.name_parts
        return _Spellings((each, name) for name, chassis, _ in parts for each in _aliases(chassis))


@cache
def shipped_names() -> NameIndex:
    """The names of every design in the corpus that SDS comes with."""
    return NameIndex.of(shipped_corpus())


def _aliases(chassis: str) -> Iterator[str]:
    yield chassis
    if (both := _TWO_NAMES.fullmatch(chassis)) and both[2] not in _STANDARD:
        first, second, rest = both.groups()
        yield from (first + rest, second + rest, f"{second} ({first}){rest}")


def _key(name: str) -> str:
    squeezed = name.replace(" ", "").replace("-", "")  # most of the work, and faster than a pattern
    return _NOT_SPELLING.sub("", unicodedata.normalize("NFKD", squeezed).casefold())
