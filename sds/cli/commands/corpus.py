"""`sds corpus`: reads MegaMek's formations and designs, and reports how they have moved."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sds.cli.options import MegaMekOption
from sds.errors import SdsError
from sds.resources import shipped

app = typer.Typer(
    name="corpus", help="Keep what SDS knows of MegaMek's designs true.", no_args_is_help=True
)

_LINES_SHOWN = 20


@app.command()
def regenerate(
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write here, and not over SDS's own corpus."),
    ] = None,
    megamek: MegaMekOption = None,
) -> None:
    """Read the installed MegaMek into the corpus."""
    from sds.megamek.data.corpus_writer import check_corpus_folder, write_corpus

    folder = out or shipped("corpus")
    if folder.exists() and not folder.is_dir():
        raise SdsError(f"{folder} is a file. Give --out a folder.")
    check_corpus_folder(folder)
    changed = write_corpus(_read(megamek), folder)
    print(f"Wrote {', '.join(changed)} in {folder}." if changed else f"{folder} is up to date.")


@app.command()
def check(
    corpus: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Check this corpus, and not SDS's own."),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help=f"List every change, not {_LINES_SHOWN} of each kind.")
    ] = False,
    megamek: MegaMekOption = None,
) -> None:
    """Say what has moved between the corpus and the installed MegaMek, and fail if anything has."""
    from sds.formations.agreement import disagreements
    from sds.formations.corpus import Corpus
    from sds.formations.drift import drift
    from sds.formations.errata import FILE_NAME, load_errata
    from sds.rosters.text import printable

    folder = corpus or shipped("corpus")
    old = Corpus.at(folder)
    errata = load_errata(folder / FILE_NAME if (folder / FILE_NAME).exists() else None)
    new = Corpus.of(_read(megamek))
    report = drift(old, new)
    if differences := disagreements(new, errata):
        report["Where the catalogue and its errata disagree with this MegaMek"] = differences
    for subject, lines in report.items():
        print(f"{subject} ({len(lines):,})")
        shown = lines if full else lines[:_LINES_SHOWN]
        print(*(f"  {printable(line)}" for line in shown), sep="\n")
        if len(shown) < len(lines):
            print(f"  ... and {len(lines) - len(shown):,} more, which --full lists")
        print(flush=True)
    if report:
        raise SdsError(
            f"MegaMek {new.source['megamek']} has drifted from the corpus or the catalogue. "
            f"To follow it, run `sds corpus regenerate` and bring {FILE_NAME} up to date."
        )
    print(
        f"The corpus matches MegaMek {new.source['megamek']}: {len(new.formations)} formations, "
        f"{len(new.designs):,} Meks and {len(new.lances):,} lances."
    )


def _read(megamek: Path | None) -> dict[str, str]:
    from sds.megamek.data.corpus_reader import read_corpus
    from sds.megamek.installation.install import find_installation

    installation = find_installation(megamek)
    print(f"Reading MegaMek {installation.version} in {installation.home}...", file=sys.stderr)
    return read_corpus(installation)
