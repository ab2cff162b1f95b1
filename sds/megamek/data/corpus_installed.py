"""The designs in the player's own MegaMek, custom and newer ones among them."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from sds import __version__
from sds.errors import SdsError
from sds.formations.corpus import FORMAT, Corpus, format_table
from sds.megamek.data.unit_files import unit_files
from sds.megamek.data.unit_names import holds_one_of, may_hold_any
from sds.megamek.installation.install import Installation, MegaMekNotFoundError, find_installation
from sds.rosters.names import NameIndex
from sds.rosters.roster import MoreNames

_log = logging.getLogger(__name__)


def installed_names(megamek: Path | None = None) -> MoreNames:
    """Return a way to look up names in MegaMek, which does nothing until it is asked.

    Java is started only for a name that one of the player's unit files has, so a typo is answered
    at once. Java's answer is kept until those files change.
    """
    return _Installed(megamek)


@dataclass(frozen=True)
class _Installed:
    megamek: Path | None

    def holding(self, names: Sequence[str]) -> NameIndex | None:
        try:
            installation = find_installation(self.megamek)
        except MegaMekNotFoundError:
            return None
        return _designs(installation) if may_hold_any(unit_files(installation), names) else None

    def replacing(self, designs: Collection[str]) -> NameIndex | None:
        try:
            installation = find_installation(self.megamek)
        except SdsError:
            return None
        own = unit_files(installation, players_only=True)
        return _designs(installation) if holds_one_of(own, designs) else None


def _designs(installation: Installation) -> NameIndex:
    # Imported here because most rosters name only designs in the corpus.
    from sds.megamek.cache import cached, fingerprint, stamps
    from sds.megamek.data.corpus_reader import read_designs, read_former_names
    from sds.megamek.data.corpus_writer import write_corpus
    from sds.megamek.running.jvm import SHORT_LIVED, launch

    files = unit_files(installation)

    def fill(folder: Path) -> None:
        _log.warning("Reading your MegaMek's own designs. That takes some seconds, this once.")
        with launch(installation, flags=SHORT_LIVED) as jvm:
            units = read_designs(jvm.bridge.corpus.CorpusReader())
        tables = {
            "source.tsv": [["format", str(FORMAT)]],
            "designs.tsv": [],
            "other-units.tsv": [unit.row() for unit in units],
            "former-names.tsv": list(map(list, read_former_names(installation, units).items())),
        }
        write_corpus({name: format_table(name, "", rows) for name, rows in tables.items()}, folder)

    home, units = installation.home, installation.units_folder
    lists = [home / units / "name_changes.txt", home / "data" / "unit_roles.txt"]
    key = fingerprint(__version__, str(FORMAT), *stamps(sorted([*files, *lists, installation.jar])))
    return NameIndex.of(Corpus.at(cached("designs", key, fill)))
