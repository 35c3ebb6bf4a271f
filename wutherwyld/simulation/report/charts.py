"""Works out where the marks of a chart go, in SVG's coordinates."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

Point = tuple[float, float]


class Plot(NamedTuple):
    """The size of every chart, and the edges of the area inside its axes."""

    width: int
    height: int
    left: int
    right: int
    top: int
    bottom: int


PLOT = Plot(width=300, height=150, left=38, right=288, top=8, bottom=128)


class Tick(NamedTuple):
    at: float
    label: str


class Column(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    label: str


class Chart(NamedTuple):
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    lines: dict[str, list[Point]]
    columns: list[Column]


def line_chart(series: dict[str, list[Point]]) -> Chart:
    points = [point for line in series.values() for point in line]
    across, up = _axes([x for x, _ in points], [y for _, y in points])
    # A lone point is doubled, so that it shows as a dot.
    lines = {
        name: [(across.at(x), up.at(y)) for x, y in (line * 2 if len(line) == 1 else line)]
        for name, line in series.items()
    }
    return Chart(across.ticks(), up.ticks(), lines, [])


def histogram(bins: Sequence[tuple[int, int, int]]) -> Chart:
    """Each bin is its first value, its last value and its count."""
    across, up = _axes([max(bins[0][0] - 0.5, 0), bins[-1][1] + 0.5], [n for *_, n in bins])
    columns = []
    for first, last, games in bins:
        left, right, top = across.at(max(first - 0.5, 0)), across.at(last + 0.5), up.at(games)
        width, height = round(right - left - 1, 1), round(PLOT.bottom - top, 1)
        columns.append(Column(left, top, width, height, f"{first} to {last}: {games:,}"))
    return Chart(across.ticks(), up.ticks(), {}, columns)


class _Axis(NamedTuple):
    values: list[int]  # of its ticks
    start: int
    end: int

    def at(self, value: float) -> float:
        fraction = (value - self.values[0]) / (self.values[-1] - self.values[0])
        return round(self.start + (self.end - self.start) * fraction, 1)

    def ticks(self) -> list[Tick]:
        return [Tick(self.at(value), f"{value:.5g}") for value in self.values]


def _axes(xs: Sequence[float], ys: Sequence[float]) -> tuple[_Axis, _Axis]:
    across = _Axis(_round_numbers(min(xs), max(xs)), PLOT.left, PLOT.right)
    return across, _Axis(_round_numbers(min(0, *ys), max(0, *ys)), PLOT.bottom, PLOT.top)


def _round_numbers(low: float, high: float) -> list[int]:
    """A few, evenly spaced, from at or below `low` to at or above `high`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= high - low)
    first, last = int(low // step), int(-(-high // step))
    return [step * n for n in range(first, max(last, first + 1) + 1)]
