"""The questions that a reader asks about names, with a record of those it got no answer to."""

import re
from collections.abc import Iterable, Sequence

from sds.formations.designs import ListedDesign
from sds.rosters.kinds import is_kind, is_of_kind
from sds.rosters.names import NameIndex
from sds.rosters.short_names import ShortReading
from sds.rosters.text import tidy

_MODEL_CODE = re.compile(r"\b[a-z]{2,4}\d?-\d?[a-z\d]*\d|\b[a-z]{2,3}\d-[a-z]", re.I)
_MOST_WORDS_IN_A_CHASSIS = 5
_MOST_SEARCHES = 40
"""Each goes through every chassis. Past this many, only a model code betrays a typo."""


class Lookup:
    """Asks each index in turn. `missed` holds the names that were no one design's in full.

    `custom` designs go by their exact names, and come before any index.
    """

    def __init__(self, indexes: Sequence[NameIndex], custom: Iterable[ListedDesign] = ()) -> None:
        self.indexes = indexes
        self._answers = {tidy(design.name): [design] for design in custom}
        self._short: dict[tuple[str, str], ShortReading] = {}
        self._near: dict[str, bool] = {}

    @property
    def missed(self) -> list[str]:
        return [name for name, designs in self._answers.items() if name and len(designs) != 1]

    def matches(self, name: str) -> list[ListedDesign]:
        """The designs that a name means, in full or by a short name that gives the model.

        A short name with no model, such as "Patton", may as well be a pilot's or a lance's. It is
        looked up only once the reader has taken it for a unit's.
        """
        if designs := self.in_full(name):
            return designs
        short = self.shortened(name)
        return [short.design] if short.design and short.has_model else []

    def in_full(self, name: str) -> list[ListedDesign]:
        if name not in self._answers:
            designs: list[ListedDesign] = []
            for index in self.indexes:
                if len(designs) != 1:
                    designs = index.matches(name) or designs
            self._answers[name] = designs
        return self._answers[name]

    def shortened(self, name: str, kind: str = "") -> ShortReading:
        if not name:
            return ShortReading()
        if (name, kind) not in self._short:
            readings = (index.shortened.read(name, kind) for index in self.indexes)
            self._short[name, kind] = next((r for r in readings if r.designs), ShortReading())
        return self._short[name, kind]

    def design(self, name: str) -> ListedDesign | None:
        """The design that a name means, if it means one and only one."""
        designs = self.matches(name)
        return designs[0] if len(designs) == 1 else None

    def unit(self, name: str) -> ListedDesign | None:
        """Like `design`, for a name that is known to be a unit's."""
        return self.design(name) if self.in_full(name) else self.shortened(name).design

    def of_kind(self, name: str, kind: str) -> Sequence[ListedDesign]:
        """The designs of a kind that a name may mean. Its chassis may be shortened."""
        fitting = [design for design in self.in_full(name) if is_of_kind(design, kind)]
        return fitting if fitting or not is_kind(kind) else self.shortened(name, kind).designs

    def is_chassis(self, name: str) -> bool:
        return any(index.is_chassis(name) for index in self.indexes)

    def is_short_name(self, name: str) -> bool:
        short = self.shortened(name)
        return bool(short.designs) and not short.is_loose

    def is_figure_of(self, name: str, number: str) -> bool:
        """Whether a number is the tonnage or the Battle Value of the design of that name."""
        design = self.design(name)
        digits = number.replace(",", "").replace(".", "")
        return design is not None and digits in (f"{design.tons:g}", str(design.bv))

    def is_surely_a_unit(self, text: str) -> bool:
        return self.is_chassis(text) or self.resembles_a_unit(text, by_chassis=False)

    def resembles_a_unit(self, text: str, *, by_chassis: bool = True) -> bool:
        """Whether an unknown name is more likely a mistyped unit than a pilot or a title."""
        if _MODEL_CODE.search(text) or self.matches(text):
            return True
        words = text.split(maxsplit=_MOST_WORDS_IN_A_CHASSIS)
        starts = (" ".join(words[:count]) for count in range(1, len(words) + 1))
        return by_chassis and (
            any(map(self.is_chassis, starts))
            or self.is_short_name(text)
            or self._is_near_a_chassis(text)
        )

    def _is_near_a_chassis(self, text: str) -> bool:
        if text not in self._near and len(self._near) < _MOST_SEARCHES:
            self._near[text] = self.indexes[-1].is_near_a_chassis(text)
        return self._near.get(text, False)
