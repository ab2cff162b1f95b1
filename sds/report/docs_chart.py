"""Draws each formation's satisfies against its claims, as SVG."""

import math
from collections.abc import Sequence
from html import escape

from sds.formations.derivation import FormationStanding
from sds.formations.order import Offered

_WIDTH, _LEFT, _RIGHT, _TOP, _ROW = 760, 190, 60, 84, 20
_INK, _FAINT, _RULE, _OFFERED, _WITHHELD = "#1f2328", "#59636e", "#d8dee4", "#0b62c4", "#818b98"


def claims_chart(standings: Sequence[FormationStanding], total: int) -> str:
    """One row a formation, with a ring at its satisfies and a dot at its claims."""
    bottom = _TOP + _ROW * len(standings)
    height = bottom + 44

    def x(count: int) -> float:
        return round(_LEFT + (_WIDTH - _LEFT - _RIGHT) * math.log1p(count) / math.log1p(total), 1)

    title = f"What each formation satisfies and claims, of {total:,} lances"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" role="img" font-family="sans-serif" font-size="12">',
        f"<title>{title}</title>",
        f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/>',
        f'<text x="16" y="26" font-size="15" font-weight="bold" fill="{_INK}">{title}</text>',
        _ring(_LEFT, 52, _OFFERED) + _text(_LEFT + 10, 52, "satisfies"),
        _dot(_LEFT + 90, 52, _OFFERED) + _text(_LEFT + 100, 52, "claims"),
        _dot(_LEFT + 170, 52, _WITHHELD) + _text(_LEFT + 180, 52, "withheld: would claim"),
    ]
    for tick in (0, *(10**power for power in range(len(str(total))))):
        parts.append(f'<path d="M{x(tick)} {_TOP - 12}V{bottom - 8}" stroke="{_RULE}"/>')
        parts.append(_text(x(tick), bottom + 4, f"{tick:,}", "middle", _FAINT))
    middle = (_LEFT + _WIDTH - _RIGHT) / 2
    parts.append(_text(middle, bottom + 26, "lances, on a logarithmic scale", "middle", _FAINT))
    for row, standing in enumerate(standings):
        y = _TOP + _ROW * row
        offered = isinstance(standing.place, Offered)
        colour = _OFFERED if offered else _WITHHELD
        claims, satisfies = x(standing.claims), x(standing.satisfies)
        name = standing.place.formation.name
        parts.append(
            _text(_LEFT - 16, y, name, "end", _INK if offered else _FAINT)
            + f'<path d="M{claims} {y}H{satisfies}" stroke="{colour}" stroke-width="2"/>'
            + _ring(satisfies, y, colour)
            + _dot(claims, y, colour)
        )
    return "\n".join([*parts, "</svg>"]) + "\n"


def _text(x: float, y: float, text: str, anchor: str = "start", colour: str = _INK) -> str:
    return f'<text x="{x}" y="{y + 4}" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'


def _ring(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="5.5" fill="#fff" stroke="{colour}" stroke-width="1.5"/>'


def _dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>'
