"""Finds the design that a name means, and never guesses."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import accumulate

from sds.formations.corpus import Corpus, shipped_corpus
from sds.formations.designs import DesignList, ListedDesign
from sds.rosters.short_names import ShortNames
from sds.rosters.spelling import STANDARD, aliases, key_of

_CANDIDATES = 6
_LONGEST_NAME = 200
_LIKENESS_OF_A_TYPO = 0.82
_MODEL_CODE = re.compile(r"(?=.*\d)(?=.*[a-z])")
_BRACKET = re.compile(r"[()\[\],;]")
_BRACKET_OR_SPACE = re.compile(r"[()\[\],;\s]")
_NOT_ASCII_LETTER_OR_DIGIT = re.compile(r"[^A-Za-z0-9]")
_CONFIGURATION = re.compile(
    r"\b(?:alt(?:ernate|\.)? )?(?:config(?:uration|\.)?|variant)(?!\w)", re.I
)
_PRIMARY = re.compile(r"\bprimary\b", re.I)


class _Spellings:
    """Designs' names, found by the key of some way of spelling them."""

    def __init__(self, spellings: Iterable[tuple[str, str]]) -> None:
        pairs = list(spellings)
        joined = "\0".join(spelling for spelling, _ in pairs)
        keys = key_of(joined).split("\0")  # one pass is faster
        self._names: dict[str, list[str]] = {}
        for key, (_, name) in zip(keys, pairs, strict=False):
            self._names.setdefault(key, []).append(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def find(self, key: str) -> list[str]:
        return sorted(set(self._names[key])) if key and key in self._names else []


class NameIndex:
    """The names by which a list of designs is known."""

    def __init__(self, designs: DesignList, former_names: Mapping[str, str]) -> None:
        self._designs = designs
        self._former_names = former_names

    @classmethod
    def of(cls, corpus: Corpus) -> "NameIndex":
        return cls(corpus.units, corpus.former_names)

    def matches(self, name: str) -> list[ListedDesign]:
        """List the designs that `name` fits best: one if it is clear, none if it is unknown.

        Case, spacing, accents, quotes, hyphens and brackets count only where they tell two
        designs apart.
        """
        return [self._designs[full] for full in self.find(name)]

    def find(self, name: str) -> list[str]:
        """MegaMek's names for the designs that `matches` lists."""
        if name in self._designs:
            return [name]
        if not (key := key_of(name)):
            return []
        found = sorted({*self._own.find(key), *self._other.find(key)}) or self._former.find(key)
        if not found and _MODEL_CODE.match(key):
            found = self._models.find(key)
        if not found:
            found = self._find_loosely(name)
        if len(found) > 1:  # as "Marauder IIC" and "Marauder II C" are
            ranks = {full: self._exactness(name, full) for full in found}
            found = [full for full in found if ranks[full] == max(ranks.values())]
        return found

    def matches_run_together(self, chassis: str, model: str) -> list[ListedDesign]:
        """Like `matches`, for a name of which a program has kept only ASCII letters and digits."""
        found = self._run_together.find(f"{chassis}_{model}".lower())

        def exactness(full: str) -> tuple[bool, ...]:
            own_chassis, own_model = map(_ascii, self._parts[full])
            is_own_chassis = own_chassis.lower() == chassis.lower()
            return self._designs[full].canon, is_own_chassis, own_model == model

        best = max(map(exactness, found), default=None)
        return [self._designs[full] for full in found if exactness(full) == best]

    @cached_property
    def shortened(self) -> ShortNames:
        return ShortNames(self._designs, self._former_names)

    def is_chassis(self, name: str) -> bool:
        return bool(name and self._chassis.find(key_of(name)))

    def is_near_a_chassis(self, name: str) -> bool:
        key = key_of(name[:_LONGEST_NAME])
        return bool(difflib.get_close_matches(key, self._chassis, 1, _LIKENESS_OF_A_TYPO))

    def nearest(self, name: str) -> list[str]:
        """Suggest names for one that is unknown: a chassis's models, or the closest spellings."""
        key = key_of(name[:_LONGEST_NAME])
        if models := self._chassis.find(key):
            return models
        known = (self._own, self._other, self._models)
        close = difflib.get_close_matches(key, set().union(*known), _CANDIDATES)
        names = (full for near in close for spellings in known for full in spellings.find(near))
        return list(dict.fromkeys(names))[:_CANDIDATES]

    def _find_loosely(self, name: str) -> list[str]:
        """Look past brackets, the order of chassis and model, and words such as "Config"."""
        name = _PRIMARY.sub("Prime", _CONFIGURATION.sub("", name))
        return [
            full
            for full in self._unbracketed.find(_unbracketed_key(name))
            if any(_same_words(name, way) for way in _ways(*self._parts[full]))
        ]

    def _exactness(self, name: str, full: str) -> tuple[bool, ...]:
        """Whether a name is spelt as a design's own, as its chassis, or as another of its names,
        and whether it has every word, which "Foot Platoon, MG" has not of the anti-Mek one."""
        chassis, model = self._parts[full]
        spelt = name.casefold()
        others = map(str.casefold, [model, *_ways(chassis, model)])
        is_whole = _unbracketed_key(name) in map(_unbracketed_key, (full, chassis))
        return spelt == full.casefold(), spelt == chassis.casefold(), spelt in others, is_whole

    @cached_property
    def _parts(self) -> dict[str, tuple[str, str]]:
        return {name: (chassis, model) for name, chassis, model in self._designs.name_parts}

    @cached_property
    def _unbracketed(self) -> _Spellings:
        return _Spellings(
            (_BRACKET.sub("", way), name)
            for name, parts in self._parts.items()
            for way in _ways(*parts)
        )

    @cached_property
    def _run_together(self) -> _Spellings:
        """Newer versions of MegaMek leave "(Standard)" out."""
        return _Spellings(
            (f"{_ascii(alias)}_{_ascii(spelt)}", name)
            for name, (chassis, model) in self._parts.items()
            for alias in aliases(chassis.replace("(Standard)", ""))
            for spelt in {model, model.replace("(Standard)", "")}
        )

    @cached_property
    def _own(self) -> _Spellings:
        return _Spellings((name, name) for name in self._designs)

    @cached_property
    def _other(self) -> _Spellings:
        """A Clan design's two names, and a standard model said or unsaid."""
        return _Spellings(
            (f"{alias} {spelt}", name)
            for name, chassis, model in self._designs.name_parts
            if "(" in chassis or model in STANDARD
            for alias in aliases(chassis)
            for spelt in (STANDARD[:2] if model in STANDARD else (model,))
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
        return _Spellings((each, name) for name, chassis, _ in parts for each in aliases(chassis))


@cache
def shipped_names() -> NameIndex:
    """The names of every design in the corpus that SDS comes with."""
    return NameIndex.of(shipped_corpus())


def _ways(chassis: str, model: str) -> Iterator[str]:
    for alias in aliases(chassis):
        yield f"{alias} {model}"
        if model in STANDARD:
            yield from (alias, f"{alias} Standard")
        elif _MODEL_CODE.match(model.lower()):
            yield f"{model} {alias}"  # as the Technical Readouts have it


def _same_words(one: str, other: str) -> bool:
    """Whether two names differ only in brackets that stand between the words of both.

    So "Kodiak (2)" is the Kodiak 2, but "Locust LCT-1V (2)" is not the LCT-1V2.
    """
    return (
        _unbracketed_key(one) == _unbracketed_key(other)
        and _breaks(one, _BRACKET) <= _breaks(other, _BRACKET_OR_SPACE)
        and _breaks(other, _BRACKET) <= _breaks(one, _BRACKET_OR_SPACE)
    )


def _breaks(name: str, between: re.Pattern[str]) -> set[int]:
    """How many letters come before each break in a name."""
    return set(accumulate((len(key_of(word)) for word in between.split(name)), initial=0))


def _ascii(name: str) -> str:
    return _NOT_ASCII_LETTER_OR_DIGIT.sub("", name)


def _unbracketed_key(name: str) -> str:
    return key_of(_BRACKET.sub("", name))
