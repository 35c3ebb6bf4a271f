"""What a table's die can show, and the faults of its rows."""

from itertools import product

import pytest

from wutherwyld.check.checker import check
from wutherwyld.project.files import locate

D4, D6 = range(1, 5), range(1, 7)


@pytest.mark.parametrize(
    ("die", "rows"),
    [
        ("2d6 + 1", range(3, 14)),
        ("d8 + d12", range(2, 21)),
        ("d6 - d4", range(-3, 6)),
        ("d6 * 10 + d6", {10 * a + b for a, b in product(D6, D6)}),
        ("3 - 2 * d4 * 2", {3 - 4 * a for a in D4}),
        ("4dF", range(-4, 5)),
        ("4d6kh3", range(3, 19)),
        ("1000d1000000", range(1000, 10**9 + 1)),
    ],
)
def test_the_rows_that_a_die_can_show(write, die, rows):
    (table,) = check(locate(write(f"table t: {die} of int"))).tables
    assert table.rows == (rows if isinstance(rows, range) else tuple(sorted(rows)))


def test_faults_in_tables(marked):
    marked(
        """
        table a: d6 * d6 of int             <- bad-dice
        table b: 6 of int                   <- bad-dice
        table c: d1000 * 1000 + d6 of int   <- bad-dice
        table d: d6 of bool                 <- unknown-name
        table e: d6 of text                 <- table-gap
        table f: d6 * 10 + d6 of int
            11..37: 1                       <- row-off-die
            41..66: "five"                  <- wrong-type
        table g: d6 of int
            1-4: 1
            2: 2                            <- table-overlap
            4, 5-6: d6                      <- table-overlap, impure
        table h: d6 of text
            1-3: "a"
            4-6 "b"                         <- syntax
        table i: d6 of text
            1-6: "a"
        scene crow in i 1                   <- wrong-type
        story tale
        """,
        "error",
    )


def test_a_storys_own_kind_called_text_wins(start):
    story = """
        kind text
        table books: d6 of text
        text psalter in books 1..6
        story tale:
            > {books[1]}
    """
    assert start(story).text == "psalter"
