"""Puts things in their tables, and checks that every row the die can show is filled."""

from collections.abc import Sequence

from wutherwyld.check.report import Report
from wutherwyld.check.symbols import Table, Thing
from wutherwyld.check.types import described, fits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes


def place(things: Sequence[Thing], table: Table, node: nodes.Thing, report: Report) -> None:
    if table.kind and not fits(things[0], table.kind):
        message = f"`{node.name.name}` is {described(things[0])}, but each row of `{table}`"
        hint = f"Declare it as {described(table.kind)}, or put it in another table."
        report.error(
            Code.WRONG_TYPE, node.kind.span, f"{message} holds {described(table.kind)}.", hint
        )
    for rows in node.rows:
        if table.rows and not (table.rows[0] <= rows.low <= rows.high <= table.rows[-1]):
            message = f"The die of `{table}` cannot show {rows.span.text}."
            if rows.low > rows.high:
                message = f"There are no rows in {rows.span.text}."
            hint = f"Its rows are {table.rows[0]}..{table.rows[-1]}."
            report.error(Code.ROW_OFF_DIE, rows.span, message, hint)
        table.entries += [(rows, thing) for thing in things]


def check_filled(table: Table, astray: set[int], report: Report) -> None:
    spans = sorted((rows.low, rows.high) for rows, _ in table.entries)
    mistyped = any(low > high or low not in table.rows for low, high in spans)
    gaps, row = [], table.rows.start
    for low, high in [*spans, (table.rows.stop, table.rows.stop)]:
        if row < min(low, table.rows.stop):
            gaps.append((row, min(low, table.rows.stop) - 1))
        row = max(row, high + 1)
    # One mistyped row or table's name leaves one gap, and is reported already.
    gaps = [gap for gap in gaps if gap[0] not in astray]
    if gaps and not report.doubtful(table.name) and not (mistyped and len(gaps) == 1):
        rows = ", ".join(str(low) if low == high else f"{low}..{high}" for low, high in gaps[:10])
        noun = "row" if rows.isdigit() else "rows"
        hint = f"Declare a thing `in {table} {gaps[0][0]}`, or give the table a smaller die."
        report.error(Code.TABLE_GAP, table.span, f"Nothing fills {noun} {rows} of `{table}`.", hint)
