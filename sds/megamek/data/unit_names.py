"""Tells from a MegaMek's unit files whether it may have a design, without starting Java."""

import re
import zipfile
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from sds.formations.corpus import shipped_corpus
from sds.formations.designs import DesignList
from sds.rosters.names import NameIndex

_HEAD_BYTES = 8192
"""A file's name for its design comes within this, even after a long licence."""
_NOT_A_UNIT = "UnitVerifierOptions.xml"
_TEXT_FORMATS = (".mtf", ".blk")
_FIELD = re.compile(
    r"^(?:<(name|model|clanname)>\s*\n|(chassis|model|clanname):)([^<\n]*)", re.I | re.M
)


def may_hold_any(files: Iterable[Path], names: Sequence[str]) -> bool:
    """Whether one of these names may mean a design that is in these files and not in the corpus."""
    shipped, rows = shipped_corpus().units, []
    try:
        for file_name, head in _heads(files, shipped):
            if not file_name.lower().endswith(_TEXT_FORMATS):
                return True  # only MegaMek can read it
            chassis, model = _chassis_and_model(head.decode("utf-8", "replace"))
            if (name := f"{chassis} {model}".strip()) not in shipped:
                rows.append(f"{name}\t{chassis}\t{model}")
    except (OSError, zipfile.BadZipFile):
        return True
    index = NameIndex(DesignList(rows), {})
    return any(map(index.find, names))


def holds_one_of(files: Iterable[Path], designs: Container[str]) -> bool:
    """Whether one of these files gives exactly one of these names."""
    with suppress(OSError, zipfile.BadZipFile):
        heads = (head.decode("utf-8", "replace") for _, head in _heads(files, ()))
        return any(" ".join(_chassis_and_model(head)).strip() in designs for head in heads)
    return False


def _heads(files: Iterable[Path], passed_over: Container[str]) -> Iterator[tuple[str, bytes]]:
    """Each unit file's name and first bytes, but for archived ones with certain names."""
    for file in files:
        if file.suffix.lower() == ".zip":
            with zipfile.ZipFile(file) as archive:
                for member in archive.namelist():
                    is_unit = member.lower().endswith(_TEXT_FORMATS)
                    if is_unit and PurePath(member).stem not in passed_over:
                        with archive.open(member) as stream:
                            yield member, stream.read(_HEAD_BYTES)
        elif file.name != _NOT_A_UNIT:
            with file.open("rb") as stream:
                yield file.name, stream.read(_HEAD_BYTES)


def _chassis_and_model(head: str) -> tuple[str, str]:
    """Newer files label them. An older Mek's file has them on its second and third lines."""
    fields = {(tag or key).lower(): value for tag, key, value in _FIELD.findall(head)}
    chassis, model = fields.get("name") or fields.get("chassis"), fields.get("model", "")
    if not chassis:
        _, chassis, model, *_ = [*head.splitlines(), "", "", ""]
    if clan_name := fields.get("clanname", "").strip():
        chassis = f"{chassis.strip()} ({clan_name})"
    return " ".join(chassis.split()), " ".join(model.split())
