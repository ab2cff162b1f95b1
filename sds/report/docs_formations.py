"""Writes the formations page from the catalogue, the order and the corpus."""

from collections.abc import Iterator, Sequence

from sds.formations.classification import DEFAULT_TACTIC, holds
from sds.formations.corpus import Corpus
from sds.formations.criteria import LANCE_SIZE, Formation, describe
from sds.formations.derivation import Standing
from sds.formations.errata import Errata, Erratum, Kind
from sds.formations.order import HOUSE_OPENINGS, ORDER, Offered, Reason, Withheld, offers
from sds.formations.tactic import Tactic
from sds.phrases import series
from sds.report.docs_markdown import page, paragraph, table

CHART = "formations.svg"
_OTHER_SIZES = (2, 3, 4, 5, 6, 10, 12)

_REASONS = {
    Reason.HOUSE: (
        "MegaMek reserves these for one house. A design does not say whose it is, so offering them "
        "to all comers would put a Marik name on a Kurita lance. Name the house with `--faction` "
        "and those with an opening below are offered at their place in the order."
    ),
    Reason.UNPLAYED: (
        "SDS has no way of fighting that makes use of it, so the name would promise something that "
        "the lance then does not do."
    ),
    Reason.DUPLICATE: (
        "Battle and Berserker/Close differ only in how they treat units that are not Meks. "
        "Whichever came first would take every such lance, and SDS keeps the one meant for Meks."
    ),
}


def formations_page(
    corpus: Corpus, errata: Errata, fixed: Sequence[Standing], greedy: Sequence[Standing]
) -> str:
    return page(
        "Formations and their opening tactics",
        *_introduction(corpus),
        *_cohesion(),
        *_order(corpus, fixed),
        *_own_order(fixed, greedy),
        *_never_offered(),
        *_declined(corpus),
        *_nobody_opens_on(),
        *_other_sizes(),
        *_errata(corpus, errata),
    )


def _introduction(corpus: Corpus) -> Iterator[str]:
    yield paragraph(
        "SDS looks at what a lance is made of, names its **formation**, and starts the game on the "
        "[tactic](tactics.md) that suits it. [`sds classify`](rosters.md) shows the result for "
        "your own forces."
    )
    yield paragraph(
        "The criteria are MegaMek's: weight, speed, armour, damage at a range, weapons and roles. "
        "The [corpus](rosters.md#the-corpus) records what each one does in MegaMek "
        f"{corpus.source['megamek']}, as its verdict on all {len(corpus.designs):,} Meks, and the "
        "tests hold SDS's catalogue to "
        "that record. The choice of opening is SDS's own judgement."
    )
    yield paragraph(
        "Only a force of exactly four ground Meks has a formation, and every Mek but a LAM is a "
        f"ground Mek. Any other force opens on `{DEFAULT_TACTIC}`."
    )


def _fewest(size: int) -> int:
    return next(left for left in range(size + 1) if holds(size, left))


def _cohesion() -> Iterator[str]:
    yield "## Cohesion"
    yield paragraph(
        f"A formation holds while {_fewest(LANCE_SIZE)} or more of its units are in play. A unit "
        "that is crippled, shut down, fleeing or not yet deployed still counts, and one that "
        "MegaMek has removed does not. With fewer, the formation is disabled for the rest of the "
        f"game and the force's standing tactic is `{DEFAULT_TACTIC}`. It is never classified "
        "again. This is a tabletop rule that SDS keeps itself: MegaMek uses formations only to "
        "generate forces."
    )


def _asks(formation: Formation) -> str:
    if formation.undecidable:
        return "units of one model"
    rules = [describe(requirement) for requirement in formation.requirements]
    of_all = len(rules) - len(formation.others)
    if of_all:
        shared = ", ".join(str(either[0].criterion) for either in formation.requirements[:of_all])
        rules[:of_all] = [f"every unit: {shared}"]
    ideal = f"; **or** every unit {formation.ideal_role}" if formation.ideal_role else ""
    return ("; ".join(rules) or "nothing") + ideal


def _order(corpus: Corpus, fixed: Sequence[Standing]) -> Iterator[str]:
    total = len(corpus.lances)
    factions, years = corpus.source["factions"].split(), corpus.source["years"].split()
    yield "## The order"
    yield paragraph(
        "Most lances satisfy several formations, and a lance takes the first that is offered. The "
        "order puts scarce formations first, so that a common one does not swallow them: each "
        "place went to the formation with the fewest lances that no offered formation above it had "
        "taken. The order is a constant, and nothing recomputes it."
    )
    yield paragraph(
        f"The counts are of {total:,} lances drawn from MegaMek's force generator, for "
        f"{len(factions)} factions in {len(years)} years from {years[0]} to {years[-1]}. "
        "**Satisfies** is how many meet a formation's criteria, and **claims** is how many of "
        "those are still free at its place. A withheld formation shows what it would claim and "
        f"takes nothing, so the {len(offers())} offered claims sum to "
        f"{sum(s.claims for s in fixed if isinstance(s.place, Offered)):,}. **Units** is how much "
        "of a lance the criteria pin down: four if they ask something besides weight of every "
        "unit, plus the minimum of each other criterion, or of the cheaper in a pair. A lance "
        "whose units all have the role after **or** needs nothing else."
    )
    yield table(
        ("#", "formation", "family", "units", "satisfies", "claims", "asks for", "opens on"),
        (_row(number, standing) for number, standing in enumerate(fixed, start=1)),
    )
    yield f"![A chart of the satisfies and claims columns above]({CHART})"


def _row(number: int, standing: Standing) -> tuple[object, ...]:
    place, formation = standing.place, standing.place.formation
    return (
        *(number, formation.name + " \\*" * bool(formation.undecidable), formation.family),
        *(formation.units, standing.satisfies, standing.claims, _asks(formation)),
        f"`{place.opening}`" if isinstance(place, Offered) else f"never: {place.reason.value}",
    )


def _own_order(fixed: Sequence[Standing], greedy: Sequence[Standing]) -> Iterator[str]:
    yield "### Where this draw would order differently"
    places = {standing.place: (n, standing) for n, standing in enumerate(greedy, start=1)}
    moved = [
        (s.place.formation.name, number, places[s.place][0], s.claims, places[s.place][1].claims)
        for number, s in enumerate(fixed, start=1)
        if places[s.place][0] != number
    ]
    if not moved:
        yield paragraph("Nowhere: the same rule, applied to this draw, gives the same order.")
        return
    yield paragraph(
        "The order was derived from another draw, which is not available. The same rule applied to "
        f"this one moves {len(moved)} of the {len(fixed)} formations. SDS keeps the order above."
    )
    yield table(("formation", "place", "would be", "claims", "would claim"), moved)


def _never_offered() -> Iterator[str]:
    withheld = [place for place in ORDER if isinstance(place, Withheld)]
    yield "## What is never offered"
    yield paragraph(
        f"These {len(withheld)} keep their criteria and their place, and have no opening of "
        "their own. With `--explain`, `sds classify` says when a lance satisfies one."
    )
    for reason, text in _REASONS.items():
        yield paragraph(f"**{reason.value[0].upper()}{reason.value[1:]}.** {text}")
    yield table(
        ("formation", "why", "with `--faction`, opens on"),
        (
            (
                place.formation.name,
                place.reason.value + (f" ({house})" if (house := place.formation.house) else ""),
                f"`{opening}`"
                if (opening := HOUSE_OPENINGS.get(place.formation.name))
                else "never",
            )
            for place in withheld
        ),
    )


def _declined(corpus: Corpus) -> Iterator[str]:
    yield "## What SDS declines to decide"
    yield paragraph(
        "A formation marked \\* has a test that SDS cannot check against MegaMek. No force is "
        "found to satisfy it, whatever its faction, and each goes on down the order. "
        "[UPSTREAM.md](../UPSTREAM.md) has the details."
    )
    formations = (place.formation for place in ORDER)
    yield table(
        ("formation", "what is missing"),
        ((f.name, f.undecidable) for f in formations if f.undecidable),
    )
    yield paragraph(
        "Anti-Air is narrowed rather than declined. MegaMek counts a unit for its guns or for the "
        f"force generator's anti-aircraft mission role, which {len(corpus.anti_aircraft)} Meks "
        "have. SDS reads only the guns, so it may miss an Anti-Air lance and cannot invent one."
    )


def _nobody_opens_on() -> Iterator[str]:
    openings = {offer.opening for offer in offers()} | set(HOUSE_OPENINGS.values())
    later = sorted(f"`{tactic}`" for tactic in Tactic if tactic not in openings)
    yield "## What nobody opens on"
    yield paragraph(
        f"No formation opens on {len(later)} of the {len(Tactic)} tactics: {series(later)}. They "
        "answer what happens in a battle, and [the tactics page](tactics.md) says when a force "
        "turns to each."
    )


def _other_sizes() -> Iterator[str]:
    yield "## Stars and Level IIs: an extension"
    yield paragraph(
        "`--any-size` gives a formation to any force of ground Meks and ground vehicles. MegaMek "
        "allows no vehicle in Berserker/Close or Command. Without the option, a lance with a "
        "vehicle opens on `engage`."
    )
    yield paragraph(
        "MegaMek's criteria are "
        "applied at the force's real size: a share is rounded up, so half of a Star is 3, and a "
        "fixed count stays as it is. The order and the openings are those above, though the order "
        "was derived for fours. Cohesion is in proportion:"
    )
    yield table(
        ("units in the force", *map(str, _OTHER_SIZES)),
        [("holds with", *map(_fewest, _OTHER_SIZES))],
    )


def _errata(corpus: Corpus, errata: Errata) -> Iterator[str]:
    version = corpus.source["megamek"]
    yield f"## Where MegaMek {version} differs"
    yield paragraph(
        "SDS follows the criteria as MegaMek corrected them for 0.51.0. Apart from these rows, and "
        f"what is declined above, it agrees with {version} on every Mek and every drawn lance."
    )
    yield table(("formation", "SDS", f"MegaMek {version}"), map(_erratum, errata.entries))


def _erratum(erratum: Erratum) -> tuple[str, str, str]:
    ours, theirs = {
        Kind.REPLACED: (erratum.ours, describe(erratum.megamek)),
        Kind.LACKING: (erratum.ours, "does not ask it"),
        Kind.UNENFORCED: (erratum.ours, "lists it, and passes a lance that fails it"),
        Kind.NO_IDEAL_ROLE: (f"ideal role {erratum.ours}", "no ideal role"),
        Kind.ABSENT: ("in the catalogue", "no such formation"),
    }[erratum.kind]
    return erratum.formation, ours, theirs
