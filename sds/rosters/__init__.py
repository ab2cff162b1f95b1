"""Forces as people write them: .mul, CSV and plain text."""

from pathlib import Path

from sds.rosters.forces import MoreNames, RosterForce, RosterUnit, group, resolve
from sds.rosters.listing import parse_roster
from sds.rosters.text import read_text

__all__ = ["RosterForce", "RosterUnit", "read_forces"]


def read_forces(
    path: Path, more: MoreNames | None = None, any_size: bool = False
) -> list[RosterForce]:
    """Read a roster file into forces of known designs. `more` is asked about unknown names."""
    return group(resolve(parse_roster(read_text(path), str(path)), more), any_size)
