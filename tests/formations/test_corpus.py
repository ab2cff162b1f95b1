"""The catalogue against the committed corpus, and one corpus against another. None needs Java."""

from dataclasses import replace

import pytest

from sds.errors import SdsError
from sds.formations import criteria
from sds.formations.agreement import disagreements
from sds.formations.catalogue import CATALOGUE
from sds.formations.corpus import TABLES, Corpus, shipped_corpus
from sds.formations.drift import drift
from sds.formations.errata import Erratum, ErratumKind, load_errata
from sds.formations.facts import Armament, Role
from sds.resources import shipped

ERRATA = load_errata()
FILES = {name: (shipped("corpus") / name).read_text("utf-8") for name in TABLES}


def edited(table, old, new):
    assert old in FILES[table]
    return Corpus.of(FILES | {table: FILES[table].replace(old, new, 1)})


def line_of(table, start):
    return next(line for line in FILES[table].splitlines() if line.startswith(start))


def test_the_catalogue_differs_from_megamek_by_exactly_the_errata():
    assert disagreements(shipped_corpus(), ERRATA) == []


def test_changed_thresholds_each_fail_the_check():
    anti_air = (
        CATALOGUE["Anti-Air"].others[0],
        criteria.at_least(2, criteria.carries(Armament.AC, Armament.ARTILLERY)),
    )
    changes = {
        "Assault": {"every_unit": (criteria.armor(136),)},
        "Anvil": {"every_unit": (criteria.armor(100),)},
        "Anti-Air": {"others": anti_air},
        "Fast Assault": {"every_unit": (criteria.walk(5) | criteria.jump(1),)},
        "Artillery Fire": {"others": (criteria.half(criteria.carries(Armament.ARTILLERY)),)},
        "Recon": {"ideal_role": Role.STRIKER},
    }
    catalogue = CATALOGUE | {name: replace(CATALOGUE[name], **to) for name, to in changes.items()}
    found = disagreements(shipped_corpus(), ERRATA, catalogue)
    assert {line.partition(":")[0] for line in found} == set(changes)
    assert any(line.startswith("Assault: what it asks of every unit differs") for line in found)
    assert any(line.startswith("Assault: MegaMek's qualifies() differs") for line in found)


def test_every_erratum_and_exclusion_is_needed():
    nothing = frozenset()
    bare = replace(ERRATA, entries=(), throws=nothing, mission_role=nothing, other_units=nothing)
    faulted = {line.partition(":")[0] for line in disagreements(shipped_corpus(), bare)}
    listed = {erratum.formation for erratum in ERRATA.entries}
    assert faulted == listed | ERRATA.throws | ERRATA.mission_role | ERRATA.other_units


def test_an_erratum_that_is_not_needed_fails_the_check():
    stale = Erratum("Recon", ErratumKind.NO_IDEAL_ROLE, "Scout")
    errata = replace(
        ERRATA,
        entries=(*ERRATA.entries, stale),
        throws=ERRATA.throws | {"Urban"},
        mission_role=ERRATA.mission_role | {"Fire"},
    )
    found = disagreements(shipped_corpus(), errata)
    assert sorted(line.partition(":")[0] for line in found) == ["Fire", "Recon", "Urban"]
    assert all("no longer" in line for line in found)


def test_a_corpus_has_not_drifted_from_itself():
    assert drift(shipped_corpus(), Corpus.of(FILES)) == {}


def test_drift_names_a_changed_role_and_the_lances_it_moves():
    atlas = line_of("designs.tsv", "Atlas AS7-D\t")
    report = drift(
        shipped_corpus(), edited("designs.tsv", atlas, atlas.replace("Juggernaut", "Scout"))
    )
    assert report["Roles"] == ["Atlas AS7-D: role was Juggernaut, and is now Scout."]
    assert all("Atlas AS7-D" in line for line in report["Lances that would now open differently"])


@pytest.mark.parametrize(
    ("table", "start", "old", "new", "subject", "words"),
    [
        ("source.tsv", "megamek", "0.49.13", "0.51.0", "Source", "is now 0.51.0"),
        ("formations.tsv", "Anvil", "colossal\t", "colossal\tScout", "Formations", "Anvil: ideal"),
        ("criteria.tsv", "Anvil\tArmor", "40+", "105+", "Criteria", "Armor 105+"),
        ("verdicts.tsv", "Atlas AS7-D\t", "\tY", "\t.", "Verdicts", "refuses 1 design: Atlas"),
        ("lances.tsv", "CC\t", "!", "Y", "Verdicts", "Order: qualifies() changed"),
        ("lances.tsv", "CC\t", "3025", "3026", "Force generator", "1 lance differently"),
        ("designs.tsv", "Atlas AS7-D\t", "\t304\t", "\t300\t", "Designs", "armor was 304"),
        ("other-units.tsv", "Manticore", "Manticore", "Mantle", "Designs", "is gone"),
    ],
)
def test_drift_is_reported_under_its_subject(table, start, old, new, subject, words):
    line = line_of(table, start)
    report = drift(shipped_corpus(), edited(table, line, line.replace(old, new, 1)))
    assert list(report) == [subject]
    assert words in "\n".join(report[subject])


def test_a_later_format_or_a_damaged_table_is_refused(tmp_path):
    with pytest.raises(SdsError, match="has format 2"):
        edited("source.tsv", "format\t1", "format\t2")
    with pytest.raises(SdsError, match=r"damaged designs\.tsv"):
        len(edited("designs.tsv", "Atlas AS7-D\t", "").designs)
    with pytest.raises(SdsError, match=r"has no source\.tsv"):
        Corpus.at(tmp_path)
    (tmp_path / "errata.toml").write_text("format = 2")
    with pytest.raises(SdsError, match="has format 2"):
        load_errata(tmp_path / "errata.toml")
