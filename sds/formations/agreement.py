"""Checks the catalogue against a corpus: they must differ by exactly the errata."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from sds.formations.catalogue import CATALOGUE
from sds.formations.corpus import LARGEST_FORCE, THREW, YES, Corpus, RecordedFormation
from sds.formations.criteria import LANCE_SIZE, Criterion, Formation
from sds.formations.derivation import drawn_batch
from sds.formations.errata import Errata, Erratum
from sds.formations.wording import counted, some


def disagreements(
    corpus: Corpus, errata: Errata, catalogue: Mapping[str, Formation] = CATALOGUE
) -> list[str]:
    """Describe each difference that the errata do not list, and each erratum that is not needed."""
    comparison = _Comparison(corpus, errata)
    found = list(_unaccounted(corpus, errata, catalogue))
    for name, formation in catalogue.items():
        entries = [erratum for erratum in errata.entries if erratum.formation == name]
        found += (f"{name}: {text}" for text in comparison.judge(formation, entries))
    return found


def _unaccounted(
    corpus: Corpus, errata: Errata, catalogue: Mapping[str, Formation]
) -> Iterator[str]:
    for name, recorded in corpus.formations.items():
        if name not in catalogue and (recorded.takes_meks or name not in errata.other_units):
            yield f"{name}: MegaMek has this formation, and the catalogue does not."
    for name in sorted(errata.other_units - corpus.formations.keys()):
        yield f"{name}: the errata leave it out, but MegaMek has no such formation."
    named = {erratum.formation for erratum in errata.entries} | errata.throws | errata.mission_role
    for name in sorted(named - catalogue.keys()):
        yield f"{name}: the errata name it, and the catalogue does not."


class _Comparison:
    def __init__(self, corpus: Corpus, errata: Errata) -> None:
        self._corpus = corpus
        self._errata = errata
        self._designs = [design.facts for design in corpus.designs.values()]
        self._admitted: dict[Criterion, frozenset[str]] = {}
        self._lances = drawn_batch(corpus)
        verdicts = np.array([list(lance.qualifies) for lance in corpus.lances])
        self._qualifies = dict(zip(corpus.mek_formations, verdicts.T, strict=True))
        has_role = np.array([d.name in corpus.anti_aircraft for d in self._lances.designs])
        self._with_mission_role = has_role[self._lances.members].any(axis=1)

    def judge(self, ours: Formation, entries: Sequence[Erratum]) -> list[str]:
        if unfit := [erratum for erratum in entries if not erratum.fits(ours)]:
            return [
                f'the errata quote "{e.ours}", which the catalogue does not ask.' for e in unfit
            ]
        by_role = ours.name in self._errata.mission_role
        for erratum in entries:
            if not self._differences(ours, [e for e in entries if e is not erratum], by_role):
                return [f'this MegaMek no longer needs the erratum "{erratum.kind}". Remove it.']
        if by_role and not self._differences(ours, entries, by_role=False):
            return ["this MegaMek no longer needs its mission role left out. Remove that."]
        return self._differences(ours, entries, by_role)

    def _differences(self, ours: Formation, entries: Sequence[Erratum], by_role: bool) -> list[str]:
        listed: Formation | None = ours
        applied: Formation | None = ours
        for erratum in entries:
            listed = listed and erratum.as_listed(listed)
            applied = applied and erratum.as_applied(applied)
        theirs = self._corpus.formations.get(ours.name)
        if theirs is None or not theirs.takes_meks:
            return [] if listed is None else ["MegaMek has no such formation for Meks."]
        if listed is None or applied is None:
            return ["the errata call it absent, and MegaMek has it."]
        return [
            *self._headings(listed, theirs),
            *self._criteria(listed, theirs, by_role),
            *self._verdicts_on_lances(applied, by_role),
        ]

    def _headings(self, ours: Formation, theirs: RecordedFormation) -> Iterator[str]:
        for what, mine, other in (
            ("family", ours.family, theirs.family),
            ("house", ours.house or "", theirs.house),
            ("lightest class", ours.lightest.label, theirs.lightest),
            ("heaviest class", ours.heaviest.label, theirs.heaviest),
            ("ideal role", ours.ideal_role or "", theirs.ideal_role),
        ):
            if mine != other:
                yield f"its {what} is {other or 'none'} in MegaMek and {mine or 'none'} here."
        if theirs.grouping and not ours.undecidable:
            yield f'MegaMek also asks for "{theirs.grouping}".'

    def _criteria(self, ours: Formation, theirs: RecordedFormation, by_role: bool) -> Iterator[str]:
        ignored = self._corpus.anti_aircraft if by_role else frozenset()
        main, *others = theirs.criteria
        admitted = frozenset(self._corpus.designs).intersection(*map(self._admits, ours.every_unit))
        if differing := admitted ^ main.admits:
            yield f"what it asks of every unit differs on {_designs(differing)}."
        quotas = [(q, q is not either[-1]) for either in ours.others for q in either]
        if len(quotas) != len(others):
            described = "; ".join(other.description for other in others) or "none"
            yield f"MegaMek has {len(others)} other criteria ({described}), not {len(quotas)}."
            return
        for (quota, paired), other in zip(quotas, others, strict=True):
            label = f'"{quota.describe()}"'
            if differing := (self._admits(quota.criterion) ^ other.admits) - ignored:
                yield f"{label} differs on {_designs(differing)}."
            if paired != other.or_the_next:
                yield f"{label} is paired with the next criterion on one side only."
            for size in (LANCE_SIZE, *range(1, LARGEST_FORCE + 1)):
                if quota.minimum(size) != other.minimums[size - 1]:
                    theirs_asks = f"{other.minimums[size - 1]} of {size} in MegaMek"
                    yield f"{label} asks {theirs_asks} and {quota.minimum(size)} here."
                    break

    def _verdicts_on_lances(self, ours: Formation, by_role: bool) -> Iterator[str]:
        theirs = self._qualifies[ours.name]
        if ours.name in self._errata.throws:
            if (theirs != THREW).any():
                yield "this MegaMek's qualifies() no longer throws, so it can be compared."
            return
        differs = (self._lances.satisfies(ours) != (theirs == YES)) | (theirs == THREW)
        if by_role:
            differs &= ~self._with_mission_role
        if differs.any():
            example = ", ".join(self._corpus.lances[int(differs.argmax())].units)
            lances = counted(int(differs.sum()), "drawn lance")
            yield f"MegaMek's qualifies() differs on {lances}, such as {example}."

    def _admits(self, criterion: Criterion) -> frozenset[str]:
        if criterion not in self._admitted:
            met = filter(criterion.met_by, self._designs)
            self._admitted[criterion] = frozenset(design.name for design in met)
        return self._admitted[criterion]


def _designs(names: frozenset[str]) -> str:
    return f"{counted(len(names), 'design')} ({some(names)})"
