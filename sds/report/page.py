"""Assembles a self-contained page. Its content policy forbids every network request."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable, Sequence
from importlib.resources import files

from sds.outputs import Output, begins_with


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


def page_kind(what: str, title: str) -> Output:
    """The kind of page whose title begins with these words and a colon."""
    return Output(what, begins_with(rf"(?s)<!doctype html>.*default-src 'none'.*<title>{title}: "))


def html_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table whose cells are all text, except those that are `Markup`."""

    def line(tag: str, cells: Sequence[object]) -> str:
        texts = (cell if isinstance(cell, Markup) else html.escape(str(cell)) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    body = "\n".join(line("td", row) for row in rows)
    head = f"<thead>{line('th', header)}</thead>" if header else ""
    table = f"<table>{head}<tbody>{body}</tbody></table>"
    return f'<div class="scrolls">{table}</div>'
