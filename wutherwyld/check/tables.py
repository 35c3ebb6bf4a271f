"""Works out what a table's die can show, fills its rows, and finds gaps and overlaps."""

from bisect import bisect_left
from collections.abc import Sequence
from math import prod

from wutherwyld.check.report import Report
from wutherwyld.check.symbols import Basic, Routine, Table, Thing
from wutherwyld.check.types import described, fits
from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

_PERCENTILE = range(1, 101)


def check_dice(dice: nodes.Dice, report: Report) -> bool:
    if 1 <= dice.count <= limits.DICE and 1 <= dice.sides <= limits.SIDES:
        return True
    hint = f"A roll is 1 to {limits.DICE:,} dice, of 1 to {limits.SIDES:,} sides."
    report.error(Code.BAD_DICE, dice.span, f"`{dice.span.text}` cannot be rolled.", hint)
    return False


def read_die(table: Table, die: nodes.Expression, report: Report) -> bool:
    """Set a table's dice, bonus and rows, or report why it cannot be rolled."""
    for sign, factors in _terms(die):
        dice = [factor for factor in factors if isinstance(factor, nodes.Dice)]
        number = sign * prod(f.value or 0 for f in factors if isinstance(f, nodes.Constant))
        if not all(check_dice(each, report) for each in dice):
            return False
        if len(dice) > 1:
            return _bad_die(die, "Dice cannot be multiplied by dice.", report)
        table.dice += [(number, each) for each in dice]
        table.bonus += 0 if dice else number
    if not table.dice or not all(times for times, _ in table.dice):
        return _bad_die(die, "This always gives the same row.", report)
    ends = [sorted((times * dice.low, times * dice.high)) for times, dice in table.dice]
    low, high = (table.bonus + sum(side) for side in zip(*ends, strict=True))
    unbroken = all(abs(times) == 1 for times, _ in table.dice)
    in_bounds = limits.SMALLEST // 2 < low <= high < limits.LARGEST // 2
    if not in_bounds or not (unbroken or high - low < limits.ITEMS):
        return _bad_die(die, f"This spreads over more than {limits.ITEMS:,} rows.", report)
    table.rows = range(low, high + 1) if unbroken else _spread(table.dice, low)
    return True


def _terms(die: nodes.Expression) -> list[tuple[int, list[nodes.Expression]]]:
    """The sign and the factors of each term of a sum."""
    signs, terms = ["+"], [die]
    if isinstance(die, nodes.Arithmetic) and die.operators[0] != "*":
        signs, terms = ["+", *die.operators], die.operands
    return [
        (1 if sign == "+" else -1, term.operands if isinstance(term, nodes.Arithmetic) else [term])
        for sign, term in zip(signs, terms, strict=True)
    ]


def _spread(dice: list[tuple[int, nodes.Dice]], low: int) -> Sequence[int]:
    """The rows that multiplied dice can show."""
    shown = 1  # bit n is set if the row `low + n` can come up
    for times, each in dice:
        for _ in range(each.high - each.low):
            shown |= shown << abs(times)
    rows = [low + n for n, bit in enumerate(reversed(f"{shown:b}")) if bit == "1"]
    return range(low, low + len(rows)) if rows[-1] < low + len(rows) else tuple(rows)


def _bad_die(die: nodes.Expression, message: str, report: Report) -> bool:
    hint = "A table's die is a sum of dice and numbers: `d6`, `2d6 + 1` or `d6 * 10 + d6`."
    report.error(Code.BAD_DICE, die.span, message, hint)
    return False


def place(things: Sequence[Thing], table: Table, node: nodes.Thing, report: Report) -> None:
    if table.kind and not fits(things[0], table.kind):
        message = f"`{node.name.name}` is {described(things[0])}, but each row of `{table}`"
        hint = f"Declare it as {described(table.kind)}, or put it in another table."
        if isinstance(table.kind, Basic):
            hint = "Write the table's rows under it, or make it a table of things."
        report.error(
            Code.WRONG_TYPE, node.kind.span, f"{message} holds {described(table.kind)}.", hint
        )
    for written in node.rows:
        rows = _rows(table, written, report)
        table.entries += [(rows, thing) for thing in things]


def add_row(table: Table, row: nodes.TableRow, formula: Routine, report: Report) -> None:
    table.formulas += [(_rows(table, written, report), formula) for written in row.rows]


def _rows(table: Table, written: nodes.Rows, report: Report) -> range:
    low, high, text = written.low, written.high, written.span.text
    if table.rows == _PERCENTILE and high == 0 and text.endswith("00"):
        low, high = low or 100, 100
    rows = range(low, high + 1)
    if table.rows and not _can_show(table, rows):
        message = f"The die of `{table}` cannot show {text}."
        hint = f"Its rows are {_listed(runs_of(table.rows))}."
        if not rows:
            message = f"There are no rows in {text}."
            hint = f"Put the lower number first. {hint}"
        elif table.rows == _PERCENTILE and low == 0 and text.startswith("00"):
            hint = f"On a d100, `00` is 100. Write `1..{max(high, 1)}, 00`."
        report.error(Code.ROW_OFF_DIE, written.span, message, hint)
    return rows


def _can_show(table: Table, rows: range) -> bool:
    """Whether the die can show both ends of some rows."""
    ends = (rows.start, rows.stop - 1)
    return bool(rows) and all(_between(table, end, end + 1) for end in ends)


def _between(table: Table, start: int, stop: int) -> Sequence[int]:
    return table.rows[bisect_left(table.rows, start) : bisect_left(table.rows, stop)]


def check_filled(table: Table, unplaced: set[int], report: Report) -> None:
    """`unplaced` holds the first row of each thing whose table was not found."""
    _check_overlaps(table, report)
    filled = sorted((rows for rows, _ in (*table.entries, *table.formulas)), key=lambda r: r.start)
    gaps, row, stop = [], table.rows[0], table.rows[-1] + 1
    for rows in [*filter(None, filled), range(stop, stop)]:
        if gap := _between(table, row, rows.start):
            gaps.append(range(gap[0], gap[-1] + 1))
        row = max(row, rows.stop)
    # One mistyped row or table's name leaves one gap, and is reported already.
    mistyped = any(not rows or not _between(table, rows[0], rows[0] + 1) for rows in filled)
    gaps = [gap for gap in gaps if gap[0] not in unplaced]
    if (
        gaps
        and table.kind
        and not report.doubtful(table.name)
        and not (mistyped and len(gaps) == 1)
    ):
        noun = "row" if len(gaps) == len(gaps[0]) == 1 else "rows"
        hint = f"Declare a thing `in {table} {gaps[0][0]}`, or give the table a smaller die."
        if isinstance(table.kind, Basic):
            value = '"..."' if table.kind is Basic.TEXT else "0"
            hint = f"Add a row, indented under the table: `{_listed(gaps)}: {value}`."
        if table.rows in (range(1, 67), range(1, 667)) and gaps[0].stop in (11, 111):
            die = "d6 * 100 + " * (len(table.rows) > 66) + "d6 * 10 + d6"
            hint = f"This die has {len(table.rows)} sides. For a die to each digit, write `{die}`."
        message = f"Nothing fills {noun} {_listed(gaps)} of `{table}`."
        report.error(Code.TABLE_GAP, table.span, message, hint)


def _check_overlaps(table: Table, report: Report) -> None:
    """Things may share a row, but values may not."""
    sound = [entry for entry in table.formulas if _can_show(table, entry[0])]
    furthest: tuple[range, Routine] | None = None
    for rows, formula in sorted(sound, key=lambda entry: entry[0].start):
        if furthest and rows.start < furthest[0].stop:
            first, second = sorted((furthest[1].span, formula.span), key=lambda span: span.start)
            message = f"Row {rows.start} of `{table}` is already filled, on line {first.line}."
            report.error(Code.TABLE_OVERLAP, second, message, "Give each row one value.")
        if not furthest or rows.stop > furthest[0].stop:
            furthest = rows, formula


def runs_of(rows: Sequence[int]) -> list[range]:
    if isinstance(rows, range):
        return [rows]
    runs: list[range] = []
    for row in rows:
        start = runs.pop().start if runs and runs[-1].stop == row else row
        runs.append(range(start, row + 1))
    return runs


def _listed(runs: list[range]) -> str:
    return ", ".join(f"{run[0]}..{run[-1]}" if run[1:] else str(run[0]) for run in runs[:10])
