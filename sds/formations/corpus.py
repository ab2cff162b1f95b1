"""The corpus: what was read out of MegaMek, as tab-separated tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from sds.errors import SdsError
from sds.formations import designs
from sds.formations.designs import DesignList
from sds.resources import shipped

FORMAT = 1
YES, NO, THREW = "Y", ".", "!"
LARGEST_FORCE = 12
"""Each criterion's minimum is recorded for forces of one unit up to this many."""

TABLES: dict[str, tuple[str, ...]] = {
    "source.tsv": ("key", "value"),
    "designs.tsv": designs.COLUMNS,
    "other-units.tsv": designs.COLUMNS,
    "former-names.tsv": ("former", "name"),
    "factions.tsv": ("code", "name"),
    "formations.tsv": (
        *("name", "family", "takes_meks", "house"),
        *("lightest", "heaviest", "ideal_role", "grouping"),
    ),
    "criteria.tsv": ("formation", "description", "or_the_next", "minimums"),
    "verdicts.tsv": ("design", "anti_aircraft", "verdicts"),
    "lances.tsv": ("faction", "year", "unit1", "unit2", "unit3", "unit4", "qualifies"),
}


@dataclass(frozen=True)
class RecordedCriterion:
    """One of MegaMek's criteria, known by what it does: `admits` names the Meks it passes."""

    description: str
    or_the_next: bool
    minimums: tuple[int, ...]
    admits: frozenset[str]


@dataclass(frozen=True)
class RecordedFormation:
    """One of MegaMek's formations. Its first criterion is what it asks of every unit."""

    name: str
    family: str
    takes_meks: bool
    house: str
    lightest: str
    heaviest: str
    ideal_role: str
    grouping: str
    criteria: tuple[RecordedCriterion, ...]


@dataclass(frozen=True, slots=True)
class DrawnLance:
    """A lance from MegaMek's force generator.

    `qualifies` is MegaMek's verdict under each of `Corpus.mek_formations`, a character each.
    """

    faction: str
    year: int
    units: tuple[str, ...]
    qualifies: str


class Corpus:
    """A corpus whose tables are read when first used."""

    def __init__(self, text_of: Callable[[str], str], where: str) -> None:
        self._text_of = text_of
        self._where = where
        found = self.source.get("format")
        if found != str(FORMAT):
            raise SdsError(
                f"The corpus in {where} has format {found}, and this SDS reads format {FORMAT}. "
                "Upgrade SDS, or run `sds corpus regenerate`."
            )

    @classmethod
    def at(cls, folder: Path) -> "Corpus":
        return cls(lambda name: (folder / name).read_text("utf-8-sig", "replace"), str(folder))

    @classmethod
    def of(cls, files: Mapping[str, str]) -> "Corpus":
        return cls(files.__getitem__, "memory")

    def rows(self, table: str) -> list[list[str]]:
        """Read a table without its comments and header."""
        return [line.split("\t") for line in self._lines(table)]

    @cached_property
    def source(self) -> dict[str, str]:
        """Where the corpus came from: `megamek`, and the draw's `seed`, `factions` and `years`."""
        return self._pairs("source.tsv")

    @cached_property
    def designs(self) -> DesignList:
        """Every Mek, LAMs included."""
        return DesignList(self._lines("designs.tsv"))

    @cached_property
    def units(self) -> DesignList:
        """Every design of every type: Meks, vehicles, infantry and the rest."""
        return DesignList(self._lines("designs.tsv") + self._lines("other-units.tsv"))

    @cached_property
    def former_names(self) -> dict[str, str]:
        """Names that older files use, each with the design's name today."""
        return self._pairs("former-names.tsv")

    @cached_property
    def factions(self) -> dict[str, str]:
        """The force generator's factions: each one's name, by its code."""
        return self._pairs("factions.tsv")

    @cached_property
    def anti_aircraft(self) -> frozenset[str]:
        """The Meks that have the force generator's anti-aircraft mission role."""
        return frozenset(name for name, flag, _ in self.rows("verdicts.tsv") if flag == YES)

    @cached_property
    def formations(self) -> dict[str, RecordedFormation]:
        verdicts = self.rows("verdicts.tsv")
        names = [row[0] for row in verdicts]
        columns = zip(*(row[2].replace(" ", "") for row in verdicts), strict=True)
        criteria: dict[str, list[RecordedCriterion]] = {}
        try:
            for row, column in zip(self.rows("criteria.tsv"), columns, strict=True):
                formation, description, paired, minimums = row
                admits = frozenset(n for n, v in zip(names, column, strict=True) if v == YES)
                criteria.setdefault(formation, []).append(
                    RecordedCriterion(
                        description, paired == "yes", tuple(map(int, minimums.split())), admits
                    )
                )
        except ValueError:
            raise self._damaged("has verdicts that do not match its criteria") from None
        return {
            name: RecordedFormation(
                *(name, family, meks == "yes", house, lightest, heaviest, ideal, grouping),
                criteria=tuple(criteria.get(name, ())),
            )
            for name, family, meks, house, lightest, heaviest, ideal, grouping in self.rows(
                "formations.tsv"
            )
        }

    @cached_property
    def mek_formations(self) -> tuple[str, ...]:
        return tuple(row[0] for row in self.rows("formations.tsv") if row[2] == "yes")

    @cached_property
    def lances(self) -> tuple[DrawnLance, ...]:
        return tuple(
            DrawnLance(faction, int(year), tuple(units), qualifies)
            for faction, year, *units, qualifies in self.rows("lances.tsv")
        )

    def _lines(self, table: str) -> list[str]:
        try:
            lines = list(filter(None, self._text_of(table).split("\n")))
        except FileNotFoundError:
            raise self._damaged(f"has no {table}") from None
        header = "\t".join(TABLES[table])
        body = lines[lines.index(header) :] if header in lines else []
        if {line.count("\t") for line in body} != {header.count("\t")}:
            raise self._damaged(f"has a damaged {table}")
        return body[1:]

    def _pairs(self, table: str) -> dict[str, str]:
        return {row[0]: row[1] for row in self.rows(table)}

    def _damaged(self, fault: str) -> SdsError:
        return SdsError(f"The corpus in {self._where} {fault}. Run `sds corpus regenerate`.")


def format_table(table: str, about: str, rows: Iterable[Sequence[str]]) -> str:
    """Write a table as `Corpus.rows` reads it, under a comment that says what it is."""
    comment = [f"# {line}" for line in about.splitlines()]
    return "\n".join([*comment, *("\t".join(row) for row in (TABLES[table], *rows))]) + "\n"


@cache
def shipped_corpus() -> Corpus:
    """The corpus that SDS comes with."""
    return Corpus.at(shipped("corpus"))
