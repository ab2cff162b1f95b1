"""The arena report's charts, as SVG."""

import math
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from sds.arena.matches.statistics import Score
from sds.report.page import Markup

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 480, 240, 42, 22, 26, 26
_QUICKEST, _SLOWEST = -2.5, 1.0  # powers of ten seconds
_TIME_TICKS = {"10 ms": 0.01, "100 ms": 0.1, "1 s": 1.0, "10 s": 10.0}


def _x(share: float) -> float:
    return round(_LEFT + (_WIDTH - _LEFT - _RIGHT) * min(max(share, 0), 1), 1)


def _y(share: float) -> float:
    return round(_HEIGHT - _BOTTOM - (_HEIGHT - _TOP - _BOTTOM) * share, 1)


def _points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{_x(x)},{_y(y)}" for x, y in points)


def _chart(label: str, ticks: Iterable[tuple[str, float]], marks: str) -> str:
    grid = "".join(
        f'<path class="grid" d="M{_x(0)} {_y(share)}H{_x(1)}"/><text class="axis" x="{_LEFT - 6}" '
        f'y="{_y(share) + 4}" text-anchor="end">{share:.0%}</text>'
        for share in (0, 0.25, 0.5, 0.75, 1)
    )
    grid += "".join(
        f'<text class="axis" x="{_x(at)}" y="{_HEIGHT - 8}" text-anchor="middle">{name}</text>'
        for name, at in ticks
    )
    frame = f'class="chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}"'
    return f"<svg {frame}>{grid}{marks}</svg>"


def score_chart(scores: Sequence[Score]) -> str:
    total = scores[-1].games
    band = [(s.games / total, s.high) for s in scores]
    band += [(s.games / total, s.low) for s in reversed(scores)]
    line = _points((s.games / total, s.mean) for s in scores)
    counts = sorted({round(total * quarter / 4) for quarter in range(5)})
    return _chart(
        "Score by games played",
        ((f"{count:,}" if count else "games", count / total) for count in counts),
        f'<polygon class="band" points="{_points(band)}"/>'
        f'<polyline class="side0" points="{line}"/>',
    )


def move_time_chart(sides: Sequence[tuple[str, Sequence[float]]]) -> str:
    def place(seconds: float) -> float:
        return (math.log10(max(seconds, 1e-6)) - _QUICKEST) / (_SLOWEST - _QUICKEST)

    shares, marks = np.linspace(0, 1, 101), ""
    for side, (name, seconds) in enumerate(sides):
        if seconds:
            line = _points(zip(map(place, np.quantile(seconds, shares)), shares, strict=True))
            left = _x(side / 2)
            marks += (
                f'<polyline class="side{side}" points="{line}"/>'
                f'<path class="side{side}" d="M{left} 9h24"/>'
                f'<text x="{left + 30}" y="13" font-size="12">{escape(name[:26])}</text>'
            )
    ticks = ((name, place(seconds)) for name, seconds in _TIME_TICKS.items())
    return _chart("Share of moves by time taken", ticks, marks)


def interval_bar(score: Score) -> Markup:
    low, mean, high = (round(4 + 100 * share, 1) for share in (score.low, score.mean, score.high))
    return Markup(
        '<svg width="108" height="14" aria-hidden="true">'
        '<path class="grid" d="M4 0v14M54 0v14M104 0v14"/>'
        f'<path class="side0" d="M{low} 7H{high}"/><circle class="mean" cx="{mean}" cy="7" r="4"/>'
        "</svg>"
    )
