import pytest

from sds.initiative import RefereedUnit, muster


@pytest.fixture
def roster():
    """Makes a roster of a header and rows, each with commas between its cells."""

    def make(header, *lines):
        rows = [dict(zip(header.split(","), line.split(","), strict=False)) for line in lines]
        return muster(RefereedUnit.from_row(row, f"row {n}") for n, row in enumerate(rows, 1))

    return make


@pytest.fixture
def free_for_all(roster):
    """The three sides of every Silent Death example."""
    return roster(
        "side,unit,pilot,drive",
        "Frank,Spirit Rider A,6,15",
        "Frank,Spirit Rider B,5,15",
        "Frank,Spirit Rider C,3,15",
        "Scott,Night Hawk,10,15",
        "Mike,Thunderbird A,2,16",
        "Mike,Thunderbird B,5,16",
    )


@pytest.fixture
def company_and_nova(roster):
    """The formations of the formation example."""
    sizes = {"IS,Alpha": 4, "IS,Baker": 2, "IS,Charlie": 1, "Clan,Omnis": 5, "Clan,Elementals": 3}
    return roster(
        "side,formation,unit",
        *(f"{who},{who.split(',')[1]} {n + 1}" for who, size in sizes.items() for n in range(size)),
    )
