"""`sds tune`: fits weights from recorded games."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from sds.errors import SdsError

app = typer.Typer()


@app.command()
def tune(
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="GAMES...", help="Arena folders, recordings, or folders of recordings."
        ),
    ],
    out: Annotated[Path, Option("--out", "-o", metavar="FILE", help="The weights file.")] = Path(
        "weights.json"
    ),
    start: Annotated[
        Path | None,
        Option(metavar="FILE", help="The weights that are not fitted.", show_default="as shipped"),
    ] = None,
) -> None:
    """Fit how SDS expects its opponent to move, and write a weights file."""
    from sds.arena.tuning import FITTED, fit
    from sds.planner.weights import Weights
    from sds.report.page import write_page

    recordings = [file for source in sources for file in _recordings(source)]
    if out.exists() and any(out.samefile(file) for file in recordings):
        raise SdsError(f"The weights would overwrite {out}. Name another file with -o.")
    before = Weights.load(start)
    found = fit(recordings, before)
    origin = f"sds tune: {', '.join(FITTED)} fitted to {found.moves} moves in {found.games} games"
    write_page(out, found.weights.dump(origin))
    for name in FITTED:
        print(f"{name:<14} {before[name]:.3f} -> {found.weights[name]:.3f}")
    print(
        f"Fitted to {found.moves:,} enemy moves. On {found.held_out:,} others, the hex taken was "
        f"given a chance of {found.chance_after:.1%}; it was {found.chance_before:.1%} before, "
        f"and is {found.chance_by_guessing:.1%} by guessing.\n"
        f"Wrote {out}. Try it with `sds arena --bot sds:weights=FILE`."
    )


def _recordings(source: Path) -> list[Path]:
    from sds.arena.results import Results
    from sds.wire.recording import SUFFIX

    if not source.exists():
        raise SdsError(f"There is no file or folder {source}.")
    if not source.is_dir():
        return [source]
    results = Results(source)
    if results.exists and results.match().pool == "test":
        raise SdsError(
            f"{source} was played on the test pool, which is kept for measuring. "
            "Play games to fit from with `sds arena --pool fit`."
        )
    return sorted(source.rglob(f"*{SUFFIX}"))
