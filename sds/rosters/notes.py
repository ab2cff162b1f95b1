"""What a reader left out of a file, and what it took one way that could be meant another."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from sds.rosters.text import printable, quoted

_SHOWN = 12


@dataclass
class Notes:
    """The notes on one file. `source` is its name."""

    source: str
    _columns: list[str] = field(default_factory=list)
    _lines: dict[str, str] = field(default_factory=dict)
    _others: list[str] = field(default_factory=list)
    _of_units: dict[str, list[str]] = field(default_factory=dict)
    _choices: list[str] = field(default_factory=list)

    @property
    def has_remarks(self) -> bool:
        """Whether any line, or part of one, was not used or could be read two ways."""
        return bool(self._lines or self._choices)

    def unused_column(self, title: str) -> None:
        self._columns.append(title)

    def unused_text(self, place: str, text: str) -> None:
        """Note a line, or a part of one. `place` is such as "line 3"."""
        self._lines[place] = f"{self._lines[place]}, {text}" if place in self._lines else text

    def unused(self, what: str) -> None:
        self._others.append(what)

    def unused_of(self, what: str, unit: str) -> None:
        """Note something that is said of a unit, such as "the damage"."""
        self._of_units.setdefault(what, []).append(quoted(unit))

    def choice(self, how: str) -> None:
        self._choices.append(how)

    def __str__(self) -> str:
        """One line, which is empty if there is nothing to tell."""
        columns = _some([quoted(title) for title in self._columns], ", ")
        unused = [
            f"column{'s' * (len(set(self._columns)) > 1)} {columns}" * bool(columns),
            _some([f"{quoted(text)} ({place})" for place, text in self._lines.items()], ", "),
            _some(self._others, "; "),
            *(f"{what} of {_some(units, ', ')}" for what, units in self._of_units.items()),
        ]
        sentences = [
            f"Not used: {'; '.join(filter(None, unused))}." * any(unused),
            f"Read {_some(self._choices, '; ')}." * bool(self._choices),
        ]
        told = " ".join(filter(None, sentences))
        return told and printable(f"{self.source}: {told}")


def warn(line: str) -> None:
    """Show a file's notes. They go to standard error, unless the program has set up logging."""
    logging.getLogger("sds.rosters").warning("%s", line)


def _some(items: Sequence[str], between: str) -> str:
    distinct = list(dict.fromkeys(items))
    rest = len(distinct) - _SHOWN
    return between.join(distinct[:_SHOWN]) + f" and {rest:,} more" * (rest > 0)
