"""The battle report: one page that replays a recording and shows the reasons for each order."""

from pathlib import Path

from sds.errors import SdsError
from sds.report.page import asset, page, page_kind
from sds.wire.checks import MalformedError
from sds.wire.recording import read_recording

BATTLE_REPORT = page_kind("a battle report", "Battle report")

_SCRIPTS = (
    "dom.js",
    "terrain.js",
    "map.js",
    "labels.js",
    "story.js",
    "reasons.js",
    "roster.js",
    "armour.js",
    "timeline.js",
    "coach.js",
    "battle.js",
)


def write_battle_report(
    recording: Path, out: Path, *, coached: bool = True, back: str = ""
) -> bool:
    """Write the report of a recording, and say whether the recording was cut off.

    `back` is the relative address of a page that it is to link back to.
    """
    BATTLE_REPORT.check(out)
    game = read_recording(recording)
    # The planner is slow to load, and a file that is refused should not wait for it.
    from sds.report.replay import replay

    try:
        data = replay(game, coached=coached)
    except MalformedError as error:
        raise SdsError(f"{recording} is damaged and cannot be shown ({error}).") from error
    text = page(
        f"Battle report: {game.player}",
        asset("battle.html"),
        styles=("page.css", "battle.css", "coach.css"),
        scripts=_SCRIPTS,
        data=data | {"back": back},
    )
    BATTLE_REPORT.write(out, text)
    return game.cut_off
