"""Replaces the generated files of a corpus all together or not at all."""

import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from sds.formations.corpus import TABLES
from sds.outputs import Output, begins_with


def check_corpus_folder(folder: Path) -> None:
    """Refuse a folder in which another file has a table's name. A table's comment comes first."""
    for name, columns in TABLES.items():
        header = re.escape("\t".join(columns[:2]))
        Output("a table of a corpus", begins_with(rf"(# .*\n)+{header}\b")).check(folder / name)


def write_corpus(files: Mapping[str, str], folder: Path) -> list[str]:
    """Write the files that differ, and return their names. Other files in the folder are kept."""
    check_corpus_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    old = {name: (folder / name).read_bytes() for name in files if (folder / name).exists()}
    changed = [name for name, text in files.items() if old.get(name) != text.encode()]
    if not changed:
        return []
    with tempfile.TemporaryDirectory(prefix=".staged-", dir=folder) as temporary:
        staged = Path(temporary)
        for name in changed:
            (staged / name).write_bytes(files[name].encode())
            if name in old:
                (staged / f"{name}.old").write_bytes(old[name])
        try:
            for name in changed:
                (staged / name).replace(folder / name)
        except BaseException:
            for name in changed:
                if name in old:
                    (staged / f"{name}.old").replace(folder / name)
                else:
                    (folder / name).unlink(missing_ok=True)
            raise
    return changed
