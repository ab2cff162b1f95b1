"""Finds the design that a name means, and never guesses."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property

from sds.formations.corpus import Corpus, shipped_corpus
from sds.formations.designs import Design, DesignList

_CANDIDATES = 6
_LONGEST_NAME = 200
_TWO_NAMES = re.compile(r"(.+?) \((.+?)\)(.*)")
_NOT_SPELLING = re.compile("[\\s'\"`.\u00ad\u0300-\u036f\u2010-\u201f\u2212-]")
_MODEL_CODE = re.compile(r"(?=.*\d)(?=.*[a-z])")
_STANDARD = ("", "(Standard)", "Standard")

_Index = dict[str, dict[str, None]]


class NameIndex:
    """The names by which a list of designs is known."""

    def __init__(self, designs: DesignList, former_names: Mapping[str, str]) -> None:
        self._designs = designs
        self._former = {old: new for old, new in former_names.items() if new in designs}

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
        found = list(self._own.get(key) or self._other.get(key) or self._models.get(key) or ())
        if len(found) > 1:
            spelt = name.casefold()
            found = [
                full for full in found if spelt in map(str.casefold, self._spellings(full))
            ] or found
        return [self._designs[full] for full in found]

    def nearest(self, name: str) -> list[str]:
        """Suggest names for one that is unknown: a chassis's models, or the closest spellings."""
        key = _key(name[:_LONGEST_NAME])
        if models := self._chassis.get(key):
            return list(models)
        known = self._models | self._other | self._own
        close = difflib.get_close_matches(key, known, _CANDIDATES, cutoff=0.6)
        return list(dict.fromkeys(full for near in close for full in known[near]))[:_CANDIDATES]

    def _spellings(self, full: str) -> list[str]:
        design = self._designs[full]
        return [full, design.model, *(f"{c} {design.model}" for c in _aliases(design.chassis))]

    @cached_property
    def _own(self) -> _Index:
        return _index((name, name) for name in self._designs)

    @cached_property
    def _other(self) -> _Index:
        """A Clan design's two names, a standard model said or unsaid, and former names."""
        spellings = _index(
            (f"{alias} {spelt}", name)
            for name, chassis, model in self._designs.name_parts()
            if "(" in chassis or model in _STANDARD
            for alias in _aliases(chassis)
            for spelt in (_STANDARD[:2] if model in _STANDARD else (model,))
        )
        return _index(self._former.items()) | spellings

    @cached_property
    def _models(self) -> _Index:
        models = _index((model, name) for name, _, model in self._designs.name_parts())
        return {code: names for code, names in models.items() if _MODEL_CODE.match(code)}

    @cached_property
    def _chassis(self) -> _Index:
        parts = self._designs.name_parts()
        return _index((alias, name) for name, chassis, _ in parts for alias in _aliases(chassis))


@cache
def shipped_names() -> NameIndex:
    """The names of every design in the corpus that SDS comes with."""
    return NameIndex.of(shipped_corpus())


def _aliases(chassis: str) -> Iterator[str]:
    yield chassis
    if (both := _TWO_NAMES.fullmatch(chassis)) and both[2] not in _STANDARD:
        first, second, rest = both.groups()
        yield from (first + rest, second + rest, f"{second} ({first}){rest}")


def _index(spellings: Iterable[tuple[str, str]]) -> _Index:
    pairs = list(spellings)
    keys = _key("\0".join(spelling for spelling, _ in pairs)).split("\0")  # one pass is faster
    index: _Index = {}
    for key, (_, name) in zip(keys, pairs, strict=False):
        index.setdefault(key, {})[name] = None
    index.pop("", None)
    return index


def _key(name: str) -> str:
    return _NOT_SPELLING.sub("", unicodedata.normalize("NFKD", name).casefold())
