"""What `sds play` prints: the commentary, and after each game its result and its report."""

from contextlib import suppress
from pathlib import Path

from sds.cli.commentary import Commentary
from sds.cli.options import quoted_path
from sds.errors import SdsError
from sds.megamek.play.keeping import forget_old, new_file
from sds.megamek.play.plan import SeatedGame

_VERDICTS = {
    "won": "{} won in round {}.",
    "lost": "{} lost in round {}.",
    "drawn": "{}'s game ended with no victor in round {}.",
    "unfinished": "{} left the game in round {}.",
}


class TerminalAudience(Commentary):
    def game_over(self, game: SeatedGame) -> None:
        if not game.counted.activations:
            return
        self.news(f"{ending(game)} {share(game)}")
        if game.recording and game.recording.exists():
            if page := write_report(game, self):
                self.news(f"The battle report: {page.as_uri()}")
            command = f"sds report {quoted_path(game.recording)} --open"
            self.news(f"To see why it did what it did: {command}")


def ending(game: SeatedGame) -> str:
    """Who won and why, in the report's words. Without a recording, only MegaMek's verdict."""
    from sds.report.ending import ending_of
    from sds.wire.recording import read_recording

    if game.recording:
        with suppress(SdsError):
            return str(ending_of(read_recording(game.recording)))
    return _VERDICTS[game.counted.result].format(game.seat, game.counted.rounds)


def share(game: SeatedGame) -> str:
    """How many of the turns were SDS's own, and why the others were not."""
    counted = game.counted
    causes = "".join(f"; {count} {cause}" for cause, count in sorted(counted.fallbacks.items()))
    return f"SDS decided {counted.by_sds} of its {counted.activations} turns{causes}."


def write_report(game: SeatedGame, commentary: Commentary) -> Path | None:
    """Write a game's report in the data folder, or say why it cannot be."""
    from sds.report.battle import write_battle_report

    if not (game.recording and game.recording.exists()):
        return None
    try:
        page = new_file("reports", f"{game.recording.stem}.html")
        # Coaching takes seconds, which a player who is quitting should not wait for.
        write_battle_report(game.recording, page, coached=game.counted.result != "unfinished")
    except (SdsError, OSError) as error:
        commentary.news(f"The battle report was not written: {error}")
        return None
    forget_old()
    return page
