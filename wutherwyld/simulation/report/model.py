"""What a report holds, apart from how it is drawn. All story text in it is unescaped."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from wutherwyld.simulation.report.charts import Chart


class Share(NamedTuple):
    """A fraction, drawn as a bar."""

    value: float
    colour: Literal["won", "lost", "plain"]


class WinRate(NamedTuple):
    value: float
    low: float  # of its confidence interval
    high: float


Cell = str | Share | WinRate


class Name(NamedTuple):
    """A page shows the `title` and `aside`. A terminal has room only for `short`."""

    short: str
    title: str
    aside: str = ""


class Row(NamedTuple):
    name: Name
    cells: dict[str, Cell]  # by column; a missing one is blank


class Table(NamedTuple):
    heading: str
    rows: list[Row]
    columns: Sequence[str]
    brief_columns: Sequence[str] = ()  # for a terminal, if it has no room for all
    long: bool = False  # only the first rows are shown at once
    closed: bool = False  # on a page, it is shown when its heading is clicked


class Figure(NamedTuple):
    caption: Name
    chart: Chart


class Section(NamedTuple):
    """On a page, figures take the place of the tables. A terminal shows only tables."""

    title: str
    tables: list[Table]
    note: str = ""
    figures: Sequence[Figure] = ()
    page_only: bool = False


class Report(NamedTuple):
    title: str
    games: str  # how many, by which player, from which seed
    win_rate: WinRate
    faults_note: str
    faults: list[Name]
    sections: list[Section]
