"""A bridge that is compiled with the stand-ins in `later`, for what 0.49.13 does not have."""

from pathlib import Path

import pytest

from sds.megamek.building import build
from sds.megamek.running.jvm import SHORT_LIVED, launch


def launch_with_stand_ins(megamek):
    files = Path(__file__).with_name("later").glob("*.java")
    sources = build.bridge_sources(megamek) | {file.name: file.read_text() for file in files}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "bridge_sources", lambda _: sources)
        with launch(megamek, flags=SHORT_LIVED) as running:
            yield running
