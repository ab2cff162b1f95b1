import pytest

from sds.rosters.reader import Document
from sds.rosters.roster import roster_of


def _unit(unit):
    entry = unit.entry
    skills = f" {entry.gunnery}/{entry.piloting}" * (entry.gunnery is not None)
    return unit.design.name + skills + f" <{entry.pilot}>" * bool(entry.pilot)


@pytest.fixture
def reading():
    """Reads a roster as each force's path, with its units as "Atlas AS7-D 3/4 <Pilot>"."""

    def read(content):
        forces = roster_of(Document("roster", content)).forces
        return [("/".join(force.path), [_unit(unit) for unit in force.units]) for force in forces]

    return read


@pytest.fixture
def units(reading):
    """Reads a roster as its units alone."""
    return lambda content: [unit for _, members in reading(content) for unit in members]
