"""The one style, a rule at a time."""

import re
from pathlib import Path
from textwrap import dedent

import pytest
from wcwidth import width

from wutherwyld.authoring.formatting.layout import formatted
from wutherwyld.diagnostics.source import Source
from wutherwyld.syntax.declarations import parse_file


def format_text(text):
    file = parse_file(Source("story.wyld", text))
    assert file.diagnostics == []
    return formatted(file.layout)


def check(before, after):
    assert format_text(before) == after
    assert format_text(after) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x+=a*-b- -1", "x += a * -b - -1"),
        ("let x:list of int=[ 1 ,2, ]", "let x: list of int = [1, 2,]"),
        ("x = f( a , b=1 ) . c[ 1 .. 3 ]", "x = f(a, b = 1).c[1..3]"),
        ("x = not(a)and b in[1]", "x = not (a) and b in [1]"),
        ("give   [a]", "give [a]"),
        ("x = 3-1", "x = 3 - 1"),
        ("adjust  -1", "adjust -1"),
        ("return - x", "return -x"),
        ('x = "a  ,b { y+1 }"+c', 'x = "a  ,b { y+1 }" + c'),
        ("x = [250,1,000]", "x = [250, 1,000]"),
        ("x = [100,200]", "x = [100, 200]"),
        ("*   [ if a>1 ][pay 1   gold]Go  on {a+1}", "* [if a > 1] [pay 1 gold] Go  on {a+1}"),
        ('* [needs a,"a key"][no  odds] Go', '* [needs a, "a key"] [no odds] Go'),
        ("!   A note.  ", "! A note."),
        ("|   a  b\t", "|   a  b\t"),
        ("||  /\\  {x+1} ", "||  /\\  {x+1} "),
        ("x=1 #why", "x = 1                               #why"),
    ],
)
def test_a_line(before, after):
    check(f"story s:\n\t{before}", f"story s:\n    {after}\n")


FILES = {
    "ranges keep their meaning": (
        """
        table t :d6*10+d6 of int
          11-36 , 41–46 :1
          -3 .. - 1:2
        scene a in t 1-3,4 .. 5
        story s:
          match d6:
            1-2,3–4:
              pass
            7 -2:
              pass
        """,
        """
        table t: d6 * 10 + d6 of int
            11-36, 41–46: 1
            -3..-1: 2
        scene a in t 1-3, 4..5
        story s:
            match d6:
                1-2, 3–4:
                    pass
                7 - 2:
                    pass
        """,
    ),
    "blank lines and comments": (
        """


          # First.
        story s:

          if a:
        # Above.
             pass
               # At the end of the if.



          # Before the prose.
          > One
          # Between.
          > paragraph.
        # Last.


        """,
        """
        # First.
        story s:
            if a:
                # Above.
                pass
                # At the end of the if.

            # Before the prose.
            > One
            # Between.
            > paragraph.
        # Last.
        """,
    ),
    "code over several lines": (
        """
        def a = max([  # beside
         1,

                 # alone
                 f(2,
         3)
           ])  # after
        procedure p(a: int,
         b: int):
          pass
        """,
        """
        def a = max([                           # beside
            1,
            # alone
            f(2,
                3)
        ])                                      # after
        procedure p(a: int,
                b: int):
            pass
        """,
    ),
    "paragraphs stay apart": (
        """
        story s:
            > One
            >   and one.
            >
            > Two.

            > Three
            >> and
            > more.
            ! A note
            ! and another.
        """,
        """
        story s:
            > One and one.
            >
            > Two.

            > Three
            >> and more.
            ! A note
            ! and another.
        """,
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file(name):
    before, after = FILES[name]
    check(dedent(before), dedent(after).lstrip("\n"))


def lines_of(paragraph):
    text = format_text(f"story s:\n > {paragraph}")
    assert format_text(text) == text
    return text.splitlines()[1:]


def test_prose_fills_ninety_columns():
    assert [len(line) for line in lines_of("word " * 36)] == [90, 90, 15]


def test_an_insertion_and_a_no_break_space_stay_on_one_line():
    insertion = '{vary("a b } c", "' + "d " * 50 + '")}'
    assert lines_of(f"So {insertion} {'e' * 80} 10\xa0km") == [
        "    > So",
        f"    > {insertion}",
        f"    > {'e' * 80}",
        "    > 10\xa0km",
    ]


def test_chinese_breaks_between_characters_but_never_before_a_stop():
    lines = lines_of("那" + "她推开了门，屋里没有人。" * 9)
    assert [width(line) for line in lines] == [88, 90, 58]
    assert not any(line[6] in "，。" for line in lines)


def test_a_file_of_nothing_stays_empty():
    check("\n \n", "")


def test_the_manuals_example():
    page = (Path(__file__).parents[3] / "docs" / "editors.md").read_text(encoding="utf-8")
    check(*re.findall(r"```wyld (?:before|after)\n(.*?)```", page, re.DOTALL))
