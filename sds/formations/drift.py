"""Says in words how one corpus differs from another."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sds.formations.batch import Batch
from sds.formations.corpus import YES, Corpus, DrawnLance, RecordedCriterion, RecordedFormation
from sds.formations.criteria import LANCE_SIZE
from sds.formations.designs import COLUMNS
from sds.formations.order import Offered, offers
from sds.formations.wording import counted, some

_HEADINGS = ("family", "house", "lightest", "heaviest", "ideal_role", "grouping", "takes_meks")


def drift(old: Corpus, new: Corpus) -> dict[str, list[str]]:
    """Describe what moved, by subject. It is empty only if the two corpora say the same."""
    shared = frozenset(old.designs.keys() & new.designs.keys())
    pairs = [(was, new.formations[n]) for n, was in old.formations.items() if n in new.formations]
    designs, roles = _changed_designs(old, new)
    found = {
        "Source": _changed(old.source, new.source),
        "Formations": [
            *_come_and_gone(old.formations, new.formations),
            *(line for was, now in pairs for line in _headings(was, now)),
        ],
        "Criteria": [line for was, now in pairs for line in _criteria(was, now)],
        "Verdicts": [line for was, now in pairs for line in _verdicts(was, now, shared)]
        + list(_qualifies(old, new)),
        "Designs": [*_come_and_gone(old.units, new.units), *designs],
        "Roles": roles,
        "Lances that would now open differently": [],
        "Lances with another formation and the same opening": [],
        "Force generator": [*_draw(old, new), *_changed(old.factions, new.factions)],
        "Former names": _changed(old.former_names, new.former_names),
    }
    for lance, was, now in _reclassified(old, new):
        same = "with another formation and the same opening"
        subject = same if was.opening == now.opening else "that would now open differently"
        found[f"Lances {subject}"].append(
            f"{', '.join(lance.units)}: {was.formation.name} ({was.opening}) "
            f"becomes {now.formation.name} ({now.opening})."
        )
    return {subject: lines for subject, lines in found.items() if lines}


def _come_and_gone(old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    yield from (f"{name} is new." for name in new if name not in old)
    yield from (f"{name} is gone." for name in old if name not in new)


def _changed(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    moved = (key for key in old if key in new and old[key] != new[key])
    return [*_come_and_gone(old, new), *(f"{_became(key, old[key], new[key])}." for key in moved)]


def _became(what: str, old: object, new: object) -> str:
    was, now = ("none" if value == "" else value for value in (old, new))
    return f"{what} was {was}, and is now {now}"


def _headings(old: RecordedFormation, new: RecordedFormation) -> Iterator[str]:
    for heading in _HEADINGS:
        was, now = getattr(old, heading), getattr(new, heading)
        if was != now:
            yield f"{old.name}: {_became(heading.replace('_', ' '), was, now)}."


def _asks(criterion: RecordedCriterion) -> str:
    paired = ", or the next" if criterion.or_the_next else ""
    return f'{criterion.minimums[LANCE_SIZE - 1]} of "{criterion.description or "any"}"{paired}'


def _criteria(old: RecordedFormation, new: RecordedFormation) -> Iterator[str]:
    was, now = ("; ".join(map(_asks, formation.criteria)) for formation in (old, new))
    if was != now:
        yield f"{old.name}: asked {was or 'nothing'}. It now asks {now or 'nothing'}."
    elif [c.minimums for c in old.criteria] != [c.minimums for c in new.criteria]:
        yield f"{old.name}: its minimums moved for forces that are not four units."


def _verdicts(
    old: RecordedFormation, new: RecordedFormation, shared: frozenset[str]
) -> Iterator[str]:
    pairs: Sequence[tuple[RecordedCriterion, RecordedCriterion]]
    if len(old.criteria) == len(new.criteria):
        pairs = list(zip(old.criteria, new.criteria, strict=True))
    else:
        pairs = [(a, b) for a in old.criteria for b in new.criteria if _asks(a) == _asks(b)]
    for was, now in pairs:
        label = f'{old.name}, "{now.description or "every unit"}"'
        for verb, names in (
            ("admits", (now.admits - was.admits) & shared),
            ("refuses", (was.admits - now.admits) & shared),
        ):
            if names:
                yield f"{label} now {verb} {counted(len(names), 'design')}: {some(names)}."


def _qualifies(old: Corpus, new: Corpus) -> Iterator[str]:
    """Compare MegaMek's own verdicts on the lances that are in both draws."""
    before = {lance.units: lance.qualifies for lance in old.lances}
    both = [(before[n.units], n.qualifies) for n in new.lances if n.units in before]
    for column, name in enumerate(new.mek_formations):
        if name in old.mek_formations:
            old_column = old.mek_formations.index(name)
            moved = [now[column] for was, now in both if was[old_column] != now[column]]
            if moved:
                yield (
                    f"{name}: qualifies() changed its answer on "
                    f"{counted(len(moved), 'drawn lance')}, and now accepts {moved.count(YES):,}."
                )


def _changed_designs(old: Corpus, new: Corpus) -> tuple[list[str], list[str]]:
    designs, roles = [], []
    before, after = (
        {row[0]: row for table in ("designs.tsv", "other-units.tsv") for row in corpus.rows(table)}
        for corpus in (old, new)
    )
    for name, row in before.items():
        if after.get(name, row) == row:
            continue
        cells = zip(COLUMNS, row, after[name], strict=True)
        moved = {column: _became(column, was, now) for column, was, now in cells if was != now}
        if role := moved.pop("role", None):
            roles.append(f"{name}: {role}.")
        if moved:
            designs.append(f"{name}: {'; '.join(moved.values())}.")
    for name in sorted(old.anti_aircraft ^ new.anti_aircraft):
        verb = "gained" if name in new.anti_aircraft else "lost"
        roles.append(f"{name} {verb} the anti-aircraft mission role.")
    return designs, roles


def _reclassified(old: Corpus, new: Corpus) -> Iterator[tuple[DrawnLance, Offered, Offered]]:
    """Classify the old draw with the old designs and the new."""
    kept = [lance for lance in old.lances if all(name in new.designs for name in lance.units)]
    if not kept:
        return
    offered = offers()
    before, after = (
        Batch.named(corpus.designs, (lance.units for lance in kept)).classify(offered)
        for corpus in (old, new)
    )
    for lance, was, now in zip(kept, before, after, strict=True):
        if was != now:
            yield lance, offered[was], offered[now]


def _draw(old: Corpus, new: Corpus) -> Iterator[str]:
    before, after = (Counter((n.faction, n.year, n.units) for n in c.lances) for c in (old, new))
    if before != after:
        moved = max((after - before).total(), (before - after).total())
        yield f"The same seed draws {counted(moved, 'lance')} differently."
