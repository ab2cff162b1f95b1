"""The designs in the player's own MegaMek, custom and newer ones among them."""

from pathlib import Path

from sds import __version__
from sds.formations.corpus import FORMAT, Corpus, format_table
from sds.rosters.forces import MoreNames
from sds.rosters.names import NameIndex


def installed_names(megamek: Path | None = None) -> MoreNames:
    """Return a way to look up names in MegaMek, which does nothing until it is called.

    The first call starts Java. Its answer is kept until the player's unit files change.
    """
    return lambda: _names(megamek)


def _names(megamek: Path | None) -> NameIndex | None:
    # Imported here because most rosters name only designs in the corpus.
    from sds.megamek.cache import cached, fingerprint
    from sds.megamek.corpus_reader import read_designs, read_former_names
    from sds.megamek.corpus_writer import write_corpus
    from sds.megamek.install import MegaMekNotFoundError, find_installation
    from sds.megamek.jvm import SHORT_LIVED, launch

    try:
        installation = find_installation(megamek)
    except MegaMekNotFoundError:
        return None

    def fill(folder: Path) -> None:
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
    files = [*(home / units).rglob("*"), *(home / "userdata" / units).rglob("*")]
    stamps = [
        f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}"
        for file in sorted([*files, installation.jar, home / "data" / "unit_roles.txt"])
        if file.is_file() and file.suffix != ".cache"
    ]
    key = fingerprint(__version__, str(FORMAT), *stamps)
    return NameIndex.of(Corpus.at(cached("designs", key, fill)))
