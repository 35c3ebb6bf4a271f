"""The JavaScript engine plays the same games as Python's."""

import re
from pathlib import Path
from textwrap import dedent
from typing import get_args

import pytest

from tests.runtime import test_limits, test_odds
from tests.web import twin
from wutherwyld.check.builtins import FUNCTIONS
from wutherwyld.check.checker import check
from wutherwyld.compiled import instructions
from wutherwyld.compiler.story import compile_story
from wutherwyld.diagnostics import limits
from wutherwyld.loading.stories import build_of
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.project.files import locate, locate_all
from wutherwyld.runtime.python.operation_table import WITH_MACHINE, WITHOUT_MACHINE
from wutherwyld.runtime.scripted import ScriptedMachine
from wutherwyld.search.instructions import walk
from wutherwyld.web import javascript
from wutherwyld.web.story_script import story_script

pytestmark = pytest.mark.usefixtures("node")
ENGINE = Path(javascript.__file__).with_name("engine")


def test_every_operation_has_a_twin():
    found = twin.in_node("driver.operations()")
    in_tests = set(get_args(instructions.TestOperation))
    every = {*get_args(instructions.Operation), *(row.operation for row in FUNCTIONS.values())}
    every = (every | in_tests) - {""}
    assert set(found["engine"]) == every - in_tests
    assert in_tests <= set(found["tests"])
    assert every <= {*WITH_MACHINE, *WITHOUT_MACHINE, *dir(ScriptedMachine)}


EVERY_FORM = """
    var gold = 3:
        price_note: ", of {gold}"
    var name = "Ash"
    kind place is scene:
        var beds = 1
        def price = self.beds * 2
        on greet:
            * Wave.
    place inn
    def double(n: int) = n * 2
    procedure asked() -> int:
        * One.
            return 1
    story tale:
        let here: place = inn
        for n in [each for each in 1..gold if each in 2..gold or not (each > 1 and gold > 9)]:
            gold += double(n) + here.price + here.beds
        while gold > 5:
            gold -= d4
        here.greet
        name = "{name} {vary("a", "b")} {vary(name, "c") if gold > 0 else "{gold}"}"
        reset inn
        > Hello, {name}, at {inn}.
        gold = asked()
        * [if gold > 9] Hidden.
        * [needs gold > 9, "Too poor"] Locked.
        * [pay 1 gold] Tip.
        * [if gold > 0] Go, {name}.
    anytime:
        * [once] Rest.
"""


def test_every_instruction_is_emitted_and_runs_alike(write):
    path = write(EVERY_FORM)
    bodies = compile_story(check(locate(path)))["bodies"]
    used = {each[0] for body in bodies for b in body["blocks"] for each in walk(b["statements"])}
    forms = (*get_args(instructions.Expression), *get_args(instructions.Statement))
    assert {get_args(get_args(form)[0])[0] for form in forms} - used == set()
    (record,) = twin.compare((path, twin.games(range(2))))
    assert [game[-1] for game in record["games"]] == [{"fault": None}] * 2


def test_a_fault_in_drawing_an_anytime_option_has_the_same_calls(write):
    path = write("var n = 0\nstory s:\n    * Go.\nanytime:\n    * [if 1 / n > 0] Eat.")
    (record,) = twin.compare((path, twin.games(range(1))))
    assert "in anytime" in record["games"][0][-1]["fault"]


def test_the_limits_are_the_same():
    found = re.findall(r"const (\w+) = ([\d_]+);", (ENGINE / "limits.js").read_text())
    assert len(found) == 10
    assert [(name, int(value)) for name, value in found] == [
        (n, getattr(limits, n)) for n, _ in found
    ]


@pytest.mark.parametrize("name", bundled_stories())
def test_a_bundled_story_and_its_tests(name):
    played = twin.games(range(3), moves=120, closely=8) + twin.games([2**64 - 1], 40, 40, True)
    (record,) = twin.compare((name, played * (name in twin.playable())), tests=True)
    assert record["tests"]
    assert [test["title"] for test in record["tests"] if not test["passed"]] == []


def test_the_tests_of_the_language():
    homes = locate_all(str(Path(__file__).parent.parent / "language"))
    records = twin.compare(*((home.path, []) for home in homes), tests=True)
    assert {test["passed"] for record in records for test in record["tests"]} == {True}


def test_a_failing_test_fails_there_too(write):
    path = write('var n = 1\ntest "no":\n    expect n == 2\ntest "yes":\n    expect n == 1')
    (record,) = twin.compare((path, []), tests=True)
    assert [test["passed"] for test in record["tests"]] == [False, True]


def test_generated_stories(tmp_path):
    paths = twin.generated(tmp_path, range(100, 136))
    records = twin.compare(*((path, twin.games(range(3), moves=10)) for path in paths))
    assert sum(len(game) for record in records for game in record["games"]) > 400


def stories(write, bodies, declarations=""):
    for number, body in enumerate(bodies):
        block = "".join(f"\n    {line}" for line in body.split("\n"))
        yield write(f"story s:{block}\n{declarations}", f"story{number}.wyld"), twin.games([1], 6)


def test_every_limit_is_met_at_the_same_place(write):
    cases = test_limits.PAST_A_LIMIT
    records = twin.compare(*stories(write, [b for b, _ in cases], dedent(test_limits.RECURSION)))
    faults = [record["games"][0][-1]["fault"] for record in records]
    assert [re.search(r"error\[(.*?)\]", fault)[1] for fault in faults] == [c for _, c in cases]


BIG = ["0", "-7", "3", "3037000499", "9007199254740992", "-9007199254740993", "9223372036854775807"]
FAULTS = [
    *(f"> {{{BIG[-1]} + 1}}", f"> {{-{BIG[-1]} - 2}}", f"> {{abs(-{BIG[-1]} - 1)}}", "> {1 % 0}"),
    *(f"> {{(-{BIG[-1]} - 1) / -1}}", f"> {{sum([{BIG[-1]}, 1])}}", "> {3037000500 * 3037000500}"),
    *(
        "> {[1][0]}",
        f"> {{[1][{BIG[-1]}]}}",
        "> {max(1..0)}",
        "let x = pick(1..0)",
        "> {nobody.hp}",
    ),
    *(
        "> {nobody.might}",
        "nobody.bite",
        "play nobody",
        "reset nobody",
        "leave wolf",
        "> {loot[17]}",
    ),
    *("> {visits(nobody)}", "goto nobody", "* [pay -1 gold] A.", "nobody.hp = 1", "end no_ending"),
    '* [if gold > 9] A.\n* [pay 9 gold] B.\n* [for n in 1..0] C {n}.\n* [needs false, "x"] D.',
    "goto s",
    "let e: thing = done\ngoto e",
]
WORLD = """
kind beast:
    var hp = 1
    def might = 2
    on bite:
        * Duck.
beast wolf "the *grey* wolf"
var nobody: beast = none
var no_ending: ending = none
ending done
var gold "Gold" = 1
var huge "Huge" = -9223372036854775807
var bags "Bags" = [[1], [2], [1]]
var pack "Pack" = ["a", "b", "a"]
table loot: d6 * 10 + d6 of int
    11..66: gold
"""


def test_every_fault_has_the_same_message_and_place(write):
    records = twin.compare(*stories(write, FAULTS, WORLD))
    assert all(record["games"][0][-1]["fault"] for record in records)


def test_routines_that_share_their_code_keep_their_own_words_and_places(write):
    scenes = [f"scene {n}:\n    > In {n}.\n    * On\n        > {{1 / gold}}\n" for n in "ab"]
    opening = "story s:\n    * A\n        play a\n    * B\n        play b\n"
    path = write(f"var gold = 0\n{opening}{''.join(scenes)}")
    assert story_script(build_of(locate(path))["story"]).count("O.divide") == 1
    (record,) = twin.compare((path, twin.games(range(8), moves=3)))
    assert len({str(game[-1]["fault"]) for game in record["games"]}) == 2


def test_numbers_text_and_lists_at_their_edges(write):
    numbers = f"let ns = [{', '.join(BIG)}]\n"
    bodies = [
        numbers + "for a in ns:\n  for b in ns:\n    > {a < b} {a == b} {min(a, b)} {[a] == [b]}\n"
        "    if b != 0:\n      > {a / b} {a % b} {a / 2 + b / 2} {a / 2 - b / 2}",
        numbers + "> {sorted(ns)} {sum(ns + [-ns[7]])} {index(ns, 9007199254740992)} {0 * -1}\n"
        "> {3037000499 * 3037000499} {ns[7] - 1..ns[7]} {1 + 2 * 3 - 4 - 5 - 6} {sorted([10, 9])}",
        'huge = 9223372036854775807\nbags = [[2], [3], [3], [1]]\npack = ["c", "a", "c"]',
        '> {len("a\U0001f989*b*")} {capital("“ßeta”")} {capital("")} {an("éel")} {an(wolf)}'
        ' {an("")}'
        '\n>> , {""} {an("hour")} {""}\n> 她推开门\n>> \U00020000\n>> ’tis'
        "\n>> ’ so **very *odd* **",
        "> </script><!-- \\\\ ' \" ${gold} \u2028 `\n| \n* [once] [for b in bags] {b}\n* </script>",
    ]
    records = twin.compare(*stories(write, bodies, WORLD))
    assert [record["games"][0][-1]["fault"] for record in records] == [None] * len(bodies)


def test_exact_and_estimated_odds(write):
    rolls = [body for body, _ in test_odds.TABLETOP + test_odds.OUT_OF_REACH]
    rolls += ["if d6 == 1:\n    end done\nif d6 == 2:\n    leave s\nreturn good"]
    rolls += [test_odds.good_if("2d20 + 2d12 > 40")]  # too many ways, unless taken as totals
    declarations = f"enum luck: bad, good\nending done\n{test_odds.TABLETOP_HELPERS}\n"
    for number, roll in enumerate(rolls):
        block = "".join(f"\n    {line}" for line in roll.split("\n"))
        declarations += f"procedure roll{number} -> luck:{block}\n"
    bodies = [
        "\n".join(f"* {n}\n    roll{n}" for n in range(len(rolls))[k : k + 6])
        for k in range(0, len(rolls), 6)
    ]
    records = twin.compare(*stories(write, bodies, declarations))
    odds = [each for record in records for each in record["games"][0][0]["odds"]]
    assert len(odds) == len(rolls)
    assert all(odds)
