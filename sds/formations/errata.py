"""The known differences between MegaMek and the catalogue, each as an edit to a formation."""

import tomllib
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from sds.errors import SdsError
from sds.formations import criteria
from sds.formations.criteria import Formation, Quota, Requirement, describe
from sds.formations.facts import Role
from sds.resources import shipped

FORMAT = 1
FILE_NAME = "errata.toml"


class ErratumKind(StrEnum):
    """What MegaMek does with something that the catalogue asks."""

    REPLACED = "replaced"
    LACKING = "lacking"
    UNENFORCED = "unenforced"
    NO_IDEAL_ROLE = "no ideal role"
    ABSENT = "absent"


@dataclass(frozen=True)
class Erratum:
    """One difference. `ours` is in the catalogue's words, and `megamek` is what replaces it."""

    formation: str
    kind: ErratumKind
    ours: str = ""
    megamek: Requirement = ()

    def fits(self, formation: Formation) -> bool:
        """Whether the catalogue still says what this erratum quotes."""
        if self.kind is ErratumKind.NO_IDEAL_ROLE:
            return formation.ideal_role == self.ours
        return self.kind is ErratumKind.ABSENT or self.ours in map(describe, formation.requirements)

    def as_listed(self, formation: Formation) -> Formation | None:
        """Edit our formation into the one that MegaMek lists."""
        match self.kind:
            case ErratumKind.ABSENT:
                return None
            case ErratumKind.NO_IDEAL_ROLE:
                return replace(formation, ideal_role=None)
            case ErratumKind.UNENFORCED:
                return formation
            case _:
                return self._edited(formation)

    def as_applied(self, formation: Formation) -> Formation | None:
        """Edit our formation into the one that MegaMek's qualifies() applies."""
        unenforced = self.kind is ErratumKind.UNENFORCED
        return self._edited(formation) if unenforced else self.as_listed(formation)

    def _edited(self, formation: Formation) -> Formation:
        def edit(requirement: Requirement) -> Requirement:
            return self.megamek if describe(requirement) == self.ours else requirement

        of_all = (edit((Quota(criterion, share=1),)) for criterion in formation.every_unit)
        return replace(
            formation,
            every_unit=tuple(quota.criterion for either in of_all for quota in either),
            others=tuple(filter(None, map(edit, formation.others))),
        )


@dataclass(frozen=True)
class Errata:
    """Every difference, and the names of the formations that are not compared, by cause."""

    entries: tuple[Erratum, ...]
    throws: frozenset[str]
    mission_role: frozenset[str]
    other_units: frozenset[str]


def load_errata(path: Path | None = None) -> Errata:
    """Read an errata file, by default the one that SDS comes with."""
    path = path or shipped("corpus") / FILE_NAME
    try:
        file = tomllib.loads(path.read_text("utf-8-sig"))
        if file["format"] != FORMAT:
            raise SdsError(f"{path} has format {file['format']}, not {FORMAT}. Upgrade SDS.")
        skipped = file["not_compared"]
        return Errata(
            tuple(map(_erratum, file.get("erratum", ()))),
            *(frozenset(skipped.get(key, ())) for key in ("throws", "mission_role", "other_units")),
        )
    except KeyError as error:
        raise SdsError(f"{path} lacks the key {error}. Add it.") from None
    except (ValueError, TypeError, AttributeError) as error:
        raise SdsError(f"{path} is not a valid errata file: {error}. Mend it.") from None


def _erratum(entry: dict[str, Any]) -> Erratum:
    kind = ErratumKind(entry["kind"])
    megamek: Requirement = ()
    if kind is ErratumKind.REPLACED:
        asked = entry["megamek"]
        if "armor" in asked:
            megamek = (Quota(criteria.armor(int(asked["armor"])), share=1),)
        else:
            roles = criteria.role(*map(Role, asked["roles"]))
            megamek = criteria.at_least(int(asked["count"]), roles)
    return Erratum(
        entry["formation"], kind, "" if kind is ErratumKind.ABSENT else entry["ours"], megamek
    )
