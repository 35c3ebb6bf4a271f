from textwrap import dedent, indent

import pytest

from wutherwyld import PlayError
from wutherwyld.check.checker import check
from wutherwyld.loading.from_source import link_program
from wutherwyld.project.files import locate
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.scripted import ScriptedMachine

SHOP = """
var gold "Gold" = 1
var health = 3:
    on change(wanted):
        health = wanted
        if health == 0:
            end dead
ending dead
always gold >= 0
scene shop:
    > Good {vary("morning", "evening")}.
    * [pay 2 gold] Buy the {vary("red", "blue")} lamp.
    * Steal.
        gold -= 5
    * Leave.
procedure throw -> int:
    return 2d6
procedure haggle -> int:
    * Insist.
        return 2
story s:
    play shop
"""


@pytest.fixture
def run(write):
    def run(body):
        path = write(f'{SHOP}test "it":\n{indent(dedent(body).strip(), "    ")}')
        story = link_program(check(locate(path)))
        ((_, test),) = story.tests
        scripted = ScriptedMachine.of(Machine(story))
        try:
            scripted.run_script(test)
            scripted.conclude(test)
        except PlayError as error:
            return str(error)
        return "passed"

    return run


@pytest.mark.parametrize(
    "body",
    [
        "expect throw() == 9",
        "seed 7\nexpect throw() == 4",
        "dice 1\ndice 2, 5\nexpect throw() == 3 and throw() == 11",
        "throw\nexpect returned(9) and not returned(true)",
        'haggle\nexpect not returned(2)\nchoose "insist"\nexpect returned(2)',
        'play shop\nexpect said("GOOD MORNING") and not offered("lamp")',
        'play shop\nchoose "Leave"\nexpect not said("morning")',
        'play shop\ngold = 2\nhealth = 1\nchoose "red lamp"\nexpect gold == 0',
        'play shop\nthrow\nexpect not offered("Leave")',
        'play shop\nhealth = 0\nexpect ended(dead) and not offered("Leave")',
        'play shop\nexpect offers() == ["Steal.", "Leave."]\nchoose 2\nexpect offers() == []',
        'play s\nchoose "Leave"\nexpect ended(none)',
        'for n in 1..3:\n    play shop\n    choose "Leave"\nexpect visits(shop) == 3',
    ],
)
def test_passes(run, body):
    assert run(body) == "passed"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("let n = 4\nexpect gold + n == 2", "  gold is 1\n  n is 4"),
        ("throw\nexpect returned(2)", "it returned 9"),
        ('play shop\nchoose "Dance"', "On offer:\n  * Steal.\n  * Leave."),
        ("play shop\nchoose 3", "There is no option 3"),
        ('choose "Leave"', "no question is open"),
        ("let x = haggle()", "asked a question before it gave a value"),
        ("gold = 2", "checked nothing"),
        ("dice 1, 2, 3\nexpect throw() == 3", "never rolled: 3"),
        ("dice 7\nthrow", "cannot show 7"),
        ('play shop\nchoose "Steal"\nexpect true', "gold is -4"),
        ("gold = -1\nplay shop\ngold = 1\nexpect true", "always-broken"),
        ('while true:\n    play shop\n    choose "Leave"', "step-limit"),
    ],
)
def test_fails(run, body, said):
    assert said in run(body)


def test_choosing_at_an_ask_points_to_answer(write, cli):
    path = write('scene s:\n    let a = ask("Who?", "Ash")\ntest "t":\n    play s\n    choose "Go"')
    assert 'Write `answer "..."`' in cli("test", path).output
