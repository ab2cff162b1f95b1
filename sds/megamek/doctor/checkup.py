"""Gathers what `sds doctor` finds into a report that says nothing of who the player is."""

import getpass
import os
import platform
import re
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sds import __version__
from sds.megamek.building.fitting import Fit, Gap
from sds.megamek.cache import cache_folder
from sds.megamek.installation.settings import settings_file
from sds.outputs import Output, begins_with

FORMAT = 1
REPORT = Output("a doctor's report", begins_with("SDS doctor report, format "))
_LOG_CHARACTERS = 200_000
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]+(?=@)|(?:(?<=password=)|(?<=token=))\S+", re.IGNORECASE)


@dataclass
class Checkup:
    """One run of `sds doctor`, as far as it has got."""

    findings: list[str] = field(default_factory=list)
    folders: dict[Path, str] = field(default_factory=dict)
    """The player's folders that may be mentioned, each with the word that stands for it."""
    jar_hash: str = ""
    renames: dict[str, str] = field(default_factory=dict)
    fit: Fit = field(default_factory=Fit)
    log: str = ""

    def report(self) -> str:
        """Return the report's text."""
        system = f"{platform.system()} {platform.release()} on {platform.machine()}"
        versions = [f"SDS {__version__}", f"Python {platform.python_version()}", system]
        if self.jar_hash:
            versions.append(f"MegaMek.jar has the SHA-256 {self.jar_hash}")
        sections = {
            "Versions": versions,
            "Checks": [self._anonymous(finding) for finding in self.findings],
            "Features lost": [f"{n}: {self.fit.costs.get(n, '')}" for n in self.fit.lost],
            "What did not resolve": _describe(self.fit.gaps),
            "The player's renames": [f"{old} {new}" for old, new in self.renames.items()],
            "The self-test's log": _shortened(self._anonymous(self.log)).splitlines(),
        }
        lines = [f"SDS doctor report, format {FORMAT}"]
        for heading, content in sections.items():
            lines += ["", f"== {heading} ==", *(content or ["None."])]
        return "\n".join(lines) + "\n"

    def _anonymous(self, text: str) -> str:
        """Remove folders, the names of the user and the computer, and passwords in addresses."""
        named = (os.environ.get(name) for name in ("MEGAMEK_HOME", "JAVA_HOME"))
        folders = {
            **{Path(path): "given" for path in named if path},
            Path(tempfile.gettempdir()): "temporary",
            Path(sys.prefix): "Python",
            settings_file().parent: "settings",
            Path.home(): "home",
            **self.folders,
        }
        with suppress(OSError):  # the report may be about a cache that cannot be made
            folders[cache_folder("logs").parent] = "cache"
        spellings = {
            spelling: word
            for folder, word in folders.items()
            for form in (folder.expanduser().absolute(), folder.expanduser().resolve())
            for spelling in (str(form), form.as_posix(), form.as_uri(), repr(str(form))[1:-1])
            if form != form.parent
        }
        for spelling in sorted(spellings, key=len, reverse=True):
            text = re.sub(re.escape(spelling), f"<{spellings[spelling]}>", text, flags=re.I)
        text = _CREDENTIALS.sub("<hidden>", text)
        names = {platform.node(), Path.home().name}
        with suppress(KeyError, OSError):  # an account may have no name
            names.add(getpass.getuser())
        for name in sorted(names - {""}, key=len, reverse=True):
            text = re.sub(rf"(?<![\w<]){re.escape(name)}(?![\w>])", "<name>", text, flags=re.I)
        return text


def _describe(gaps: list[Gap]) -> list[str]:
    lines = []
    for member in sorted({gap.member for gap in gaps}):
        alike = [gap for gap in gaps if gap.member == member]
        features = sorted({feature for gap in alike for feature in gap.features})
        lines.append(f"{member or 'Other faults'} (needed by {', '.join(features)})")
        lines += dict.fromkeys(f"  {gap.place}: {gap.message}" for gap in alike)
        lines += dict.fromkeys(f"  nearest: {entry}" for gap in alike for entry in gap.nearest)
    return lines


def _shortened(log: str) -> str:
    """Keep both ends of a long log: the first fault, and how it ended."""
    if len(log) <= _LOG_CHARACTERS:
        return log
    half = _LOG_CHARACTERS // 2
    return f"{log[:half]}\n[{len(log) - _LOG_CHARACTERS:,} characters left out]\n{log[-half:]}"
