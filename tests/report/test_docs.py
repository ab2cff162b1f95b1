import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sds.cli.commands.docs import docs
from sds.errors import SdsError
from sds.formations.order import ORDER

DOCS = Path(__file__).parents[2] / "docs"


def test_the_committed_pages_are_current(capsys):
    docs(check=True, out=DOCS)
    assert "up to date" in capsys.readouterr().out


def test_a_stale_page_fails_the_check_and_is_left_alone(tmp_path):
    docs(out=tmp_path / "new")
    page = tmp_path / "new" / "formations.md"
    page.write_text("stale")
    with pytest.raises(SdsError, match=r"Stale or missing: [^,]*formations\.md\. "):
        docs(check=True, out=page.parent)
    assert page.read_text() == "stale"


def test_the_table_and_the_chart_show_every_formation():
    names = [place.formation.name for place in ORDER]
    lines = (DOCS / "formations.md").read_text("utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if re.match(r"\| \d+ \|", line)]
    assert [row[1].removesuffix(" \\*") for row in rows] == names
    assert sum(int(row[5].replace(",", "")) for row in rows if "never" not in row[7]) == 20_000
    assert set(names) <= set(ElementTree.parse(DOCS / "formations.svg").getroot().itertext())
