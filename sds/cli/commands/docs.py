"""`sds docs`: writes the generated pages, or checks that they are current."""

from pathlib import Path
from typing import Annotated

import typer

from sds.errors import SdsError

app = typer.Typer()


@app.command()
def docs(
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and fail if a page is stale.")
    ] = False,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The pages' folder.")] = Path("docs"),
) -> None:
    """Write the pages on formations, tactics and orders."""
    from sds.report.docs import GENERATED_PAGE, generated_pages

    if out.exists() and not out.is_dir():
        raise SdsError(f"{out} is a file. Give --out a folder.")
    pages = {out / name: text for name, text in generated_pages().items()}
    stale = [path for path, text in pages.items() if _current(path) != text]
    names = ", ".join(map(str, stale))
    if check and stale:
        raise SdsError(f"Stale or missing: {names}. Run `sds docs` to write them again.")
    for path in stale:
        GENERATED_PAGE.check(path)
    for path in stale:
        GENERATED_PAGE.write(path, pages[path])
    print(f"Wrote {names}." if stale else f"The generated pages in {out} are up to date.")


def _current(path: Path) -> str | None:
    return path.read_text("utf-8", "replace") if path.is_file() else None
