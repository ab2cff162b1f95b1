"""Reads the factions of a scenario in MegaMek's second format, which is YAML."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import yaml

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.entries import Entry
from sds.rosters.mul import force_of
from sds.rosters.notes import Notes
from sds.rosters.scenario import Faction, check_factions, note_left_out
from sds.rosters.skills import skill, skills
from sds.rosters.text import quoted, tidy

_MOST_KEYS = 200


@dataclass(frozen=True)
class _Part:
    """A part of the document, which knows its line. YAML's types and tags mean nothing to it."""

    node: yaml.Node | None
    source: str

    @property
    def where(self) -> str:
        return f"{self.source}, line {self.node.start_mark.line + 1}" if self.node else self.source

    @cached_property
    def fields(self) -> dict[str, "_Part"]:
        pairs = self._holding(yaml.MappingNode, "names with their values, such as name: Red")
        if len(pairs) > _MOST_KEYS:
            raise SdsError(f"{self.where} is over the limit of {_MOST_KEYS} names with values.")
        return {_Part(k, self.source).text.casefold(): _Part(v, self.source) for k, v in pairs}

    @property
    def items(self) -> list["_Part"]:
        nodes = self._holding(yaml.SequenceNode, "a list, with a dash before each item")
        return [_Part(node, self.source) for node in nodes]

    @property
    def text(self) -> str:
        return tidy(self._holding(yaml.ScalarNode, "a single value")[: limits.MAX_ITEM_LENGTH])

    def __getitem__(self, key: str) -> "_Part":
        return self.fields.get(key, _Part(None, self.source))

    def _holding(self, kind: type[yaml.Node], words: str) -> Any:
        if self.node is None or self.node.value == "":
            return ""
        if not isinstance(self.node, kind):
            raise SdsError(f"{self.where}: MegaMek expects {words}.")
        return self.node.value


def read_factions(text: str, notes: Notes) -> list[Faction]:
    """Each faction under "factions", with its units."""
    listed = _parsed(text, notes.source)["factions"].items
    check_factions(len(listed), notes.source)
    factions: list[Faction] = []
    for number, faction in enumerate(listed, start=1):
        units = faction["units"].items
        limits.check_units(len(units) + sum(len(f.units) for f in factions), notes.source)
        name = faction["name"].text or f"Side {number}"
        factions.append(Faction(name, faction["team"].text, list(_units(units, notes))))
    return factions


def _parsed(text: str, source: str) -> _Part:
    if len(text) > limits.MAX_YAML_LENGTH:
        raise SdsError(f"{source} is over the limit of {limits.MAX_YAML_LENGTH:,} characters.")
    try:
        return _Part(yaml.compose(text, yaml.BaseLoader), source)
    except yaml.MarkedYAMLError as error:
        where, cause = f"{source}, line {error.problem_mark.line + 1}", error.problem
    except (yaml.YAMLError, RecursionError):
        where, cause = source, "it has a control character, or is nested too deeply"
    raise SdsError(f"{where}: this is not well-formed YAML ({cause}). Mend it there.")


def _units(units: list[_Part], notes: Notes) -> Iterator[Entry]:
    for unit in units:
        where, crew = unit.where, unit["crew"]
        if not (name := unit["fullname"].text):
            other_file = unit["include"].text
            raise SdsError(
                f"{where}: this unit has no fullname. Give it one, such as Atlas AS7-D."
                + f" SDS does not open {quoted(other_file)}." * bool(other_file)
            )
        both = skills(crew["skill"].text, where)
        gunnery, piloting = (skill(crew[key].text, where) for key in ("gunnery", "piloting"))
        entry = Entry(
            name,
            where,
            force_of(unit["force"].text, where),
            crew["name"].text or None,
            both[0] if gunnery is None else gunnery,
            both[1] if piloting is None else piloting,
        )
        note_left_out([*unit.fields, *crew.fields], entry, notes)
        yield entry
