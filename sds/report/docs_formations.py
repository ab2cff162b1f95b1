"""Writes the formations page from the catalogue, the order and the corpus."""

from collections.abc import Iterator, Sequence

from sds.formations.classification import DEFAULT_TACTIC, holds
from sds.formations.corpus import Corpus
from sds.formations.criteria import LANCE_SIZE, Formation, describe
from sds.formations.derivation import FormationStanding
from sds.formations.errata import Errata, Erratum, ErratumKind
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
    corpus: Corpus,
    errata: Errata,
    fixed: Sequence[FormationStanding],
    greedy: Sequence[FormationStanding],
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
        "[tactic](tactics.md) that suits it. To learn how it will open with a lance of yours, give "
        "the four Meks to [`sds classify`](rosters.md):"
    )
    yield "```sh\nsds classify PXH-1 WVR-6R JR7-D GRF-1N --explain\n```"
    yield paragraph(
        "To build a lance that opens in a certain way, find that tactic in the last column of "
        "[the table of formations](#the-formations-in-order), and read what its row asks for."
    )
    yield paragraph(
        "Only a force of exactly four ground Meks has a formation, and every Mek but a Land-Air "
        f"Mek is a ground Mek. Any other force opens on `{DEFAULT_TACTIC}`, unless you ask for "
        "[other sizes](#stars-and-level-iis-an-extension)."
    )
    yield paragraph(
        "The criteria are MegaMek's: weight, speed, armour, damage at a range, weapons and roles. "
        f"The [corpus](rosters.md#the-corpus) records how MegaMek {corpus.source['megamek']} "
        f"judges all {len(corpus.designs):,} Meks by each of them, and SDS is tested against that "
        "record. The choice of opening is SDS's own judgement."
    )


def _fewest(size: int) -> int:
    return next(left for left in range(size + 1) if holds(size, left))


def _cohesion() -> Iterator[str]:
    yield "## When losses disable a formation"
    yield paragraph(
        f"A formation holds while {_fewest(LANCE_SIZE)} or more of its units are in play. A unit "
        "that is crippled, shut down, fleeing or not yet deployed still counts, and one that "
        "MegaMek has removed does not. With fewer, the formation is **disabled** for the rest of "
        f"the game. The force then gives up its opening tactic for `{DEFAULT_TACTIC}`, and is "
        "never given another formation. This tabletop rule is called cohesion. SDS keeps it "
        "itself, because MegaMek uses formations only to generate forces."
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


def _order(corpus: Corpus, fixed: Sequence[FormationStanding]) -> Iterator[str]:
    total = len(corpus.lances)
    factions, years = corpus.source["factions"].split(), corpus.source["years"].split()
    yield "## The formations, in order"
    yield paragraph(
        "Most lances satisfy several formations. SDS goes down this table and gives a lance the "
        'first one that it satisfies, passing over the rows that say "never". Rare formations '
        "come first, so that a common one does not swallow them: each place went to the formation "
        "with the fewest lances that no offered formation above it had taken. The order is fixed."
    )
    yield paragraph(
        f"The counts are of {total:,} lances drawn from MegaMek's force generator, for "
        f"{len(factions)} factions in {len(years)} years from {years[0]} to {years[-1]}."
    )
    claimed = sum(s.claims for s in fixed if isinstance(s.place, Offered))
    yield table(
        ("Column", "How to read it"),
        (
            (
                "asks for",
                'A lance must meet every part. "3 with walk 6+" means at least three units with '
                '6 or more walking points, and "2 of Scout" means at least two with that role. A '
                "lance whose units all have the role after **or** needs nothing else.",
            ),
            ("satisfies", "This many of the lances meet the formation's criteria."),
            (
                "claims",
                "This many of those were not taken by a row above. A formation that is never "
                "offered shows what it would claim and takes nothing, so the claims of the "
                f"{len(offers())} that are offered add up to {claimed:,}.",
            ),
            (
                "units",
                "A higher number means stricter criteria. It counts four if they ask something "
                "besides weight of every unit, and adds the units that each other criterion needs, "
                "or the fewer where there is a choice of two.",
            ),
        ),
    )
    yield table(
        ("#", "formation", "family", "units", "satisfies", "claims", "asks for", "opens on"),
        (_row(number, standing) for number, standing in enumerate(fixed, start=1)),
    )
    yield f"![A chart of the satisfies and claims columns above]({CHART})"


def _row(number: int, standing: FormationStanding) -> tuple[object, ...]:
    place, formation = standing.place, standing.place.formation
    return (
        *(number, formation.name + " \\*" * bool(formation.undecidable), formation.family),
        *(formation.units, standing.satisfies, standing.claims, _asks(formation)),
        f"`{place.opening}`" if isinstance(place, Offered) else f"never: {place.reason.value}",
    )


def _own_order(
    fixed: Sequence[FormationStanding], greedy: Sequence[FormationStanding]
) -> Iterator[str]:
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
        "The order was worked out from another draw of lances, which is not available. On the "
        f"lances counted here, the same rule would move {len(moved)} of the {len(fixed)} "
        "formations, as this table shows. SDS keeps the order above."
    )
    yield table(("formation", "place", "would be", "claims", "would claim"), moved)


def _never_offered() -> Iterator[str]:
    withheld = [place for place in ORDER if isinstance(place, Withheld)]
    yield "## What is never offered"
    yield paragraph(
        f"SDS passes over {len(withheld)} of the formations, for the reasons below. With "
        "`--explain`, `sds classify` still tells you when a lance satisfies one."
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
        "SDS checks Anti-Air only in part. MegaMek counts a unit for its guns, or for the force "
        f"generator's anti-aircraft mission role, which {len(corpus.anti_aircraft)} Meks have. SDS "
        "reads only the guns, so it may miss an Anti-Air lance, but never names one wrongly."
    )


def _nobody_opens_on() -> Iterator[str]:
    openings = {offer.opening for offer in offers()} | set(HOUSE_OPENINGS.values())
    later = sorted(f"`{tactic}`" for tactic in Tactic if tactic not in openings)
    yield "## Tactics that no formation opens on"
    yield paragraph(
        f"No formation opens on {len(later)} of the {len(Tactic)} tactics: {series(later)}. They "
        "answer what happens in a battle, and [the tactics page](tactics.md) says when a force "
        "turns to each."
    )


def _other_sizes() -> Iterator[str]:
    yield "## Stars and Level IIs: an extension"
    yield paragraph(
        "Add `--any-size` to `sds classify`, `sds megamek` or `sds play` to give a formation to "
        "any force of ground Meks and ground vehicles, such as a Clan Star. MegaMek allows no "
        "vehicle in Berserker/Close or Command. Without the option, a lance with a vehicle opens "
        "on `engage`."
    )
    yield paragraph(
        "MegaMek's criteria are "
        "applied at the force's real size: a share is rounded up, so half of a Star is 3, and a "
        "fixed count stays as it is. The order and the openings are those above, though the order "
        "was worked out for fours. The number of units that keeps a formation is in proportion:"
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
        ErratumKind.REPLACED: (erratum.ours, describe(erratum.megamek)),
        ErratumKind.LACKING: (erratum.ours, "does not ask it"),
        ErratumKind.UNENFORCED: (erratum.ours, "lists it, and passes a lance that fails it"),
        ErratumKind.NO_IDEAL_ROLE: (f"ideal role {erratum.ours}", "no ideal role"),
        ErratumKind.ABSENT: ("in the catalogue", "no such formation"),
    }[erratum.kind]
    return erratum.formation, ours, theirs
