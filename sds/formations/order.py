"""The fixed order in which formations are tried, and the opening of each that is offered."""

from dataclasses import dataclass
from enum import Enum

from sds.formations.catalogue import CATALOGUE
from sds.formations.criteria import Formation
from sds.formations.tactic import Tactic


class Reason(Enum):
    """Why a formation is withheld."""

    HOUSE = "one house's own"
    UNPLAYED = "no tactic plays its speciality"
    DUPLICATE = "on Meks, the same test as another formation"


@dataclass(frozen=True)
class Offered:
    """A formation that a force can be given, with the tactic it opens on."""

    formation: Formation
    opening: Tactic


@dataclass(frozen=True)
class Withheld:
    """A formation that keeps its place and its criteria, and has no opening."""

    formation: Formation
    reason: Reason


ORDER: tuple[Offered | Withheld, ...] = (
    Withheld(CATALOGUE["Order"], Reason.HOUSE),
    Offered(CATALOGUE["Artillery Fire"], Tactic.BOMBARD),
    Offered(CATALOGUE["Light Recon"], Tactic.HARASS),
    Offered(CATALOGUE["Horde"], Tactic.HARASS),
    Offered(CATALOGUE["Fast Assault"], Tactic.ENGAGE),
    Offered(CATALOGUE["Sweep"], Tactic.FLANK),
    Offered(CATALOGUE["Light Striker/Cavalry"], Tactic.FLANK),
    Offered(CATALOGUE["Light Fire"], Tactic.ENGAGE),
    Offered(CATALOGUE["Probe"], Tactic.FLANK),
    Offered(CATALOGUE["Pursuit"], Tactic.FLANK),
    Offered(CATALOGUE["Recon"], Tactic.FLANK),
    Withheld(CATALOGUE["Hammer"], Reason.HOUSE),
    Offered(CATALOGUE["Light Battle"], Tactic.HARASS),
    Offered(CATALOGUE["Heavy Striker/Cavalry"], Tactic.FLANK),
    Withheld(CATALOGUE["Rifle"], Reason.HOUSE),
    Offered(CATALOGUE["Striker/Cavalry"], Tactic.FLANK),
    Withheld(CATALOGUE["Anti-Air"], Reason.UNPLAYED),
    Offered(CATALOGUE["Heavy Recon"], Tactic.FLANK),
    Offered(CATALOGUE["Assault"], Tactic.ENGAGE),
    Offered(CATALOGUE["Hunter"], Tactic.ENTRENCH),
    Offered(CATALOGUE["Direct Fire"], Tactic.ENGAGE),
    Offered(CATALOGUE["Fire"], Tactic.ENGAGE),
    Offered(CATALOGUE["Fire Support"], Tactic.BOMBARD),
    Offered(CATALOGUE["Medium Battle"], Tactic.ENGAGE),
    Withheld(CATALOGUE["Anvil"], Reason.HOUSE),
    Offered(CATALOGUE["Ranger"], Tactic.FLANK),
    Offered(CATALOGUE["Heavy Battle"], Tactic.ENGAGE),
    Withheld(CATALOGUE["Battle"], Reason.DUPLICATE),
    Offered(CATALOGUE["Berserker/Close"], Tactic.ADVANCE),
    Offered(CATALOGUE["Urban"], Tactic.ENTRENCH),
    Offered(CATALOGUE["Security"], Tactic.ENTRENCH),
    Offered(CATALOGUE["Command"], Tactic.ENGAGE),
    Offered(CATALOGUE["Support"], Tactic.ENGAGE),
)

HOUSE_OPENINGS = {"Hammer": Tactic.FLANK, "Anvil": Tactic.ENTRENCH, "Rifle": Tactic.ENGAGE}


def offers(faction: str | None = None) -> tuple[Offered, ...]:
    """List what a force may be given, in order, with the formations of its house if it has one.

    `faction` is MegaMek's code, such as "FWL". A command within it ("FWL.MM") counts as the house.
    """
    house = faction.partition(".")[0].upper() if faction else None
    offered = []
    for place in ORDER:
        formation = place.formation
        if isinstance(place, Offered):
            offered.append(place)
        elif formation.house == house and formation.name in HOUSE_OPENINGS:
            offered.append(Offered(formation, HOUSE_OPENINGS[formation.name]))
    return tuple(offered)
