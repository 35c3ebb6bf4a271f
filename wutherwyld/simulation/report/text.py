"""Draws a report for a terminal, in 80 columns."""

from collections.abc import Iterator

from wutherwyld.diagnostics.printable import cut_to, printable, width_of
from wutherwyld.simulation.report.model import Cell, Report, Share, Table
from wutherwyld.text.counts import percent

_NAME_WIDTH, _NAME_WIDTH_BESIDE_MANY = 50, 30
_BAR_WIDTH, _FIRST_ROWS = 12, 8


def as_text(report: Report) -> str:
    rate, low, high = (f"{share:.1%}" for share in report.win_rate)
    headline = f"Win rate {rate} (95% confidence interval {low} to {high})"
    blocks = [[f"{report.title}: {report.games}", headline]]
    if report.faults:
        blocks.append([report.faults_note, *(f"  {fault.short}" for fault in report.faults)])
    for section in report.sections:
        if not section.page_only:
            blocks += (list(_table(table)) for table in section.tables)
    return printable("\n\n".join("\n".join(lines) for lines in blocks))


def _table(table: Table) -> Iterator[str]:
    columns = table.brief_columns or table.columns
    width = _NAME_WIDTH if len(columns) <= 2 else _NAME_WIDTH_BESIDE_MANY
    rows = table.rows[:_FIRST_ROWS] if table.long else table.rows
    shares = [cell.value for row in rows for cell in row.cells.values() if isinstance(cell, Share)]
    longest_bar = max(shares, default=0) or 1
    yield _line(table.heading, width, list(columns))
    for row in rows:
        cells = [row.cells.get(column, "") for column in columns]
        words = [cell if isinstance(cell, str) else percent(cell.value) for cell in cells]
        line = _line(f"  {row.name.short}", width, words)
        yield f"{line} {_bar(cells[-1], longest_bar)}".rstrip()
    if len(rows) < len(table.rows):
        yield f"  and {len(table.rows) - len(rows):,} more, which --html and --format json show"


def _bar(cell: Cell, longest: float) -> str:
    if isinstance(cell, str) or not cell.value:
        return ""
    # An ASCII character, so that the report is the same under any locale.
    return "#" * max(round(_BAR_WIDTH * cell.value / longest), 1)


def _line(name: str, width: int, cells: list[str]) -> str:
    name = printable(name).replace("\t", " ")
    if width_of(name) > width:
        name = f"{cut_to(name, width - 3)}..."
    return name + " " * (width - width_of(name)) + "".join(f" {cell:>7}" for cell in cells)
