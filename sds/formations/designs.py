"""Designs as MegaMek lists them, and their form as rows of text."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from sds.formations.facts import Armament, DesignFacts, Role, WeightClass

NUMBERS = (
    "walk",
    "jump",
    "armor",
    "damage_at_6",
    "damage_at_7",
    "damage_at_9",
    "damage_at_18",
    "best_weapon_at_15",
    "best_weapon_at_18",
)
COLUMNS = (
    *("name", "chassis", "model", "unit_type", "subtype", "tons", "year", "tech_base", "bv"),
    *("canon", "weight_class", "role", *NUMBERS, "armament"),
)
_WEIGHTS = {weight.label: weight for weight in WeightClass}


@dataclass(frozen=True, slots=True)
class ListedDesign:
    """An entry in MegaMek's list of units.

    `subtype` is "BattleMech", "Omni" or "Industrial" for a Mek, and otherwise the way the unit
    moves. `tech_base` is "IS" or "Clan". `bv` is the Battle Value with a 4/5 crew. `canon` is
    false for what MegaMek files as unofficial or as the player's own.
    """

    facts: DesignFacts
    chassis: str
    model: str
    subtype: str
    tons: float
    year: int
    tech_base: str
    bv: int
    canon: bool

    @property
    def name(self) -> str:
        return self.facts.name

    def row(self) -> list[str]:
        """Write the design in the order of `COLUMNS`."""
        facts = self.facts
        return [
            *(facts.name, self.chassis, self.model, facts.unit_type, self.subtype),
            *(f"{self.tons:.10g}", str(self.year), self.tech_base, str(self.bv)),
            "yes" if self.canon else "no",
            "" if facts.weight_class is None else facts.weight_class.label,
            facts.role or "",
            *(str(getattr(facts, number)) for number in NUMBERS),
            " ".join(kind for kind in Armament if kind in facts.armament),
        ]


class DesignList(Mapping[str, ListedDesign]):
    """Designs by MegaMek's name. A row is parsed when first asked for, since few ever are."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._rows = {line.partition("\t")[0]: line for line in lines}
        self._parsed: dict[str, ListedDesign] = {}

    def __getitem__(self, name: str) -> ListedDesign:
        if name not in self._parsed:
            self._parsed[name] = _parse(self._rows[name].split("\t"))
        return self._parsed[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, name: object) -> bool:
        return name in self._rows

    @cached_property
    def name_parts(self) -> list[list[str]]:
        """Each design's name, chassis and model, without parsing the rest."""
        return [line.split("\t", 3)[:3] for line in self._rows.values()]


def _parse(row: list[str]) -> ListedDesign:
    cell = dict(zip(COLUMNS, row, strict=True))
    facts = DesignFacts(
        name=cell["name"],
        unit_type=cell["unit_type"],
        weight_class=_WEIGHTS[cell["weight_class"]] if cell["weight_class"] else None,
        role=Role(cell["role"]) if cell["role"] else None,
        armament=frozenset(map(Armament, cell["armament"].split())),
        **{number: int(cell[number]) for number in NUMBERS},
    )
    return ListedDesign(
        facts=facts,
        chassis=cell["chassis"],
        model=cell["model"],
        subtype=cell["subtype"],
        tons=float(cell["tons"]),
        year=int(cell["year"]),
        tech_base=cell["tech_base"],
        bv=int(cell["bv"]),
        canon=cell["canon"] == "yes",
    )
