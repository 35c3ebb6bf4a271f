"""The page's charts, as inline SVG. No story text comes here: only numbers."""

from collections.abc import Sequence
from itertools import count

_WIDTH, _HEIGHT = 300, 150
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 288, 8, 128

Point = tuple[float, float]


def lines(series: dict[str, list[Point]]) -> str:
    """Lines on one pair of axes, each drawn in the class that its key names."""
    points = [point for line in series.values() for point in line]
    axes = _Axes([x for x, _ in points], [0, *(y for _, y in points)])
    marks = []
    for name, line in series.items():
        if len(line) == 1:
            line = line * 2  # which shows as a dot
        path = " ".join(f"{axes.x(x):.1f},{axes.y(y):.1f}" for x, y in line)
        marks.append(f'<polyline class="{name}" points="{path}"/>')
    return axes.around(marks, "Line chart")


def columns(bins: Sequence[tuple[int, int, int]]) -> str:
    """A histogram, given each column's first value, last value and height."""
    axes = _Axes([bins[0][0] - 0.5, bins[-1][1] + 0.5], [0, *(height for *_, height in bins)])
    marks = []
    for first, last, height in bins:
        left, right, top = axes.x(first - 0.5), axes.x(last + 0.5), axes.y(height)
        width, tall = right - left - 1, _BOTTOM - top
        box = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{tall:.1f}"'
        marks.append(f"<rect {box}><title>{first} to {last}: {height:,}</title></rect>")
    return axes.around(marks, "Histogram")


class _Axes:
    def __init__(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        self._across, self._up = _ticks(min(xs), max(xs)), _ticks(min(ys), max(ys))
        if self._across[0] < 0:  # no game has fewer than no choices
            self._across = [min(xs), *self._across[1:]]

    def x(self, value: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * _fraction(value, self._across)

    def y(self, value: float) -> float:
        return _BOTTOM + (_TOP - _BOTTOM) * _fraction(value, self._up)

    def around(self, marks: list[str], description: str) -> str:
        parts = [f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{description}">']
        for tick in self._up:
            y = f"{self.y(tick):.1f}"
            parts.append(f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{y}" y2="{y}"/>')
            parts.append(f'<text class="up" x="{_LEFT - 5}" y="{y}">{tick:.4g}</text>')
        for tick in (tick for tick in self._across if tick >= 0):
            parts.append(f'<text x="{self.x(tick):.1f}" y="{_HEIGHT - 7}">{tick:g}</text>')
        return "".join([*parts, *marks, "</svg>"])


def _fraction(value: float, ticks: Sequence[float]) -> float:
    return (value - ticks[0]) / (ticks[-1] - ticks[0])


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers, from at or below `low` to at or above `high`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= high - low)
    first, last = int(low // step), int(-(-high // step))
    return [step * n for n in range(first, max(last, first + 1) + 1)]
