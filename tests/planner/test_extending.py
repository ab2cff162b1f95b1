"""Adds the contributors' page's tactic and term to a copy of the project, as the page says to."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
NEEDED = ("sds", "tools", "data", "docs", "corpus", "tests/planner/fingerprint")


def test_a_new_file_and_one_command_add_a_tactic_and_a_term(tmp_path):
    for folder in NEEDED:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    files = re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE, re.DOTALL)
    assert len(files) == 2
    for name, source in files:
        (tmp_path / name).write_text(source, "utf-8")
    (command,) = re.findall(r"^python (-m tools\.refresh .*)$", PAGE, re.MULTILINE)

    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, *command.split()], cwd=tmp_path, env=environment, check=True)

    assert "## `prowl`" in (tmp_path / "docs" / "tactics.md").read_text("utf-8")
    assert "| `shade` | 0.5 |" in (tmp_path / "docs" / "scoring.md").read_text("utf-8")
    decisions = (tmp_path / "tests/planner/fingerprint/decisions.txt").read_text("utf-8")
    prowling, engaging = (
        re.findall(rf", on {tactic}: unit (\d+) on {tactic}: (.*) \[", decisions)
        for tactic in ("prowl", "engage")
    )
    assert len(prowling) == len(engaging) > 0
    assert prowling != engaging
