"""Assembles a self-contained page. Its content policy forbids every network request."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path

from sds.errors import SdsError
from sds.files import write_whole


class Markup(str):
    """Text that is HTML already."""


def asset(name: str) -> str:
    """The text of one of the report's style sheets, scripts or skeletons."""
    return (files("sds.report") / "assets" / name).read_text(encoding="utf-8")


def page(
    title: str,
    body: str,
    *,
    styles: Sequence[str],
    scripts: Sequence[str] = (),
    data: object = None,
) -> str:
    """A whole page. `body` is markup; `data` reaches the scripts as JSON in the element #data."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    tail = ""
    if scripts:
        code = '"use strict";\n' + "\n".join(map(asset, scripts))
        digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
        policy += f"; script-src 'sha256-{digest}'"
        stored = json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
        tail = f'<script type="application/json" id="data">{stored}</script>\n'
        tail += f"<script>{code}</script>\n"
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<link rel="icon" href="data:,">\n<title>{html.escape(title)}</title>\n'
        f"<style>{''.join(map(asset, styles))}</style>\n</head>\n"
        f"<body>\n{body}\n{tail}</body>\n</html>\n"
    )


def write_page(path: Path, text: str) -> None:
    """Write a page whole or not at all."""
    if path.is_dir():
        raise SdsError(f"{path} is a folder. Name the page itself, as in {path / 'report.html'}.")
    try:
        write_whole(path, text.encode("utf-8", errors="replace"))
    except OSError as error:
        raise SdsError(
            f"Cannot write {path}: {error.strerror or error}. Choose another place with -o."
        ) from error


def html_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table whose cells are all text, except those that are `Markup`."""

    def line(tag: str, cells: Sequence[object]) -> str:
        texts = (cell if isinstance(cell, Markup) else html.escape(str(cell)) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    body = "\n".join(line("td", row) for row in rows)
    head = f"<thead>{line('th', header)}</thead>" if header else ""
    table = f"<table>{head}<tbody>{body}</tbody></table>"
    return f'<div class="scrolls">{table}</div>'
