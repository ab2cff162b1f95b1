"""Finds the side, formation or unit that a player means."""

import unicodedata
from collections.abc import Iterable
from typing import Generic, TypeVar

from sds.initiative.errors import RuleError, hint

T = TypeVar("T")


def fold(name: str) -> str:
    """A name without its case or stray spaces, however its accents were typed."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return ":".join(" ".join(part.split()) for part in plain.split(":"))


class Names(Generic[T]):
    """Things known by name, by SIDE:NAME, or by the first words of a name that no other shares."""

    def __init__(self, kind: str, things: Iterable[tuple[str, str, T]]) -> None:
        self._kind = kind
        self._things = list(things)
        self._exact: dict[str, list[tuple[str, str, T]]] = {}
        for entry in self._things:
            for key in (entry[1], f"{entry[0]}:{entry[1]}"):
                self._exact.setdefault(fold(key), []).append(entry)

    def matches(self, text: str) -> list[tuple[str, str, T]]:
        key = fold(text)
        return self._exact.get(key) or [
            entry
            for name, entries in self._exact.items()
            if name.startswith(f"{key} ")
            for entry in entries
        ]

    def find(self, text: str, place: str) -> T:
        found = self.matches(text)
        if len(found) == 1:
            return found[0][2]
        if found:
            known = hint(text, (f"{side}:{name}" for side, name, _ in found))
            raise RuleError(f"{place}: '{text}' could be more than one {self._kind}. {known}")
        known = hint(text, (name for _, name, _ in self._things))
        raise RuleError(f"{place}: there is no {self._kind} called '{text}'. {known}")


def side_named(text: str, sides: Iterable[str], place: str) -> str:
    """The side that `text` names."""
    return Names("side", (("", side, side) for side in sides)).find(text, place)


def assignments(text: str, place: str, example: str) -> list[tuple[str, str]]:
    """Split "Alpha=6,Baker=9" into pairs. A name may itself hold commas."""
    pairs, start = [], ""
    for part in text.replace(";", ",").split(","):
        name, equals, value = (start + part).rpartition("=")
        if equals and name.strip() and value.strip():
            pairs.append((name.strip(), value.strip()))
            start = ""
        elif start or part.strip():
            start += f"{part},"
    if start:
        raise RuleError(f"{place}: cannot read '{start.strip(', ')}'. Write it as {example}.")
    return pairs
