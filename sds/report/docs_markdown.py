"""The few pieces of Markdown that the generated pages are made of."""

import textwrap
from collections.abc import Iterable, Sequence

_WIDTH = 100


def page(title: str, *blocks: str) -> str:
    return (
        "\n\n".join(["<!-- Written by `sds docs`. Do not edit. -->", f"# {title}", *blocks]) + "\n"
    )


def paragraph(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_on_hyphens=False, break_long_words=False)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Lay out a table. A column of whole numbers is set to the right, with its thousands marked."""
    body = list(rows)
    numeric = [all(isinstance(row[n], int) for row in body) for n in range(len(header))]
    rule = ["---:" if right else "---" for right in numeric]
    return "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in (header, rule, *body))


def _cell(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value).replace("|", "\\|")
