"""Each runaway is refused with its place, and each limit can be reached."""

import sys

import pytest

LONG_TEXT = 'let t = "0123456789"\nfor n in 1..5:\n    t = join([t for i in 1..10], "")\n'
RECURSION = """
    def down(n: int) -> int = 0 if n == 0 else down(n - 1)
    def nest(n: int) -> int = sum([sum([sum([nest(n) for a in [1]]) for b in [1]]) for c in [1]])
    def wide(n: int) -> int = 0 if n == 0 else wide(n - 1) + wide(n - 1)
    procedure direct:
        direct
    procedure asking:
        asking
        * Never.
    scene again:
        play again
    ending encore:
        end encore
    thing mirror "{self}"
    var echo = 0:
        on change(wanted):
            other = wanted
    var other = 0:
        on change(wanted):
            echo = wanted
"""


PAST_A_LIMIT = [
    ("while true:\n    pass", "step-limit"),
    ("while true:\n    * [if false] No.\n    else:\n        pass", "step-limit"),
    ("let x = wide(60)", "step-limit"),
    ("end encore", "step-limit"),
    ("let x = [0 for a in 1..9999 for b in 1..9999 if false]", "step-limit"),
    ("let a = 1..99999\nwhile -1 not in a:\n    pass", "step-limit"),
    ("let a = 1..99999\nlet b = [a for n in a]\nlet c = b == b", "step-limit"),
    ("let a = 1..99999\nlet b = [a for n in a]\n> {b}", "step-limit"),
    (LONG_TEXT + 'let all = ["{t}" + "" for n in 1..99999]', "step-limit"),
    ("while true:\n    let x = 1000d6", "step-limit"),
    (LONG_TEXT + "while t == t:\n    pass", "step-limit"),
    (LONG_TEXT + "while len(t) > 0:\n    pass", "step-limit"),
    ("let x = down(200)", "call-limit"),
    ("let x = nest(1)", "call-limit"),
    ("direct", "call-limit"),
    ("asking", "call-limit"),
    ("play again", "call-limit"),
    ("> {mirror}", "call-limit"),
    ("echo = 1", "call-limit"),
    ("let x = 1..100001", "list-limit"),
    ("let x = 1..9223372036854775807", "list-limit"),
    ("let x = 1..100000\nx += 1", "list-limit"),
    ("let x = [1]\nwhile true:\n    x = x + x", "list-limit"),
    ("let x = [0 for a in 1..400 for b in 1..400]", "list-limit"),
    (LONG_TEXT + 't += "x"', "text-limit"),
    (LONG_TEXT + "> {t}{1}", "text-limit"),
    (LONG_TEXT + "let x = join(1..99999, t)", "text-limit"),
    (LONG_TEXT + "while true:\n    > {t}", "shown-limit"),
    (f"for n in 1..20000:\n    > {'x' * 1000}", "shown-limit"),
    (LONG_TEXT + "* [for n in 1..99] {t}", "shown-limit"),
    ("let x = pool(1001, 6)", "bad-dice"),
    ("let x = pool(1, 1000001)", "bad-dice"),
]


@pytest.mark.parametrize(("body", "code"), PAST_A_LIMIT)
def test_past_a_limit(fault, body, code):
    found = fault(body, RECURSION)
    assert found.code == code
    assert found.file.endswith("story.wyld")
    assert len(str(found).splitlines()) < 16


def test_up_to_the_limits(lines):
    body = LONG_TEXT + "> {down(198)} {len(1..100000)} {len(t)}\nlet x = pool(1000, 1000000)"
    assert lines(body, RECURSION) == ["0 100000 1000000"]


@pytest.mark.parametrize("each_time", ["play nook", "if n < 0:\n        play nook"])
def test_a_long_loop_that_may_wait_does_not_nest(lines, each_time):
    assert lines(f"for n in 1..5000:\n    {each_time}\n> Done.", "scene nook") == ["Done."]


def test_steps_are_counted_afresh_at_each_question(lines):
    body = "for n in 1..3:\n    let x = [sum(1..99999) for i in 1..3]\n    * On.\n> Done."
    assert lines(body, choices=[0, 0, 0]) == ["Done."]


def test_deep_calls_leave_the_hosts_recursion_limit_as_it_was(story_with):
    nested = "[" * 20 + "down(n - 1)" + " for _ in [1]][1]" * 20
    limit = sys.getrecursionlimit()
    story = story_with("> {down(150)}", f"def down(n: int) -> int = 0 if n == 0 else 1 + {nested}")
    assert (story.start(0).text, sys.getrecursionlimit()) == ("150", limit)


def test_sums_indexes_and_dots_work_in_every_part_of_nested_comprehensions(start):
    """Generated code names their results with `:=`, which Python allows only in some parts."""
    game = start("""
        kind ware:
            def price = 2
        ware salt
        var rows = [[1, 2], [3, 4]]
        var wares = [salt]
        def cheap(row: list of int) = [n + row[1] + wares[1].price
            for n in [m + row[2] for m in rows[1] if m + wares[1].price > 3] if n + row[1] > 0]
        story s:
            > {[[n * 2 for n in cheap(row) if n - row[1] > 0] for row in rows if row[1] + 1 > 0]}
    """)
    assert game.text == "14 and 22"
